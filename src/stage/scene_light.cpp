#include "stage/scene_light.h"

#include "fur/fibre_model.h"

namespace pelage {
namespace {

// The pool of light round a body that is still growing is as large as it will be.
Bounds litBounds(const Actor& subject) {
  const Bounds now = subject.bounds();
  const Placement& placement = subject.placement();
  if (!placement.extent().grows) return now;
  const float grown =
      placement.extent().start.transformed(placement.startStageFromModel()).radius();
  return now.grown(std::max(grown - now.radius(), 0.f) / std::sqrt(3.f));
}

float peakOfStrands(std::span<const BoundedLayer> fur) {
  float peak = 3;  // serves grass
  for (const BoundedLayer& posed : fur) {
    const FurSettings& its = posed.layer.settings();
    peak = glm::max(peak, fibre::peakRadiance(its.roughness, its.radialRoughness));
  }
  return peak;
}

}  // namespace

void SceneLight::prepare(const LightPass& pass) {
  constexpr float kFloorTexelsAVoxel = 2;  // of a lone body's volume
  const World& world = pass.frame.world;
  shared_ = environment_.light(world.settings(), litBounds(world.subject()),
                               world.assets()[kSubject].environment);
  glsl::Light& block = shared_.block;
  makeRoomForStrands(block, peakOfStrands(pass.fur));
  if (world.meadow() != nullptr ||
      (block.backdrop == glsl::kBackdropSky && block.hasEnvironment == 0)) {
    shared_.noise = &noise_.texture();
  }
  keyShadows_.cast(pass, shared_);
  floorShadow_.cast(shared_);
  const float floorSide =
      kFloorTexelsAVoxel * ActorVolumes::sideFor(world.settings().render.shadowSize);
  floorOcclusion_.trace(shared_, volumes_.gather(pass, shared_), static_cast<int>(floorSide));
  volumes_.light(pass, shared_);
  onObjects_.assign(world.actors().size(), shared_);
  keyShadows_.castOwn(pass, onObjects_);
  for (std::size_t i = 0; i < onObjects_.size(); ++i) onObjects_[i].volume = volumes_.of(i);
}

}  // namespace pelage
