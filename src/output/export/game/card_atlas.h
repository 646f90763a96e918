#pragma once

#include "output/export/game/locks.h"

namespace pelage {

// From the lock's path to the edge of its card.
float halfWidthOf(const Lock& lock, const BoundStrands& strands);

// The cards' texture atlas. Locks of similar colour and shape share a tile, which is drawn from
// their own strands, with the roots at the top.
struct CardAtlas {
  struct Place {
    glm::vec2 corner{0}, size{0};  // in UVs
    glm::vec3 tint{1};             // takes the tile to the lock's own colour
  };

  CardAtlas(const BoundStrands& strands, std::span<const Lock> locks);

  Image colours, normals;
  float cutoff = 0.5f;        // of alpha
  std::vector<Place> places;  // one for each lock
};

}  // namespace pelage
