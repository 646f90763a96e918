#pragma once

#include "render/environment/environment_maps.h"
#include "render/floor_occlusion.h"
#include "render/floor_shadow.h"
#include "render/noise.h"
#include "stage/actor_volumes.h"
#include "stage/key_shadows.h"

namespace pelage {

// The light of one exposure, with its shadows and its bounce, and the maps that hold them.
class SceneLight {
 public:
  void prepare(const LightPass& pass);

  // On the ground, the grass and the backdrop.
  Lighting& shared() { return shared_; }
  // On each object. They share all but their maps.
  std::span<Lighting> onObjects() { return onObjects_; }

 private:
  Lighting shared_;
  std::vector<Lighting> onObjects_;
  Noise noise_;
  EnvironmentMaps environment_;
  KeyShadows keyShadows_;
  FloorShadow floorShadow_;
  FloorOcclusion floorOcclusion_;
  ActorVolumes volumes_;
};

}  // namespace pelage
