#include "render/floor_occlusion.h"

#include <algorithm>

#include "gpu/commands.h"
#include "gpu/profiler.h"
#include "gpu/program.h"

namespace pelage {
namespace {

// The part of the floor that a body darkens enough to show.
Bounds shadedFloor(const LightVolume& volume) {
  constexpr float kReach = 1.3f;  // times its height
  const Bounds& body = volume.bounds();
  return body.grown(kReach * glm::clamp(body.max.y, 0.f, body.longestSide()));
}

glm::vec2 onFloor(glm::vec3 v) {
  return {v.x, v.z};
}

}  // namespace

void FloorOcclusion::trace(Lighting& light, std::span<const VolumeAtlas* const> atlases, int side) {
  if (light.block.hasFloor == 0 || atlases.empty()) return;
  const Pass pass("floor occlusion");
  if (open_.size().x != side) open_ = Texture(GL_RGBA16F, glm::ivec2(side));
  open_.clear(glm::vec4(1));
  Bounds all;
  for (const VolumeAtlas* atlas : atlases) {
    for (const LightVolume* volume : atlas->volumes()) all.add(shadedFloor(*volume));
  }
  light.block.floorArea = {onFloor(all.min), 1.f / glm::max(onFloor(all.size()), 1e-6f)};
  setUniforms(glsl::kLightBlock, light.block);
  useProgram("render/floor_occlusion.comp");
  open_.bindImage(0);
  for (const VolumeAtlas* atlas : atlases) {
    glsl::FloorPatches patches{};
    std::ranges::transform(atlas->volumes(), patches.areas, [](const LightVolume* volume) {
      const Bounds area = shadedFloor(*volume);
      return glm::vec4(onFloor(area.centre()), 2.f / glm::max(onFloor(area.size()), 1e-6f));
    });
    setUniforms(glsl::kPassBlock, patches);
    atlas->bindMatter();
    dispatch(open_.size(), glsl::kFloorGroup);
  }
  light.openFloor = &open_;
}

}  // namespace pelage
