#pragma once

#include <map>

#include "body/volume_skin.h"
#include "stage/light_pass.h"

namespace pelage {

// A light volume for each solid or furred object near the view.
class ActorVolumes {
 public:
  // Fills them with skin and fur, and returns them.
  std::vector<const LightVolume*> gather(const LightPass& pass, const Lighting& light);
  // Then lights each with its object's light, and gives it to that.
  void light(const LightPass& pass, std::span<Lighting> lights) const;

  // Voxels along an object that gets all the detail.
  static float sideFor(int shadowSize);

 private:
  void choose(const LightPass& pass);
  void splatSkins(const World& world);
  // Adds a sample of each layer to the spans, and returns the volume of each batch.
  std::vector<const LightVolume*> poseSamples(const LightPass& pass, const Lighting& light) const;

  std::map<std::size_t, LightVolume> volumes_;  // by object
  std::map<std::shared_ptr<const Model>, Surfels> surfels_;
};

}  // namespace pelage
