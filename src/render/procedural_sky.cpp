#include "render/procedural_sky.h"

#include <glm/gtc/constants.hpp>

#include "render/camera.h"

namespace pelage {
namespace {

// About the mean of the sky round that direction, clouds included.
glm::vec3 outdoorRadiance(const glsl::Light& light, glm::vec3 direction) {
  constexpr glm::vec3 kCloudGrey{0.36f, 0.38f, 0.46f};
  constexpr float kSunOnCloud = 0.04f, kMostCloud = 0.7f, kMeanGlow = 0.008f;
  const float sunward = glm::dot(direction, light.toSun);
  const glm::vec3 horizon =
      glm::mix(light.horizonOpposite, light.horizonSunward, glm::smoothstep(-0.9f, 0.7f, sunward));
  const glm::vec3 clear = glm::mix(light.zenith, horizon, 0.5f - 0.4f * direction.y);
  const glm::vec3 cloud = kCloudGrey + kSunOnCloud * light.sunColour;
  return light.skyBrightness * (glm::mix(clear, cloud, kMostCloud * light.clouds) +
                                light.sunColour * kMeanGlow * (1 + sunward) * (1 + sunward));
}

// A soft box across from the key and a rim light behind the subject, which turn with the key. They
// are chosen by eye, for a key that is about 50 degrees to the camera's right.
std::vector<SoftLight> studioLamps(const glsl::Light& light) {
  const float azimuth = glm::degrees(std::atan2(-light.toSun.z, light.toSun.x));
  return {
      {compassDirection(azimuth - 105, 15), light.skyLight * glm::vec3(0.6f, 0.66f, 0.78f), 0.7f},
      {compassDirection(azimuth + 150, 28), light.skyLight * glm::vec3(2.8f, 2.75f, 2.7f), 0.25f}};
}

}  // namespace

void describeSky(glsl::Light& light) {
  constexpr float kNight = 0.08f;
  constexpr glm::vec2 kTwilight{-0.18f, 0.16f};  // sines of the sun's elevation
  constexpr glm::vec3 kNoonZenith{0.07f, 0.2f, 0.58f}, kSunsetZenith{0.04f, 0.11f, 0.25f};
  constexpr glm::vec3 kNoonHorizon{0.6f, 0.72f, 0.88f}, kSunsetHorizon{1.18f, 0.55f, 0.09f};
  constexpr glm::vec3 kOppositeSunset{0.7f, 0.52f, 0.36f};
  const float day = glm::smoothstep(kTwilight.x, kTwilight.y, light.toSun.y);
  light.skyBrightness = light.skyLight * glm::mix(kNight, 1.0f, day);
  light.goldenHour = 1 - glm::smoothstep(0.1f, 0.7f, light.toSun.y);
  light.zenith = glm::mix(kNoonZenith, kSunsetZenith, light.goldenHour);
  light.horizonSunward = glm::mix(kNoonHorizon, kSunsetHorizon, light.goldenHour);
  light.horizonOpposite = glm::mix(kNoonHorizon, kOppositeSunset, light.goldenHour);
}

std::vector<SoftLight> proceduralFills(const glsl::Light& light, bool hasGround) {
  constexpr glm::vec3 kEvenLight{0.4f, 0.42f, 0.47f};
  constexpr float kRoomShare = 0.45f;  // of that, beside the studio's lamps
  const bool outdoors = light.backdrop >= glsl::kBackdropSky;
  const bool studio = light.backdrop == glsl::kBackdropStudio;
  std::vector<SoftLight> fills = studio ? studioLamps(light) : std::vector<SoftLight>();
  const std::size_t lamps = fills.size();

  // A Fibonacci spiral above the horizon, and its opposites below, which balances them.
  constexpr float kGoldenAngle = 2.3999632f;
  const std::size_t above = (glsl::kFillLights - lamps) / 2;
  const float solidAngle = glm::two_pi<float>() / static_cast<float>(above);
  for (std::size_t i = 0; i < above; ++i) {
    const float up = 1 - (static_cast<float>(i) + 0.5f) / static_cast<float>(above);
    const float out = std::sqrt(1 - up * up), turn = kGoldenAngle * static_cast<float>(i);
    const glm::vec3 direction(out * std::cos(turn), up, out * std::sin(turn));
    const glm::vec3 radiance = outdoors ? outdoorRadiance(light, direction)
                                        : light.skyLight * kEvenLight * (studio ? kRoomShare : 1);
    fills.push_back({direction, radiance * solidAngle, solidAngle});
  }
  // With no ground, the sun's bounce belongs to the surroundings, and dims with them.
  const float bounced = hasGround ? 1 : glm::min(light.skyLight, 1.0f);
  const glm::vec3 ground =
      groundRadiance(fills, bounced * light.sunColour * glm::max(light.toSun.y, 0.0f), outdoors);
  for (std::size_t i = 0; i < above; ++i) {
    fills.push_back({-fills[lamps + i].direction, ground * solidAngle, solidAngle});
  }
  return fills;
}

}  // namespace pelage
