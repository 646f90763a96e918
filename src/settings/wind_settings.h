#pragma once

#include <glm/glm.hpp>
#include <optional>

namespace pelage {

// "wind.*"
struct WindSettings {
  float direction = 0;  // degrees about +Y; 0 blows toward +X
  float strength = 2;   // m/s
  float gusts = 0.6f;   // share of the strength by which gusts raise and lower it
  float gustSize = 9;   // m from one gust to the next
  float turbulence = 0.3f;

  bool operator==(const WindSettings&) const = default;
};

enum class SwayMask { U, V, Height, Red, Green, Blue, Alpha, Texture, None };
enum class SwaySpace { Object, World };

// "sway.*": the vertex-animation material.
struct SwaySettings {
  float speed = 4;      // rad/s
  float amplitude = 0;  // m
  float frequency = 3;  // rad/m
  std::optional<glm::vec3> direction;
  std::optional<glm::vec3> waveDirection;
  SwayMask mask = SwayMask::Height;
  float noise = 0;
  float wind = 0;
  SwaySpace space = SwaySpace::World;
  bool normals = true;

  bool operator==(const SwaySettings&) const = default;
};

// "grass.*"
struct GrassSettings {
  int count = 0;

  bool operator==(const GrassSettings&) const = default;
};

}  // namespace pelage
