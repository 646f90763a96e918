#include "tracer.h"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

#include "fur/fibre.h"
#include "fur/fibre_model.h"
#include "render/camera.h"
#include "render/environment/equirect.h"

namespace pelage {
namespace {

constexpr auto kPi = glm::pi<float>();

// At that cosine from a unit axis, and turned that far round it from `first`.
glm::vec3 roundAxis(glm::vec3 axis, glm::vec3 first, float cosine, float turn) {
  const glm::vec3 side =
      glm::normalize(first - axis * glm::dot(first, axis) + glm::vec3(1e-7f, 2e-7f, 0));
  const float sine = std::sqrt(glm::max(1 - cosine * cosine, 0.f));
  return cosine * axis + sine * (std::cos(turn) * side + std::sin(turn) * glm::cross(axis, side));
}

glm::vec3 roundAxis(glm::vec3 axis, float cosine, RandomBits& bits) {
  const glm::vec3 first = std::abs(axis.x) < 0.5f ? glm::vec3(1, 0, 0) : glm::vec3(0, 1, 0);
  return roundAxis(axis, first, cosine, 2 * kPi * uniform(bits));
}

// exp(-x) I0(x), by its series or its asymptote.
float scaledBessel(float x) {
  if (x > 8) return (1 + (1 + 9 / (16 * x)) / (8 * x)) / std::sqrt(2 * kPi * x);
  float sum = 1;
  float term = 1;
  for (int k = 1; k < 12; ++k) sum += term *= x * x / static_cast<float>(4 * k * k);
  return sum * std::exp(-x);
}

}  // namespace

// How one point scatters toward one direction. Each fibre is met at a random offset.
class PathTracer::Bounce {
 public:
  struct Value {
    ForGreys radiance{};  // for unit irradiance
    float density = 0;    // of sample(), a steradian
  };

  Bounce(const PathTracer& tracer, const RayHit& hit, glm::vec3 toEye, RandomBits& bits)
      : hit_(hit),
        toEye_(toEye),
        theta_(std::asin(glm::clamp(glm::dot(hit.tangent, toEye), -1.f, 1.f))),
        crossing_(std::cos(theta_), 2 * uniform(bits) - 1),
        variances_(glsl::kLobeVariances *
                   fibre::longitudinalVariance(tracer.settings_.fur.roughness)),
        scale_(fibre::azimuthalScale(tracer.settings_.fur.radialRoughness)) {
    for (std::size_t i = 0; i < kGreys.size(); ++i) {
      shares_[i] = crossing_.shares(std::exp(-tracer.absorption_[i] * crossing_.path));
    }
    // Between a white fibre's and a dark one's, so that dark coats are not all noise.
    chances_ = shares_.front() + glm::vec4(0.1f, 0, 0, 0);
    chances_ /= glm::dot(chances_, glm::vec4(1));
  }

  Value evaluate(glm::vec3 toLight) const {
    Value value;
    if (hit_.span < 0) {
      value.density = glm::max(glm::dot(hit_.normal, toLight), 0.f) / kPi;
      for (std::size_t i = 0; i < kGreys.size(); ++i) value.radiance[i] = kGreys[i] * value.density;
      return value;
    }
    const float sine = glm::clamp(glm::dot(hit_.tangent, toLight), -1.f, 1.f);
    const float phi = std::atan2(glm::dot(glm::cross(hit_.tangent, toEye_), toLight),
                                 glm::dot(toEye_, toLight) - sine * std::sin(theta_));
    glm::vec4 lobes = crossing_.azimuthal(phi, scale_);
    for (int p = 0; p < 4; ++p) {
      const float v = variances_[p];
      const float shifted = theta_ + glsl::kLobeShifts[p];
      const float x = std::sqrt(1 - sine * sine) * std::abs(std::cos(shifted)) / v;
      lobes[p] *= scaledBessel(x) * std::exp(x - (sine * std::sin(shifted) + 1) / v) /
                  (v * (1 - std::exp(-2 / v)));
    }
    for (std::size_t i = 0; i < kGreys.size(); ++i) value.radiance[i] = glm::dot(shares_[i], lobes);
    value.density = glm::dot(chances_, lobes);
    return value;
  }

  // The lobe's angle along the fibre is drawn as by d'Eon et al. (2013).
  glm::vec3 sample(RandomBits& bits) const {
    if (hit_.span < 0) return roundAxis(hit_.normal, std::sqrt(uniform(bits)), bits);
    int p = 0;
    for (float left = uniform(bits); p < 3 && left > chances_[p]; ++p) left -= chances_[p];
    const float v = variances_[p];
    const float shifted = theta_ + glsl::kLobeShifts[p];
    const float cosine = 1 + v * std::log(glm::mix(1.f, std::exp(-2 / v), uniform(bits)));
    const float sine = -cosine * std::sin(shifted) + std::sqrt(glm::max(1 - cosine * cosine, 0.f)) *
                                                         std::cos(2 * kPi * uniform(bits)) *
                                                         std::abs(std::cos(shifted));
    const float centred = 2 * uniform(bits) - 1;
    const float phi = p == 3
                          ? kPi * centred
                          : crossing_.exitAngle(p) +
                                2 * scale_ * std::atanh(centred * std::tanh(0.5f * kPi / scale_));
    return roundAxis(hit_.tangent, toEye_, sine, phi);
  }

