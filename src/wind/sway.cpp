#include "wind/sway.h"

#include <algorithm>
#include <glm/gtc/constants.hpp>

#include "gpu/commands.h"
#include "wind/plane_waves.h"
#include "wind/sway_block.h"

namespace pelage {
namespace {

// Radians by which each wave's travel turns aside from the main wave's. By eye, as is the noise.
constexpr std::array<float, 4> kWaveTurns{0, 0.6f, -0.75f, 0.25f};
// Finer waves beat faster, by this power of their frequency: between water's ½ and a rope's 1.
constexpr float kDispersion = 0.7f;

// Phase noise, against the main wave: frequency ahead, aside and across, and then speed.
constexpr std::array<glm::vec4, 4> kNoiseWaves{{{0.21f, 0.37f, 0.11f, 0.31f},
                                                {0.29f, -0.19f, -0.23f, 0.17f},
                                                {-0.13f, 0.23f, 0.31f, -0.23f},
                                                {0.11f, -0.47f, 0.17f, 0.41f}}};
constexpr float kFullNoise = 1.3f;  // rad from each of those

glm::vec3 unitOrZero(glm::vec3 v) {
  return glm::dot(v, v) > 1e-20f ? glm::normalize(v) : glm::vec3(0);
}

// 1, ratio, ratio², ratio³.
glm::vec4 powersOf(float ratio) {
  return {1, ratio, ratio * ratio, ratio * ratio * ratio};
}

glm::mat3 stageFromSway(const SwaySettings& settings, const SwayPlace& place) {
  return settings.space == SwaySpace::Object ? glm::mat3(place.stageFromObject) : glm::mat3(1);
}

glm::vec3 ownDirection(const SwaySettings& settings, const Wind& wind) {
  return unitOrZero(settings.direction.value_or(wind.heading()));
}

// On stage. Cloth does not lean along its own length, which would only pull it flat.
glm::vec3 leanDirection(const SwaySettings& settings, const Wind& wind, const SwayPlace& place) {
  if (!place.isCloth) return stageFromSway(settings, place) * wind.heading();
  const glm::vec3 fly = unitOrZero(place.stageFromObject[0]);
  return wind.heading() - fly * glm::dot(fly, wind.heading());
}

// The columns point ahead with the crests, along them, and across both.
glm::mat3 waveAxes(const SwaySettings& settings, const Wind& wind) {
  const glm::vec3 ahead = unitOrZero(settings.waveDirection.value_or(wind.heading()));
  const glm::vec3 up(0, 1, 0);
  // Crests lie in the sheet that the sway lifts, or level if it moves the way they travel.
  const glm::vec3 lift = settings.along == SwayAlong::Normal ? up : ownDirection(settings, wind);
  glm::vec3 aside = glm::cross(lift, ahead);
  constexpr float kNearLift = 0.5f;      // a sine: within 30 degrees
  constexpr float kNearVertical = 0.1f;  // and within 6, where the product is ill conditioned
  if (glm::length(aside) < kNearLift) aside = glm::cross(up, ahead);
  if (glm::length(aside) < kNearVertical) aside = glm::cross(glm::vec3(0, 0, 1), ahead);
  aside = unitOrZero(aside);
  return {ahead, aside, glm::cross(ahead, aside)};
}

// Fills a lane with sin(phase - dot(wave, p)), p being the position that sway.phase names.
void setTravellingWave(glsl::PlaneWaves& waves, int lane, glm::vec3 wave, float phase,
                       const SwaySettings& settings, const SwayPlace& place) {
  const auto phaseAt = [&](glm::dvec3 p) {
    const double angle = phase - glm::dot(glm::dvec3(wave), p);
    return static_cast<float>(std::remainder(angle, glm::two_pi<double>()));
  };
  if (settings.phase == SwayPhase::Object ||
      (settings.phase == SwayPhase::Auto && settings.space == SwaySpace::Object)) {
    setLane(waves, lane, -wave * glm::inverse(glm::mat3(place.stageFromObject)),
            phaseAt(-place.modelOrigin));
    return;
  }
  setLane(waves, lane, settings.phase == SwayPhase::Origin ? glm::vec3(0) : -wave,
          phaseAt(place.stageFromObject[3]));
}

void setMask(glsl::SwayBlock& block, const SwaySettings& settings, const SwayPlace& place) {
  // A level sheet has no foot to pin, so all of it is free, whichever way up the mask is.
  const float height = place.rest.size().y;
  if (settings.mask == SwayMask::Height && !(height > 1e-5f * place.rest.longestSide())) {
    block.maskPlane = {0, 0, 0, 1};
    return;
  }
  if (settings.mask == SwayMask::None) {
    block.maskPlane = {0, 0, 0, 1};
  } else if (settings.mask == SwayMask::Height) {
    const float perMetre = 1 / height;
    block.maskPlane = {glm::vec3(0, perMetre, 0) * glm::inverse(glm::mat3(place.stageFromObject)),
                       -place.rest.min.y * perMetre};
  } else {
    block.paintShare = 1;
  }
  if (settings.invert) {
    block.maskPlane = glm::vec4(0, 0, 0, 1) - block.maskPlane;
    block.paintShare = -block.paintShare;
  }
}

// rad/m, of the finest wave that is high enough to shape the surface.
float finestFrequency(const glsl::PlaneWaves& waves) {
  constexpr float kLeastShare = 0.02f;  // of the main wave's amplitude
  float finest = 0;
  for (int lane = 0; lane < 4; ++lane) {
    if (waves.weight[lane] < kLeastShare * waves.weight[0]) break;
    finest = std::max(finest, glm::length(glm::vec3(waves.x[lane], waves.y[lane], waves.z[lane])));
  }
  return finest;
}

// A bound on how far `push` moves a vertex at right angles to the push, when lengths are kept. A
// slanting stem deflects up to half of it. One perpendicular to it only moves toward its own root.
float turnedAside(glm::vec3 push, const SwaySettings& settings, const SwayPlace& place) {
  const glm::vec3 way = glm::abs(unitOrZero(glm::inverse(glm::mat3(place.stageFromObject)) * push));
  const bool liftsSheet = glm::dot(way, place.rest.size()) < 1e-4f * place.rest.longestSide();
  const bool bendsUprights = settings.mask == SwayMask::Height && way.y < 1e-4f;
  return liftsSheet || bendsUprights ? 0 : 0.5f * glm::length(push);
}

// The range of every offset, on the stage's axes. It mirrors swayAir and swayOffset.
Bounds offsetRange(const SwaySettings& settings, const Wind& wind, const SwayPlace& place) {
  const glm::vec2 speed = wind.speedRange() / glsl::kSwayWindSpeed;
  const glm::vec2 force =
      glsl::kSwayMostGain * speed /
      glm::sqrt(speed * speed + glsl::kSwayMostGain * glsl::kSwayMostGain - 1.f);
  const float most = settings.amplitude * glm::mix(1.f, force.y, settings.wind);
  const glm::mat3 axes = stageFromSway(settings, place);
  const glm::vec3 direction =
      settings.along == SwayAlong::Normal ? glm::vec3(1) : axes * ownDirection(settings, wind);
  const float drop = settings.amplitude * settings.sag / (1 + glsl::kSwayLift * force.x * force.x);
  const glm::vec3 push = direction * (most * glm::dot(powersOf(settings.ripple), glm::vec4(1)) +
                                      glsl::kSwayDrape * drop);
  const glm::vec3 swing = glm::abs(push);
  const glm::vec3 lean = leanDirection(settings, wind, place) * (most * settings.lean);
  // Nearer the pin the offset is smaller, down to none.
  Bounds range{glm::min(lean - swing, 0.f), glm::max(lean + swing, 0.f)};
  range.min.y -= drop;
  if (!settings.keepLength) return range;

  range = range.grown(turnedAside(push, settings, place) + turnedAside(lean, settings, place));
  // No stem carries its end farther than its own length.
  const float longest = 2 * place.posed.radius() + glm::length(swing) + glm::length(lean);
  return {glm::max(range.min, -longest), glm::min(range.max, longest)};
}

}  // namespace

void Sway::reset(const SwaySettings& settings, double time) {
  waves_ = noise_ = {};
  step(settings, time);
}

void Sway::step(const SwaySettings& settings, double seconds) {
  settings_ = inEffect(settings);
  const glm::vec4 rates = powersOf(std::pow(settings.rippleScale, kDispersion));
  for (int lane = 0; lane < 4; ++lane) {
    waves_[lane].step(settings.speed * rates[lane], seconds);
    noise_[lane].step(settings.speed * kNoiseWaves[lane].w, seconds);
  }
}

void Sway::bind(const Wind& wind, const SwayPlace& place, double lagSeconds) const {
  const glm::mat3 axes = stageFromSway(settings_, place);
  const Bounds limits = bounds(wind, place);
  glsl::SwayBlock block{
      .waves = {.weight = settings_.amplitude * powersOf(settings_.ripple)},
      .noise = {.weight = glm::vec4(settings_.noise * kFullNoise)},
      .swing = place.swing,
      .origin = place.stageFromObject[3],
      .direction = axes * ownDirection(settings_, wind),
      .alongNormal = settings_.along == SwayAlong::Normal,
      .lean = leanDirection(settings_, wind, place) * (settings_.amplitude * settings_.lean),
      .sag = settings_.amplitude * settings_.sag,
      .lowest = limits.min,
      .falloff = settings_.falloff,
      .highest = limits.max,
      .wind = settings_.wind,
      .reach = std::max(2 * place.posed.radius(), 1e-6f),
      .addPosition = settings_.addPosition};
  setMask(block, settings_, place);

  const glm::mat3 travel = waveAxes(settings_, wind) * settings_.frequency;
  const glm::vec4 scales = powersOf(settings_.rippleScale);
  for (int lane = 0; lane < 4; ++lane) {
    const glm::vec3 way(std::cos(kWaveTurns[lane]), std::sin(kWaveTurns[lane]), 0);
    setTravellingWave(block.waves, lane, travel * way * scales[lane],
                      waves_[lane].before(lagSeconds), settings_, place);
    setTravellingWave(block.noise, lane, travel * glm::vec3(kNoiseWaves[lane]),
                      noise_[lane].before(lagSeconds), settings_, place);
  }

  // Static folds, which run slantwise down from the pinned side.
  constexpr float kFoldsDownwind = 0.6f;  // times the main wave's frequency, by eye
  constexpr float kFoldsUpward = 1.7f;
  const glm::vec3 downwind = unitOrZero(-glm::vec3(block.waves.x[0], 0, block.waves.z[0]));
  block.drape = glm::vec4(
      settings_.frequency * (kFoldsDownwind * downwind + glm::vec3(0, kFoldsUpward, 0)), 0);

  // Radians of the finest wave across the object.
  const float span = finestFrequency(block.waves) * block.reach;
  // The normals' finite difference spans this phase, and at most a thousandth of the object.
  constexpr float kProbeRadians = 0.02f;
  constexpr float kLeastSpan = 20;
  if (settings_.normals) block.probe = block.reach * kProbeRadians / std::max(span, kLeastSpan);
  // About one link a radian: enough for a smooth bend, and few enough for a vertex shader.
  constexpr float kFewestLinks = 10;
  constexpr float kMostLinks = 32;
  if (settings_.keepLength)
    block.keepSteps = static_cast<unsigned>(std::clamp(span, kFewestLinks, kMostLinks));
  setUniforms(glsl::kSwayBlock, block);
  wind.bind(lagSeconds);
}

Bounds Sway::bounds(const Wind& wind, const SwayPlace& place) const {
  if (settings_.amplitude == 0) return place.posed;
  const Bounds range = offsetRange(settings_, wind, place);
  const glm::vec3 origin = place.stageFromObject[3];
  const Bounds base = settings_.addPosition ? place.posed : Bounds{origin, origin};
  return {base.min + range.min, base.max + range.max};
}

}  // namespace pelage
