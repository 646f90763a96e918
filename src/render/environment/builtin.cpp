// The built-in environments. Every colour (linear radiance), place and size is chosen by eye, for
// the automatic camera, and so that a white subject is well exposed.
#include "render/environment/builtin.h"

#include "core/parallel.h"
#include "render/camera.h"
#include "render/environment/equirect.h"

namespace pelage {
namespace {

using glm::mix, glm::smoothstep, glm::vec2, glm::vec3;

// A round light with a soft edge.
class Lamp {
 public:
  // In degrees, as the sun's settings are.
  Lamp(float azimuth, float elevation, float width, vec3 irradiance)
      : toward_(compassDirection(azimuth, elevation)),
        edge_(1 - std::cos(glm::radians(width / 2))),
        radiance_(irradiance / (glm::two_pi<float>() * edge_)) {}

  vec3 operator()(vec3 direction) const {
    return radiance_ * (1 - smoothstep(0.75f * edge_, 1.25f * edge_, away(direction)));
  }
  // 1 at its centre, and a half at about `width` radians from there.
  float glow(vec3 direction, float width) const {
    return 1 / (1 + 2 * away(direction) / (width * width));
  }

 private:
  float away(vec3 direction) const { return 1 - glm::dot(direction, toward_); }

  vec3 toward_;
  float edge_;  // away() at its rim
  vec3 radiance_;
};

float latticeValue(int x, int y) {
  std::uint32_t bits =
      static_cast<std::uint32_t>(x) * 0x9e3779b1U + static_cast<std::uint32_t>(y) * 0x85ebca77U;
  bits = (bits ^ bits >> 15U) * 0x846ca68bU;
  return static_cast<float>(bits >> 8U) / (1U << 24U);
}

// Four octaves of value noise, from 0 to 1.
float fractalNoise(vec2 at) {
  float sum = 0, weight = 8.f / 15;
  for (int octave = 0; octave < 4; ++octave) {
    const auto x = static_cast<int>(std::floor(at.x)), y = static_cast<int>(std::floor(at.y));
    const float u = smoothstep(0.f, 1.f, at.x - static_cast<float>(x));
    const float v = smoothstep(0.f, 1.f, at.y - static_cast<float>(y));
    sum += weight * mix(mix(latticeValue(x, y), latticeValue(x + 1, y), u),
                        mix(latticeValue(x, y + 1), latticeValue(x + 1, y + 1), u), v);
    at = vec2(1.6f * at.x - 1.2f * at.y, 1.2f * at.x + 1.6f * at.y) + 7.3f;  // doubled and turned
    weight /= 2;
  }
  return sum;
}

// Of a layer of cloud that curves down to the horizon.
float cloudNoise(vec3 d) {
  return fractalNoise(1.6f * vec2(d.x, d.z) / (std::abs(d.y) + 0.15f));
}

// A plain that fades into the `haze`, with low hills round it, under sky(direction).
template <class Sky>
vec3 landscape(vec3 d, vec3 ground, vec3 haze, const Sky& sky) {
  constexpr float kHighestHill = 0.07f, kEdge = 0.003f;  // sines of elevation
  if (d.y > kHighestHill) return sky(d);
  const vec3 land = mix(haze, ground, 1 - 0.6f * std::exp(9 * std::min(d.y, 0.f)));
  if (d.y < -kEdge) return land;
  const float hill = fractalNoise(3.f * glm::normalize(vec2(d.x, d.z)));
  const float skyline = kHighestHill * hill * hill;
  return mix(land, sky(d), smoothstep(skyline - kEdge, skyline + kEdge, d.y));
}

template <class Radiance>
HdrImage paintSphere(int width, const Radiance& radiance) {
  HdrImage image({width, width / 2});
  const Equirect sphere(image.size);
  const auto paintRow = [&](std::size_t y) {
    for (int x = 0; x < width; ++x)
      image.row(y)[x] = radiance(sphere.direction(x, static_cast<int>(y)));
  };
  parallelFor(image.size.y, paintRow, 8);
  return image;
}

HdrImage studioPicture() {
  const Lamp key(345, 42, 22, {3.6f, 3.35f, 3.0f});
  const Lamp fill(235, 14, 50, {0.75f, 0.82f, 0.95f});
  const Lamp rim(140, 32, 20, {2.3f, 2.45f, 2.7f});
  return paintSphere(512, [&](vec3 d) {
    const vec3 room =
        mix(vec3(0.11f, 0.105f, 0.1f), vec3(0.19f, 0.2f, 0.22f), smoothstep(-0.4f, 0.6f, d.y));
    return room + key(d) + fill(d) + rim(d);
  });
}

HdrImage overcastPicture() {
  const Lamp sun(340, 55, 1, vec3(0));  // only its glow shows
  const auto sky = [&](vec3 d) {
    // The zenith is three times as bright as the horizon (Moon and Spencer 1942).
    const float brightness = 0.42f * (1 + 2 * d.y) + 1.3f * sun.glow(d, 0.35f);
    const float cloud = mix(0.5f, cloudNoise(d), smoothstep(0.f, 0.15f, d.y));
    return brightness * mix(vec3(0.55f, 0.62f, 0.74f), vec3(1.35f, 1.34f, 1.32f), cloud);
  };
  return paintSphere(1024, [&](vec3 d) {
    return landscape(d, {0.12f, 0.13f, 0.1f}, {0.3f, 0.34f, 0.38f}, sky);
  });
}

HdrImage sunsetPicture() {
  const Lamp sun(20, 11, 1.5f, {5.2f, 2.7f, 1.0f});
  const auto sky = [&](vec3 d) {
    const float low = std::exp(-5 * std::max(d.y, 0.f));
    const vec3 horizon = mix(vec3(0.62f, 0.36f, 0.34f), vec3(2.0f, 0.8f, 0.2f), sun.glow(d, 0.9f));
    const vec3 clear =
        mix(vec3(0.14f, 0.23f, 0.46f), horizon, low) + vec3(3, 1.5f, 0.5f) * sun.glow(d, 0.1f);
    const vec3 lit = mix(vec3(0.42f, 0.27f, 0.33f), vec3(2.2f, 0.85f, 0.35f), sun.glow(d, 0.55f));
    const float cover = smoothstep(0.5f, 0.75f, cloudNoise(d)) * smoothstep(0.02f, 0.15f, d.y);
    return mix(clear, lit, cover) + sun(d);
  };
  return paintSphere(1536, [&](vec3 d) {
    const vec3 haze = mix(vec3(0.2f, 0.15f, 0.19f), vec3(0.7f, 0.3f, 0.12f), sun.glow(d, 0.5f));
    return landscape(d, {0.1f, 0.07f, 0.055f}, haze, sky);
  });
}

HdrImage nightPicture() {
  const Lamp moon(200, 35, 2, {0.75f, 1.0f, 1.5f});
  const Lamp fire(350, 6, 9, {0.55f, 0.24f, 0.06f});
  const auto sky = [&](vec3 d) {
    const float low = std::exp(-4 * std::max(d.y, 0.f));
    const vec3 clear = mix(vec3(0.012f, 0.022f, 0.06f), vec3(0.05f, 0.08f, 0.15f), low);
    const float cover = smoothstep(0.5f, 0.8f, cloudNoise(d)) * smoothstep(0.02f, 0.15f, d.y);
    const vec3 moonlit =
        vec3(0.3f, 0.4f, 0.6f) * (moon.glow(d, 0.12f) + cover * (0.1f + moon.glow(d, 0.4f)));
    return clear + moonlit + moon(d);
  };
  return paintSphere(1536, [&](vec3 d) {
    return landscape(d, {0.018f, 0.024f, 0.036f}, {0.025f, 0.04f, 0.07f}, sky) + fire(d);
  });
}

}  // namespace

std::optional<HdrImage> builtinEnvironment(std::string_view name) {
  if (name == "studio") return studioPicture();
  if (name == "overcast") return overcastPicture();
  if (name == "sunset") return sunsetPicture();
  if (name == "night") return nightPicture();
  return {};
}

}  // namespace pelage
