#pragma once

#include <glm/glm.hpp>
#include <optional>
#include <string>

#include "core/colour.h"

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
enum class SwayPhase { Auto, Object, World, Origin };
enum class SwayAlong { Vector, Normal };
enum class SwayFit { None, Flag, Plant, Tree, Water };

// "sway.*": the vertex-animation material. The defaults leave the plain sine.
struct SwaySettings {
  float speed = 4;      // rad/s
  float amplitude = 0;  // m
  float frequency = 3;  // rad/m
  SwaySpace space = SwaySpace::World;
  SwayAlong along = SwayAlong::Vector;
  std::optional<glm::vec3> direction;
  std::optional<glm::vec3> waveDirection;
  SwayPhase phase = SwayPhase::Auto;

  SwayFit fit = SwayFit::None;
  std::string parts;  // parts or materials that sway; empty leaves it to the fit
  std::string rigid;  // those that do not

  SwayMask mask = SwayMask::Height;
  std::string texture;
  bool invert = false;
  float falloff = 1;  // the power that the mask is raised to

  bool refine = true;  // see inEffect
  float noise = 0;
  float wind = 0;
  float lean = 0;    // amplitudes
  float sag = 0;     // amplitudes
  float ripple = 0;  // amplitudes
  float rippleScale = 2.3f;
  bool keepLength = false;
  bool vane = false;

  // Each of these is a classic mistake when false.
  bool normals = true;
  bool growBounds = true;
  bool addPosition = true;

  bool operator==(const SwaySettings&) const = default;
};

// The settings as they act: without `refine`, nothing is added to the plain sine.
inline SwaySettings inEffect(SwaySettings sway) {
  if (sway.refine) return sway;
  sway.noise = sway.wind = sway.lean = sway.sag = sway.ripple = 0;
  sway.falloff = 1;
  sway.keepLength = false;
  return sway;
}

// "grass.*": it grows where ground.kind is meadow.
struct GrassSettings {
  int count = 2'000'000;  // all round the camera
  float height = 0.5f;    // m
  float width = 0.011f;   // m
  Colour colour = Colour::hex(0x55742a);
  Colour dryColour = Colour::hex(0xb0a562);
  float seeds = 0.07f;  // shares of the plants
  float flowers = 0.02f;
  float sway = 1;       // share of sway.amplitude
  float recovery = 25;  // s

  bool operator==(const GrassSettings&) const = default;
};

}  // namespace pelage
