#pragma once

#include <span>
#include <vector>

namespace pelage {

// The height that a body stands on through a clip, and how it is kept from sinking below it.
class Footing {
 public:
  Footing() = default;
  // `bottoms` are the body's lowest points at even times from the clip's start to its end, and
  // `restBottom` that of its rest pose. All are heights in the model's units, as `size` is.
  Footing(std::span<const float> bottoms, float restBottom, float size, bool loops);

  float level() const { return level_; }
  bool lifts() const { return !lifts_.empty(); }
  // How far the body is raised, at a share of the clip from 0 to 1. It changes smoothly.
  float liftAt(double share) const;

 private:
  float knot(std::span<const float> values, std::ptrdiff_t index) const;

  float level_ = 0;
  bool loops_ = false;
  std::vector<float> lifts_;  // the knots of a quadratic B-spline
};

// A foot that dips by less than this share of the body's size is left to.
inline constexpr float kFloorSlack = 0.004f;

}  // namespace pelage
