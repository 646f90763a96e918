#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <span>
#include <string>
#include <vector>

namespace pelage {

// docs/hair.md states these.
inline constexpr std::uint64_t kMaxCurves = 2'000'000;
inline constexpr std::uint64_t kMaxCurvePoints = 32'000'000;

// A groom as another program wrote it: polylines, in the file's units and axes.
struct Curves {
  std::vector<glm::vec3> points;
  std::vector<std::uint32_t> starts{0};  // curve c has the points from starts[c] to starts[c + 1]
  std::vector<float> widths;             // one a point, or none
  std::vector<glm::vec3> colours;        // linear; one a point, or none
  std::vector<glm::vec2> rootUvs;        // V down the image; one a curve, or none
  std::vector<std::uint32_t> groups;     // one a curve: an index into groupNames
  std::vector<std::string> groupNames;
  bool rootsFirst = true;  // false where the format does not say which end is the root
  std::vector<std::string> warnings;

  std::size_t size() const { return starts.size() - 1; }
  std::span<const glm::vec3> curve(std::size_t c) const {
    return std::span(points).subspan(starts[c], starts[c + 1] - starts[c]);
  }
};

// An .abc, .hair or .tfx file, or the lines of an OBJ or glTF file. There is at least one curve,
// each has at least two points, no point repeats the one before it, and every number is finite.
Curves loadCurves(const std::string& path);

float lengthOf(std::span<const glm::vec3> polyline);

}  // namespace pelage
