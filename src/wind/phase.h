#pragma once

#include <cmath>
#include <numbers>

namespace pelage {

// An angle that turns at a rate. It adds up in double precision and stays within one turn, so a
// change of rate never makes it jump, and it is as smooth after hours as at the start.
class Phase {
 public:
  // `rate` is in rad/s.
  void step(double rate, double seconds) {
    rate_ = rate;
    angle_ = std::remainder(angle_ + rate * seconds, 2 * std::numbers::pi);
  }
  // Radians, `lagSeconds` before the last step.
  float before(double lagSeconds) const { return static_cast<float>(angle_ - rate_ * lagSeconds); }

 private:
  double angle_ = 0;
  double rate_ = 0;
};

}  // namespace pelage