 private:
  RayHit hit_;
  glm::vec3 toEye_;
  float theta_;
  fibre::Crossing crossing_;
  glm::vec4 variances_;
  float scale_;
  std::array<glm::vec4, kGreys.size()> shares_{};
  glm::vec4 chances_{0};
};

PathTracer::PathTracer(const RayGeometry& geometry, const Settings& settings,
                       const HdrImage& environment)
    : geometry_(geometry),
      settings_(settings),
      stageFromSky_(glm::angleAxis(glm::radians(settings.sky.rotation), glm::vec3(0, 1, 0))),
      skySize_(environment.size) {
  const float exponent = fibre::colourExponent(settings.fur.radialRoughness);
  std::ranges::transform(kGreys, absorption_.begin(),
                         [&](float grey) { return std::pow(std::log(grey) / exponent, 2.f); });
  if (environment.pixels.empty() || settings.sky.light == 0) return;
  const Equirect sphere(skySize_);
  double sum = 0;
  for (int y = 0; y < skySize_.y; ++y) {
    for (const glm::vec3 texel : environment.row(y)) {
      skyRadiance_.push_back(settings.sky.light * texel.g);
      skySums_.push_back(sum += skyRadiance_.back() * sphere.solidAngle(y));
    }
  }
}

glm::vec3 PathTracer::sampleSun(RandomBits& bits) const {
  const SunSettings& sun = settings_.sun;
  const float cosine = glm::mix(1.f, std::cos(glm::radians(sun.softness / 2)), uniform(bits));
  return roundAxis(compassDirection(sun.azimuth, sun.elevation), cosine, bits);
}

glm::vec3 PathTracer::sampleSky(RandomBits& bits) const {
  const auto texel = static_cast<int>(
      std::ranges::upper_bound(skySums_, uniform(bits) * skySums_.back()) - skySums_.begin());
  const glm::vec2 at(texel % skySize_.x, texel / skySize_.x);
  const glm::vec2 angles = glm::vec2(2 * kPi, kPi) / glm::vec2(skySize_);
  const float turn = (at.x + uniform(bits)) * angles.x - kPi;
  const float up =
      glm::mix(std::cos(at.y * angles.y), std::cos((at.y + 1) * angles.y), uniform(bits));
  const float out = std::sqrt(1 - up * up);
  return stageFromSky_ * glm::vec3(out * std::cos(turn), up, out * std::sin(turn));
}

PathTracer::SkyLight PathTracer::skyToward(glm::vec3 direction) const {
  if (skySums_.empty()) return {};
  const glm::vec3 d = direction * stageFromSky_;
  const glm::vec2 uv(0.5f + std::atan2(d.z, d.x) / (2 * kPi),
                     std::acos(glm::clamp(d.y, -1.f, 1.f)) / kPi);
  const glm::ivec2 at =
      glm::clamp(glm::ivec2(uv * glm::vec2(skySize_)), glm::ivec2(0), skySize_ - 1);
  const float radiance = skyRadiance_[at.y * skySize_.x + at.x];
  return {radiance, static_cast<float>(radiance / skySums_.back())};
}

// The sky is found both by sampling it and by the bounce, under the balance heuristic (Veach 1997).
ForGreys PathTracer::radiance(RayHit hit, glm::vec3 toEye, RandomBits& bits) const {
  constexpr int kMostBounces = 256;
  const float sun = settings_.sun.intensity * settings_.sun.colour.linear().g;
  ForGreys sum{};
  ForGreys throughput{};
  throughput.fill(1);
  const auto add = [&](const Bounce::Value& value, float light) {
    for (std::size_t i = 0; i < sum.size(); ++i)
      sum[i] += throughput[i] * value.radiance[i] * light;
  };
  for (int bounces = 0; bounces < kMostBounces; ++bounces) {
    const Bounce bounce(*this, hit, toEye, bits);
    if (sun > 0) {
      const glm::vec3 toSun = sampleSun(bits);
      if (!geometry_.occluded(hit, toSun)) add(bounce.evaluate(toSun), sun);
    }
    if (!skySums_.empty()) {
      const glm::vec3 toSky = sampleSky(bits);
      if (!geometry_.occluded(hit, toSky)) {
        const Bounce::Value value = bounce.evaluate(toSky);
        const SkyLight sky = skyToward(toSky);
        add(value, sky.radiance / (sky.density + value.density + 1e-20f));
      }
    }
    const glm::vec3 onward = bounce.sample(bits);
    const Bounce::Value value = bounce.evaluate(onward);
    if (!(value.density > 0)) break;
    const std::optional<RayHit> next = geometry_.intersect(hit, onward);
    if (!next) {
      const SkyLight sky = skyToward(onward);
      add(value, sky.radiance / (sky.density + value.density));
      break;
    }
    for (std::size_t i = 0; i < sum.size(); ++i) throughput[i] *= value.radiance[i] / value.density;
    hit = *next;
    toEye = -onward;
  }
  return sum;
}

}  // namespace pelage
