#include "render/film.h"

#include "gpu/commands.h"
#include "gpu/profiler.h"
#include "gpu/program.h"
#include "render/film_pass.h"

namespace pelage {

void Film::average(const Texture& exposure) {
  if (mean_.size() != exposure.size()) mean_ = Texture(GL_RGBA32F, exposure.size());
  useProgram("render/average.comp");
  setUniforms(glsl::kPassBlock, glsl::FilmPass{.share = 1 / static_cast<float>(exposures_)});
  exposure.bind(0);
  mean_.bindImage(0);
  dispatch(mean_.size(), glsl::kPixelGroup);
  radiance_ = &mean_;
}

void Film::prepare() {
  if (exposures_ == 1) average(*radiance_);
}

void Film::add(const Texture& exposure) {
  if (++exposures_ == 1) {
    radiance_ = &exposure;
  } else {
    average(exposure);
  }
}

void Film::spreadBloom() {
  const glm::ivec2 size = glm::max(radiance_->size() / 2, 1);
  // The chain stops at 16 to 31 texels, so the widest blur is about the same share of any picture.
  constexpr int kLevelsLeftOut = 4;
  constexpr float kCoarserShare = 0.75f;  // mixed into each level on the way up, by eye
  const int levels = glm::max(levelsFor(glm::ivec2(glm::min(size.x, size.y))) - kLevelsLeftOut, 1);
  if (bloom_.size() != size) bloom_ = Texture(GL_RGBA16F, size, levels);
  useProgram("render/bloom.comp");
  const auto blur = [&](const Texture& source, int from, int to, float share) {
    setUniforms(glsl::kPassBlock, glsl::FilmPass{share, static_cast<float>(from)});
    source.bind(0);
    bloom_.bindImage(0, to);
    dispatch(glm::max(size >> to, 1), glsl::kPixelGroup);
  };
  blur(*radiance_, 0, 0, 1);
  for (int level = 1; level < levels; ++level) blur(bloom_, level - 1, level, 1);
  for (int level = levels - 1; level > 0; --level) blur(bloom_, level, level - 1, kCoarserShare);
}

const Texture& Film::develop(const glsl::Light& light, float bloom, bool dither) {
  const Pass pass("develop");
  exposures_ = 0;
  setUniforms(glsl::kLightBlock, light);
  if (bloom > 0) spreadBloom();
  if (picture_.size() != radiance_->size()) picture_ = Texture(GL_RGBA8, radiance_->size());
  useProgram("render/develop.comp");
  setUniforms(glsl::kPassBlock, glsl::FilmPass{.share = bloom, .dither = dither ? 1U : 0U});
  radiance_->bind(0);
  (bloom > 0 ? bloom_ : *radiance_).bind(1);
  picture_.bindImage(0);
  dispatch(picture_.size(), glsl::kPixelGroup);
  return picture_;
}

}  // namespace pelage
