#pragma once

#include <map>

#include "body/volume_skin.h"
#include "stage/light_pass.h"

namespace pelage {

// A light volume for each solid or furred object near the view.
class ActorVolumes {
 public:
  // Fills them with skin and fur, and returns their atlases.
  std::vector<const VolumeAtlas*> gather(const LightPass& pass, const Lighting& light);
  void light(const LightPass& pass, const Lighting& light) const;
  // Null if that object has none.
  const LightVolume* of(std::size_t object) const;

  // Voxels along an object that gets all the detail.
  static float sideFor(int shadowSize);

 private:
  void choose(const LightPass& pass);
  void fillAtlases();
  void splatSkins(const World& world);
  // Adds a sample of each layer to the spans, and returns the volume of each batch.
  std::vector<const LightVolume*> poseSamples(const LightPass& pass, const Lighting& light) const;

  std::map<std::size_t, LightVolume> volumes_;  // by object
  // By the side of their cubes, and then in turn.
  std::map<std::pair<int, std::size_t>, VolumeAtlas> atlases_;
  std::map<std::shared_ptr<const Model>, Surfels> surfels_;
};

}  // namespace pelage
