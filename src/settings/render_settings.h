#pragma once

#include <glm/glm.hpp>
#include <optional>
#include <string>

#include "core/colour.h"

namespace pelage {

// "camera.*". With no position or target, the camera frames the subject.
struct CameraSettings {
  std::optional<glm::vec3> position;  // m
  std::optional<glm::vec3> target;    // m
  float fov = 35;                     // vertical degrees
  float turntable = 0;                // degrees a second about the target
  bool follow = false;                // travel with the subject's root motion
  std::optional<float> fstop;         // with none, everything is sharp
  std::optional<float> focus;         // m ahead; with none, as far as the target

  bool operator==(const CameraSettings&) const = default;
};

// "sun.*"
struct SunSettings {
  float azimuth = 350;   // degrees about +Y to where the sun stands; 0 is +X, 270 is +Z
  float elevation = 38;  // degrees
  float intensity = 5;
  Colour colour = Colour::hex(0xfff1dd);
  float softness = 1;  // degrees across the disc
  bool shadows = true;

  bool operator==(const SunSettings&) const = default;
};

enum class Backdrop { Plain, Studio, Sky, Blurred, Auto };

// "sky.*"
struct SkySettings {
  std::string environment;  // a file or a built-in one; empty is the procedural light
  float rotation = 0;       // degrees about +Y
  Backdrop backdrop = Backdrop::Auto;
  Colour colour = Colour::hex(0x5a6068);  // of the plain and studio backdrops
  float light = 1;                        // strength of the sky's light
  float haze = 0;                         // optical depth of a kilometre of air
  float clouds = 0.4f;

  bool operator==(const SkySettings&) const = default;
};

enum class GroundKind { None, Floor, Meadow };

// "ground.*": fur stays above y = 0 wherever there is ground.
struct GroundSettings {
  GroundKind kind = GroundKind::None;
  float hills = 9;   // m
  float level = 20;  // m from the origin within which a meadow is flat

  bool operator==(const GroundSettings&) const = default;
};

enum class StrandPath { Auto, Compute, Ribbons, Reference };
enum class Look { Real, Cel };
enum class ToneMap { Filmic, None };

// "render.*"
struct RenderSettings {
  StrandPath strands = StrandPath::Auto;
  int msaa = 4;
  bool transparent = false;
  Look look = Look::Real;
  float exposure = 0;  // stops
  ToneMap toneMap = ToneMap::Filmic;
  float bloom = 0.04f;
  int shadowSize = 1536;  // texels a side
  bool cull = true;

  bool operator==(const RenderSettings&) const = default;
};

enum class FurView { Fur, Vertices, Roots, Points, Links, Density, Length, Collider };
enum class SwayView { Shaded, Mask, Normals };

// "view.*": ways to see how it works.
struct ViewSettings {
  FurView fur = FurView::Fur;
  SwayView sway = SwayView::Shaded;
  bool wireframe = false;
  bool bounds = false;
  bool arrows = false;

  bool operator==(const ViewSettings&) const = default;
};

}  // namespace pelage
