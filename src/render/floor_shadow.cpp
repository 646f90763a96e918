#include "render/floor_shadow.h"

#include <bit>

#include "gpu/commands.h"
#include "gpu/profiler.h"
#include "gpu/program.h"

namespace pelage {
namespace {

// A power of two, so that each level halves exactly. A texel spans at most four of the shadow map.
int casterMapSide(int shadowSize) {
  return static_cast<int>(std::bit_ceil(static_cast<unsigned>(shadowSize + 3) / 4));
}

void averageLevels(const Texture& casters) {
  useProgram("render/floor_levels.comp");
  const int last = levelsFor(casters.size()) - 1;
  for (int source = 0; source < last; source += glsl::kCasterLevelsAPass) {
    for (int i = 0; i <= glsl::kCasterLevelsAPass; ++i)
      casters.bindImage(i, glm::min(source + i, last));
    dispatch(casters.size() >> (source + 1), 1U << (glsl::kCasterLevelsAPass - 1));
  }
}

}  // namespace

std::size_t FloorShadow::bytesFor(int shadowSize) {
  const auto side = static_cast<std::size_t>(casterMapSide(shadowSize));
  return 2 * side * side * 4 * 4 / 3;
}

void FloorShadow::cast(Lighting& light) {
  if (light.block.hasFloor == 0) return;
  light.block.floorShadow = light.block.nearShadow;
  for (const bool near : {true, false}) {
    const glsl::View& view = near ? light.block.nearShadow : light.block.farShadow;
    if (view.size.x == 0) continue;
    const Pass pass("floor shadow");
    Texture& casters = casters_[near ? 0 : 1];
    const glm::ivec2 size(casterMapSide(static_cast<int>(view.size.x)));
    if (casters.size() != size) {
      casters = Texture(GL_RG16F, size, levelsFor(size));
      casters.set(GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
      casters.set(GL_TEXTURE_WRAP_T, GL_CLAMP_TO_BORDER);
    }
    ViewContext{view, light}.bind();
    useProgram(near ? "render/floor_near.comp" : "render/floor_far.comp");
    casters.bindImage(0);
    dispatch(size, glsl::kPixelGroup);
    averageLevels(casters);
    (near ? light.nearCasters : light.farCasters) = &casters;
  }
}

}  // namespace pelage
