#pragma once

#include <array>
#include <random>

#include "core/hdr_image.h"
#include "geometry.h"
#include "settings/settings.h"

namespace pelage {

// One path serves coats of all these greys, each on skin of its own colour. model.py has them too.
inline constexpr std::array kGreys{1.f, 0.9f, 0.7f, 0.45f, 0.2f, 0.07f, 0.02f, 0.004f};
using ForGreys = std::array<float, kGreys.size()>;

using RandomBits = std::minstd_rand;
inline float uniform(RandomBits& bits) {
  return std::min(std::generate_canonical<float, 24>(bits), 0.999999f);
}

// An unbiased path tracer of Chiang fibres on Lambertian skin, in the green of the sun and of an
// environment.
class PathTracer {
 public:
  // The picture may be empty.
  PathTracer(const RayGeometry& geometry, const Settings& settings, const HdrImage& environment);

  // One estimate of the radiance that leaves that point toward the eye.
  ForGreys radiance(RayHit hit, glm::vec3 toEye, RandomBits& bits) const;

 private:
  class Bounce;
  struct SkyLight {
    float radiance = 0;
    float density = 0;  // of sampleSky(), a steradian
  };

  glm::vec3 sampleSun(RandomBits& bits) const;
  glm::vec3 sampleSky(RandomBits& bits) const;
  SkyLight skyToward(glm::vec3 direction) const;

  const RayGeometry& geometry_;
  const Settings& settings_;
  ForGreys absorption_{};  // in one radius
  glm::mat3 stageFromSky_{1};
  glm::ivec2 skySize_;
  std::vector<float> skyRadiance_;
  std::vector<double> skySums_;  // of each texel's power and those before it
};

}  // namespace pelage
