#pragma once

#include <deque>

#include "stage/light_pass.h"
#include "strands/opacity_map.h"

namespace pelage {

// The key light's shadows. A near map holds the subject and all that has fur, with an opacity map
// of that fur, and a far map holds the rest. Where a group makes the near maps too coarse for an
// animal, it gets a pair of its own.
class KeyShadows {
 public:
  // Gives the light the maps that all share, if it casts shadows.
  void cast(const LightPass& pass, Lighting& light);
  // Then, in the copy of that light which each object has.
  void castOwn(const LightPass& pass, std::span<Lighting> lights);

  static std::size_t bytesFor(int shadowSize, std::size_t furredObjects);
  // Of the fur's opacity map.
  static int furSideFor(int shadowSize);

 private:
  struct NearMaps {
    ShadowMap solids;
    OpacityMap fur;
  };

  static void castNear(const LightPass& pass, const Bounds& inSun, int side, NearMaps& maps,
                       Lighting& light);

  ShadowMap far_;
  NearMaps near_;
  std::deque<NearMaps> own_;
};

}  // namespace pelage
