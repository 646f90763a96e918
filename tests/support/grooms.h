#pragma once

#include <cmath>
#include <cstdint>
#include <glm/glm.hpp>
#include <span>
#include <string>
#include <vector>

namespace pelage {

using Polyline = std::vector<glm::vec3>;
using Polylines = std::vector<Polyline>;

template <class T>
std::string rawBytes(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

inline Polyline allPoints(const Polylines& curves) {
  Polyline points;
  for (const Polyline& curve : curves) points.insert(points.end(), curve.begin(), curve.end());
  return points;
}

// `widths` and `colours` are one a point, or none.
inline std::string hairFile(const Polylines& curves, const std::vector<float>& widths = {},
                            const std::vector<glm::vec3>& colours = {}) {
  std::vector<std::uint16_t> segments;
  for (const Polyline& curve : curves) segments.push_back(curve.size() - 1);
  const Polyline points = allPoints(curves);
  const std::uint32_t arrays = 3U | (widths.empty() ? 0U : 4U) | (colours.empty() ? 0U : 16U);
  std::string header =
      "HAIR" + rawBytes<std::uint32_t>({static_cast<std::uint32_t>(curves.size()),
                                        static_cast<std::uint32_t>(points.size()), arrays});
  header.resize(128);
  return header + rawBytes(segments) + rawBytes(points) + rawBytes(widths) + rawBytes(colours);
}

inline Polylines transformed(Polylines curves, const glm::mat3& matrix) {
  for (Polyline& curve : curves) {
    for (glm::vec3& point : curve) point = matrix * point;
  }
  return curves;
}

// A bob, on the top of a ball of radius 1 about the origin. Each strand rises a little, follows the
// ball down to its equator, and hangs to y = -1.
inline Polylines bobOnBall(int strands, int points = 16) {
  constexpr float kGoldenAngle = 2.39996f;
  constexpr float kEquator = 1.5708f;
  Polylines curves(strands);
  for (int s = 0; s < strands; ++s) {
    const float polar =
        std::acos(1 - 0.7f * (static_cast<float>(s) + 0.5f) / static_cast<float>(strands));
    const float round = kGoldenAngle * static_cast<float>(s);
    for (int p = 0; p < points; ++p) {
      const float along =
          (kEquator - polar + 1) * static_cast<float>(p) / static_cast<float>(points - 1);
      const float radius = 1 + (0.06f + 0.1f * (kEquator - polar)) * (1 - std::exp(-5 * along));
      const float angle = std::min(polar + along, kEquator);
      curves[s].emplace_back(radius * std::sin(angle) * std::cos(round),
                             radius * std::cos(angle) - (polar + along - angle),
                             radius * std::sin(angle) * std::sin(round));
    }
  }
  return curves;
}

inline float distanceToPolyline(glm::vec3 point, std::span<const glm::vec3> line) {
  float least = INFINITY;
  for (std::size_t p = 1; p < line.size(); ++p) {
    const glm::vec3 link = line[p] - line[p - 1];
    const float t =
        glm::clamp(glm::dot(point - line[p - 1], link) / glm::dot(link, link), 0.f, 1.f);
    least = std::min(least, glm::distance(point, line[p - 1] + t * link));
  }
  return least;
}

}  // namespace pelage
