#include "model/curves/splines.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <vector>

namespace pelage {
namespace {

constexpr std::size_t kHighestOrder = 8;

std::vector<float> usableKnots(std::span<const float> knots, std::size_t count, std::size_t order) {
  if (knots.size() == count + order &&
      std::ranges::all_of(knots, [](float knot) { return std::isfinite(knot); }) &&
      std::ranges::is_sorted(knots) && knots[order - 1] < knots[count]) {
    return {knots.begin(), knots.end()};
  }
  std::vector<float> clamped(count + order);
  for (std::size_t i = 0; i < clamped.size(); ++i)
    clamped[i] = static_cast<float>(std::clamp(i, order - 1, count));
  return clamped;
}

}  // namespace

// By de Boor's algorithm, at the Greville abscissae: where each control point counts the most.
void evaluateBSpline(std::span<glm::vec3> points, std::size_t order, std::span<const float> knots) {
  const std::size_t count = points.size();
  order = std::min({order, count, kHighestOrder});
  if (order <= 2) return;
  const std::vector<float> t = usableKnots(knots, count, order);
  const std::vector<glm::vec3> controls(points.begin(), points.end());
  const std::size_t degree = order - 1;
  std::size_t piece = degree;
  for (std::size_t i = 0; i < count; ++i) {
    const float mean = std::accumulate(&t[i + 1], &t[i + order], 0.f) / static_cast<float>(degree);
    const float x = std::clamp(mean, t[degree], t[count]);
    while (piece + 1 < count && t[piece + 1] <= x) ++piece;
    std::array<glm::vec3, kHighestOrder> d{};
    std::copy_n(&controls[piece - degree], order, d.begin());
    for (std::size_t level = 1; level <= degree; ++level) {
      for (std::size_t j = degree; j >= level; --j) {
        const float from = t[piece - degree + j];
        const float to = t[piece + 1 + j - level];
        d[j] = glm::mix(d[j - 1], d[j], to > from ? (x - from) / (to - from) : 0.f);
      }
    }
    points[i] = d[degree];
  }
}

void evaluateBezier(std::span<glm::vec3> points) {
  if (points.size() % 3 != 1) return;
  for (std::size_t i = 0; i + 3 < points.size(); i += 3) {
    const auto [a, b, c, d] = std::array{points[i], points[i + 1], points[i + 2], points[i + 3]};
    points[i + 1] = (8.f * a + 12.f * b + 6.f * c + d) / 27.f;
    points[i + 2] = (a + 6.f * b + 12.f * c + 8.f * d) / 27.f;
  }
}

}  // namespace pelage
