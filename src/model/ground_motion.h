#pragma once

#include <cmath>
#include <complex>
#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <numbers>

#include "model/geometry.h"

namespace pelage {

// A turn about the up axis, then a step along the ground, whose points are complex numbers.
struct GroundMotion {
  std::complex<double> step;
  double yaw = 0;  // rad

  static std::complex<double> flatten(glm::vec3 v, UpAxis up) {
    return up == UpAxis::Y ? std::complex<double>(v.z, v.x) : std::complex<double>(v.x, v.y);
  }
  static glm::vec3 raise(std::complex<double> z, UpAxis up) {
    return up == UpAxis::Y ? glm::vec3(z.imag(), 0, z.real()) : glm::vec3(z.real(), z.imag(), 0);
  }
  static double shortest(double angle) { return std::remainder(angle, 2 * std::numbers::pi); }

  // `first`, and then this.
  GroundMotion operator*(const GroundMotion& first) const {
    return {step + std::polar(1.0, yaw) * first.step, shortest(yaw + first.yaw)};
  }

  GroundMotion inverse() const { return {-std::polar(1.0, -yaw) * step, -yaw}; }

  // Any number of times, whole or not: the steps are a geometric series.
  GroundMotion repeated(double times) const {
    const double chords =
        std::abs(yaw) < 1e-12 ? times : std::sin(times * yaw / 2) / std::sin(yaw / 2);
    return {step * chords * std::polar(1.0, (times - 1) * yaw / 2), shortest(times * yaw)};
  }

  GroundMotion toward(const GroundMotion& other, double share) const {
    return {step + (other.step - step) * share, yaw + shortest(other.yaw - yaw) * share};
  }

  glm::mat4 matrix(UpAxis up) const {
    return glm::rotate(glm::translate(glm::mat4(1), raise(step, up)), static_cast<float>(yaw),
                       upVector(up));
  }
};

}  // namespace pelage
