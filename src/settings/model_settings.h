#pragma once

#include <glm/glm.hpp>
#include <string>

#include "core/colour.h"

namespace pelage {

enum class UpAxis { Y, Z };

// "model.*": how an object's model is sized, placed and played.
struct ModelSettings {
  bool visible = true;
  float size = 2;  // m along the longest side, in the pose at time 0 or when grown
  UpAxis up = UpAxis::Y;
  // The model is centred over `position` and stands on it; otherwise its own origin goes there.
  bool centre = true;
  glm::vec3 position{0};  // m
  glm::vec3 rotation{0};  // degrees about X, then Z, then Y
  glm::vec3 scale{1};
  int subdivisions = 64;  // cells along the longer side of a built-in grid

  // Tell the body from what else is in the file, and place and frame it by its whole clip.
  bool guess = true;
  std::string hide;  // a list of parts or materials
  std::string show;  // the same; it overrules `hide` and the guesses

  std::string clip;        // name, index or "none"; empty plays `sequence`, or else the first clip
  std::string sequence;    // clips to play in turn, separated by commas
  float speed = 1;         // clip seconds a second
  float start = 0;         // s into the clip at time 0
  float blend = 0.4f;      // s of cross-fade between clips of a sequence
  std::string rootMotion;  // node whose travel adds up from loop to loop

  float spin = 0;     // degrees a second about Y
  float bob = 0;      // m up and down
  float bobRate = 1;  // Hz

  bool operator==(const ModelSettings&) const = default;
};

enum class SurfaceKind { Solid, Cloth, Leaf, Water };

// "surface.*": the look of an object's mesh, on top of the model's own materials.
struct SurfaceSettings {
  SurfaceKind kind = SurfaceKind::Solid;
  Colour tint;
  std::string image;  // replaces the base colour texture
  bool visible = true;
  bool shadow = true;
  bool collide = true;  // with the fur of other objects

  bool operator==(const SurfaceSettings&) const = default;
};

}  // namespace pelage
