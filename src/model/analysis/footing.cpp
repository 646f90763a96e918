// A body stands on its lowest point in the clip. But an artist who built it on a floor at height 0
// often lets a belly or a toe dip through that floor, and standing on the dip would leave the feet
// in the air. Then the artist's floor is kept, and the body is raised while it dips.

#include "model/analysis/footing.h"

#include <algorithm>
#include <cmath>

namespace pelage {

namespace {

// As shares of the body's size.
constexpr float kBuiltOnFloor = 0.015f;  // how near height 0 its rest pose ends
constexpr float kDeepestDip = 0.15f;     // deeper is a dive or a fall, and meant

}  // namespace

Footing::Footing(std::span<const float> bottoms, float restBottom, float size, bool loops)
    : loops_(loops) {
  const auto [lowest, highest] = std::ranges::minmax(bottoms);
  level_ = lowest;
  const float dip = restBottom - lowest;
  if (std::abs(restBottom) > kBuiltOnFloor * size || highest < restBottom - kBuiltOnFloor * size ||
      dip < kFloorSlack * size || dip > kDeepestDip * size) {
    return;
  }
  level_ = std::min(restBottom, highest);
  // The spline averages three knots, so each must clear its neighbours' dips too.
  for (std::ptrdiff_t i = 0; i < std::ssize(bottoms); ++i) {
    lifts_.push_back(
        level_ - std::min({level_, knot(bottoms, i - 1), knot(bottoms, i), knot(bottoms, i + 1)}));
  }
}

float Footing::knot(std::span<const float> values, std::ptrdiff_t index) const {
  const std::ptrdiff_t last = std::ssize(values) - 1;
  return values[loops_ ? (index + last) % last : std::clamp<std::ptrdiff_t>(index, 0, last)];
}

float Footing::liftAt(double share) const {
  if (!lifts()) return 0;
  const double place = share * static_cast<double>(lifts_.size() - 1);
  const auto nearest = static_cast<std::ptrdiff_t>(std::round(place));
  const auto t = static_cast<float>(place - static_cast<double>(nearest)) + 0.5f;
  return 0.5f * (1 - t) * (1 - t) * knot(lifts_, nearest - 1) +
         (0.5f + t * (1 - t)) * knot(lifts_, nearest) + 0.5f * t * t * knot(lifts_, nearest + 1);
}

}  // namespace pelage
