#include "render/environment/environment.h"

#include <optional>

#include "core/error.h"
#include "core/parallel.h"
#include "render/environment/builtin.h"
#include "render/environment/light_cuts.h"

namespace pelage {
namespace {

Environment::Light lightOf(const HdrImage& picture) {
  // Half the width serves, since each cell keeps the centre of its own light.
  const HdrImage coarse = resized(picture, picture.size / 2);
  return {cutIntoLights(coarse, glsl::kFillLights, false),
          cutIntoLights(coarse, glsl::kFillLights - kGroundLights, true),
          prefilterReflections(picture)};
}

}  // namespace

Environment::Environment(HdrImage radiance) {
  constexpr glm::ivec2 kLargestShown{8192, 4096};
  constexpr glm::ivec2 kAnalysed{512, 256};  // a texel is about as wide as the sun
  if (glm::any(glm::greaterThan(radiance.size, kLargestShown))) {
    radiance = resized(radiance, glm::min(radiance.size, kLargestShown));
  }
  picture.add(radiance);
  while (radiance.size.x >= 2 * kAnalysed.x && radiance.size.y >= 2 * kAnalysed.y) {
    radiance = resized(radiance, radiance.size / 2);
    picture.add(radiance);
  }
  radiance = resized(radiance, kAnalysed);
  HdrImage rest = radiance;
  key = extractKeyLight(rest);
  parallelFor(
      2, [&](std::size_t i) { (i == 0 ? whole : withoutKey) = lightOf(i == 0 ? radiance : rest); },
      1);
}

std::size_t Environment::gpuBytes() const {
  return picture.bytes() + whole.reflections.bytes() + withoutKey.reflections.bytes();
}

Environment loadEnvironment(const std::string& name) {
  std::optional<HdrImage> builtin = builtinEnvironment(name);
  return withErrorPrefix("sky.environment", [&] {
    return Environment(builtin ? std::move(*builtin) : loadHdrImage(name));
  });
}

}  // namespace pelage
