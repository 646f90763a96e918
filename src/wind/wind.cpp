#include "wind/wind.h"

#include <algorithm>
#include <glm/gtc/constants.hpp>

#include "gpu/commands.h"
#include "wind/plane_waves.h"

namespace pelage {
namespace {

struct AirWave {
  float length;   // in gust sizes; for an eddy, in metres
  float bearing;  // degrees about +Y
  float climb;    // degrees above level
  float drift;    // its own travel as a share of the air's, so that the pattern slowly changes
};

// Four swells, four gusts and four eddies. The lengths share no small multiple.
constexpr std::array<AirWave, 12> kAirWaves{{{3.7f, 8, 0, 0.05f},
                                             {2.3f, 57, 0, -0.07f},
                                             {3.1f, 98, 0, 0.06f},
                                             {1.9f, 146, 0, -0.04f},
                                             {0.83f, 169, 0, 0.04f},
                                             {1.07f, 26, 0, -0.06f},
                                             {0.71f, 77, 0, 0.07f},
                                             {0.59f, 124, 0, -0.05f},
                                             {2.9f, 40, 25, 0.3f},
                                             {1.3f, 160, -20, -0.25f},
                                             {2.1f, 110, 40, 0.35f},
                                             {0.9f, 5, -35, -0.2f}}};
constexpr std::size_t kFirstGust = 4;
constexpr std::size_t kFirstEddy = 8;
// The amplitudes of the three sets, by eye.
constexpr float kSwellWeight = 0.7f;
constexpr float kGustWeight = 0.9f;
constexpr glm::vec4 kEddyWeights{0.5f, 0.5f, 0.7f, 0.3f};

glm::vec3 levelDirection(float degrees) {
  const float angle = glm::radians(degrees);
  return {std::cos(angle), 0, -std::sin(angle)};
}

// rad/m. The waves keep their bearings when the wind turns, or far gusts would sweep round.
glm::vec3 waveVector(std::size_t index, const WindSettings& settings) {
  const AirWave& wave = kAirWaves[index];
  const float climb = glm::radians(wave.climb);
  const float length = wave.length * (index < kFirstEddy ? settings.gustSize : 1);
  return (levelDirection(wave.bearing) * std::cos(climb) + glm::vec3(0, std::sin(climb), 0)) *
         (glm::two_pi<float>() / length);
}

// rad/s at a fixed place.
double waveRate(std::size_t index, const WindSettings& settings) {
  const glm::vec3 wave = waveVector(index, settings);
  return settings.strength * (kAirWaves[index].drift * glm::length(wave) -
                              glm::dot(wave, levelDirection(settings.direction)));
}

// Favours the waves whose crests lie across the wind, as the fronts of real gusts do.
glm::vec4 frontWeights(std::size_t first, glm::vec3 heading) {
  constexpr float kLeastWeight = 0.2f;  // for crests along the wind, which break up the fronts
  glm::vec4 weights;
  for (int lane = 0; lane < 4; ++lane) {
    const float along = glm::dot(levelDirection(kAirWaves[first + lane].bearing), heading);
    weights[lane] = kLeastWeight + along * along;
  }
  return glm::normalize(weights);
}

}  // namespace

void Wind::reset(const WindSettings& settings, double time) {
  phases_ = {};
  step(settings, time);
}

void Wind::step(const WindSettings& settings, double seconds) {
  settings_ = settings;
  for (std::size_t i = 0; i < phases_.size(); ++i) phases_[i].step(waveRate(i, settings), seconds);
}

void Wind::bind(double lagSeconds) const {
  const auto waves = [&](std::size_t first, glm::vec4 weights) {
    glsl::PlaneWaves set{.weight = weights};
    for (int lane = 0; lane < 4; ++lane) {
      setLane(set, lane, waveVector(first + lane, settings_),
              phases_[first + lane].before(lagSeconds));
    }
    return set;
  };
  const Puff puff = puff_.value_or(Puff{});
  setUniforms(glsl::kWindBlock,
              glsl::WindBlock{.swell = waves(0, kSwellWeight * frontWeights(0, heading())),
                              .gust = waves(kFirstGust, kGustWeight * frontWeights(4, heading())),
                              .eddy = waves(kFirstEddy, settings_.turbulence * kEddyWeights),
                              .heading = heading(),
                              .strength = settings_.strength,
                              .puffCentre = puff.centre,
                              .gusts = settings_.gusts,
                              .puffVelocity = puff.velocity,
                              .puffFalloff = 1 / std::max(puff.radius * puff.radius, 1e-12f)});
}

glm::vec3 Wind::heading() const {
  return levelDirection(settings_.direction);
}

glm::vec2 Wind::speedRange() const {
  return {settings_.strength * (1 - settings_.gusts),
          settings_.strength * (1 + settings_.gusts) + (puff_ ? glm::length(puff_->velocity) : 0)};
}

}  // namespace pelage
