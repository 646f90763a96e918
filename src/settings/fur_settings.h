#pragma once

#include <glm/glm.hpp>
#include <optional>
#include <string>

#include "core/colour.h"

namespace pelage {

enum class ScatterMethod { Barycentric, Vertices };
enum class CurveAxes { Model, YUp, ZUp };
enum class MapChannel { Grey, Red, Green, Blue, Alpha };

// An image path, "vertex" for the model's vertex colours, or empty for none.
struct MapSource {
  std::string path;
  MapChannel channel = MapChannel::Grey;

  bool operator==(const MapSource&) const = default;
};

// The "fur.*" keys that decide where roots are. Changing one scatters the roots again.
struct GroomSettings {
  int seed = 1;
  ScatterMethod scatter = ScatterMethod::Barycentric;
  std::string parts;  // parts or materials that grow fur, separated by commas; empty is all
  std::string bald;   // parts or materials that stay bald
  MapSource mask;     // density and length together
  MapSource densityMap;
  MapSource lengthMap;
  MapSource clumpMap;
  std::string combMap;  // flow map: red is +U, green is up the image, 0.5 is none
  // Where the coat lies with no comb map, in the upright model's axes.
  glm::vec3 comb{0, -1, -0.6f};
  float fit = 1;           // how far length and comb follow the body's shape
  bool startBald = false;  // nothing grows until it is painted
  bool regrow = false;     // maps thin the coat as paint does, and do not share out the count
  bool covered = false;    // skin inside another part, or under a bald one, grows fur too

  std::optional<int> points;  // simulated, of a strand; none is 4, or the file's own number
  std::string file;           // of curves, which are then the strands
  float fileScale = 1;        // the model's units in one of the file's
  CurveAxes fileAxes = CurveAxes::Model;
  int children = 0;  // further strands round each curve

  bool operator==(const GroomSettings&) const = default;
};

enum class FurColouring { Surface, Gradient, Melanin, SurfaceOrGradient, SurfaceOrMelanin };
enum class FurShading { Fibre, Plain };

// The colouring as it acts: one of the first three.
inline FurColouring inEffect(FurColouring colouring, bool surfaceHasColours) {
  using enum FurColouring;
  if (colouring != SurfaceOrGradient && colouring != SurfaceOrMelanin) return colouring;
  if (surfaceHasColours) return Surface;
  return colouring == SurfaceOrGradient ? Gradient : Melanin;
}

// "fur.*": all live.
struct FurSettings {
  GroomSettings groom;
  int count = 1'000'000;
  bool visible = true;

  float length = 0.06f;           // m
  float lengthVariation = 0.35f;  // share of the length that a strand may lack
  float width = 0.0006f;          // m at the root
  float tip = 0.15f;              // width at the tip, as a share of the root's
  float lean = 45;                // degrees from the normal, along the comb
  float bend = 25;                // degrees more by the tip
  float scruff = 10;              // degrees of lean in a random direction
  float clump = 0.45f;            // how far tips gather, 0 to 1
  float clumpSize = 0.02f;        // m
  float tuft = 0.25f;             // the same for the coarser scale
  float tuftSize = 0.06f;         // m
  float curl = 0;                 // radius, as a share of the length
  float curlTurns = 2;
  float frizz = 0.03f;       // share of the length
  float guard = 0.04f;       // share of strands that are guard hairs
  float guardLength = 1.4f;  // times the undercoat's
  float guardWidth = 1.3f;   // times the undercoat's
  int segments = 0;          // 0 is automatic

  float gravity = 9.81f;  // m/s²
  float friction = 0.35f;
  float stiffness = 0.55f;
  float wind = 1;  // how much of the wind the coat feels
  bool collide = true;
  bool lod = true;

  FurColouring colouring = FurColouring::Surface;
  Colour rootColour = Colour::hex(0x3a2414);
  Colour tipColour = Colour::hex(0xc8a070);
  float melanin = 0.5f;
  float redness = 0.4f;
  float tipLightness = 0.3f;  // how far surface and melanin colours bleach toward the tip
  std::string ramp;           // see settings/ramp.h
  float grey = 0;             // share of the strands
  float strandVariation = 0.25f;
  float clumpVariation = 0.2f;
  FurShading shading = FurShading::Fibre;
  float roughness = 0.35f;
  float radialRoughness = 0.7f;
  float shine = 1;
  bool shadow = true;

  bool operator==(const FurSettings&) const = default;
};

}  // namespace pelage
