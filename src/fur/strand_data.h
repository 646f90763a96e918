#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <limits>
#include <vector>

namespace pelage {

// A range of strand ids. Ids from 0 up to any number are an even sample of the coat.
struct StrandQuery {
  std::uint32_t first = 0;
  std::uint32_t count = std::numeric_limits<std::uint32_t>::max();
  bool simulated = false;  // the simulated points, and not the drawn spline
  int segments = 0;        // of the drawn spline; 0 chooses enough for the coat's curl
  std::size_t layer = 0;
};

// Strands in order of id, without the shaved ones. Groom::root has their roots.
struct StrandData {
  int pointsPerStrand = 0;
  std::vector<std::uint32_t> ids;
  std::vector<glm::vec4> points;   // position and width in metres, strand after strand
  std::vector<glm::vec3> colours;  // linear albedo at each point
};

}  // namespace pelage
