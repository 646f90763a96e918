#pragma once

#include <array>
#include <string>

#include "render/environment/prefilter.h"
#include "render/fill_lights.h"

namespace pelage {

// With a ground, this many of the fill lights are kept for its bounce.
inline constexpr int kGroundLights = 4;

// A picture of all that surrounds a scene, made ready to light it. Directions are the picture's
// own, before sky.rotation.
struct Environment {
  // Some of the picture's light.
  struct Light {
    std::vector<SoftLight> all;
    std::vector<SoftLight> aboveGround;
    PackedLevels reflections;
  };

  explicit Environment(HdrImage radiance);
  std::size_t gpuBytes() const;

  PackedLevels picture;  // with mipmaps
  SoftLight key;         // its brightest compact light, or a black one
  Light whole, withoutKey;
};

// A file, or a built-in one by its name. It may run on any thread.
Environment loadEnvironment(const std::string& name);

}  // namespace pelage
