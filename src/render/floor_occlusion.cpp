#include "render/floor_occlusion.h"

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

void FloorOcclusion::trace(Lighting& light, std::span<const LightVolume* const> volumes, int side) {
  if (light.block.hasFloor == 0 || volumes.empty()) return;
  const Pass pass("floor occlusion");
  if (open_.size().x != side) open_ = Texture(GL_RGBA16F, glm::ivec2(side));
  open_.clear(glm::vec4(1));
  Bounds all;
  for (const LightVolume* volume : volumes) all.add(shadedFloor(*volume));
  const glm::vec2 perSize = 1.f / glm::max(onFloor(all.size()), 1e-6f);
  light.block.floorArea = {onFloor(all.min), perSize};
  setUniforms(glsl::kLightBlock, light.block);
  useProgram("render/floor_occlusion.comp");
  open_.bindImage(0);
  const auto texelAt = [&](glm::vec3 place) {
    return glm::min(glm::ivec2(onFloor(place - all.min) * perSize * static_cast<float>(side)),
                    side - 1);
  };
  for (const LightVolume* volume : volumes) {
    const Bounds area = shadedFloor(*volume);
    const glsl::FloorPatch patch{texelAt(area.min), texelAt(area.max) + 1, onFloor(area.centre()),
                                 2.f / glm::max(onFloor(area.size()), 1e-6f)};
    setUniforms(glsl::kPassBlock, patch);
    volume->bindMatter();
    dispatch(patch.end - patch.first, glsl::kFloorGroup);
  }
  light.openFloor = &open_;
}

}  // namespace pelage
