#pragma once

#include "output/export/game/strands.h"

namespace pelage {

// Strands that grow together and lie alike, for which one card stands.
struct Lock {
  static constexpr int kSteps = 24;
  static constexpr int kSegmentTriangles = 4;  // two on each side

  std::vector<std::uint32_t> strands;        // the most typical first
  std::array<glm::vec3, kSteps + 1> path;    // from the first one's root, in equal steps
  std::array<glm::vec3, kSteps + 1> across;  // unit, and along the skin at the root
  float length = 0;                          // of its longer strands
  float radius = 0;                          // the strands' standard deviation about the path
  float strandWidth = 0;                     // their mean
  glm::vec3 colour{0};                       // their mean
  int segments = 1;                          // that follow the path well enough; it divides kSteps
};

// As many as the triangles allow. They are smaller where the fur is short, as it is round the eyes.
std::vector<Lock> findLocks(const BoundStrands& strands, int triangles);

}  // namespace pelage
