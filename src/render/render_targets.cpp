#include "render/render_targets.h"

#include <bit>

#include "gpu/commands.h"
#include "gpu/profiler.h"
#include "gpu/program.h"
#include "gpu/shared.h"

namespace pelage {

namespace {

int samplesFor(int wanted) {
  // llvmpipe has four samples or one.
  if (device().software && wanted > 1) return device().maxSamples;
  return static_cast<int>(
      std::bit_floor(static_cast<unsigned>(glm::clamp(wanted, 1, device().maxSamples))));
}

}  // namespace

std::size_t RenderTargets::bytesFor(std::size_t pixels, int samples, bool traced) {
  constexpr std::size_t kSample = 8 + 4;  // colour and depth
  constexpr std::size_t kPixel = 8 + 8;   // the picture and its depths
  return pixels * (kSample * samplesFor(samples) + kPixel + (traced ? 8 : 0));
}

void RenderTargets::begin(glm::ivec2 size, const PixelArea& area, int samples, bool traced) {
  samples = samplesFor(samples);
  if (size != depths_.size() || samples != samples_) {
    *this = {};
    const auto make = [&](GLenum format) {
      return samples > 1 ? Texture::multisample(format, size, samples) : Texture(format, size);
    };
    sampleColours_ = make(GL_RGBA16F);
    sampleDepths_ = make(GL_DEPTH24_STENCIL8);
    target_ = Framebuffer(&sampleColours_, &sampleDepths_);
    picture_ = Texture(GL_RGBA16F, size);
    depths_ = Texture(GL_RG32F, size);
    samples_ = samples;
  }
  if (traced != (traced_.id() != 0)) traced_ = traced ? Texture(GL_RG32UI, size) : Texture();
  // The colour of a sample that nothing is drawn on is never read.
  target_.clearDepth(area.first, area.end);
}

void RenderTargets::bindSamples() const {
  const GLuint first = samples_ > 1 ? 0 : 2;
  sampleColours_.bind(first);
  sampleDepths_.bind(first + 1);
  if (traced_.id() != 0) traced_.bind(glsl::kTracedUnit);
}

void RenderTargets::resolve(const ViewContext& context) {
  const Pass pass("resolve");
  useProgram("render/resolve.comp");
  context.bind();
  bindSamples();
  picture_.bindImage(0);
  depths_.bindImage(1);
  dispatch(picture_.size(), glsl::kPixelGroup);
}

}  // namespace pelage
