#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <variant>
#include <vector>

#include "settings/paint.h"
#include "settings/settings.h"

namespace pelage {

// A setting's value. Enumerations and paths are text; monostate is "auto".
using Value = std::variant<std::monostate, bool, int, float, glm::vec3, Colour, std::string>;

struct SceneObject {
  std::string name;
  std::string model;                       // a path, or "builtin:..."
  std::map<std::string, Value> overrides;  // by key, such as "fur.length"
  std::vector<Dab> paint;

  bool operator==(const SceneObject&) const = default;
};

struct Keyframe {
  float time = 0;  // s
  Value value;

  bool operator==(const Keyframe&) const = default;
};

// Everything that a scene file holds. The first object is the subject.
struct Scene {
  Settings settings;
  std::vector<SceneObject> objects;
  std::map<std::string, std::vector<Keyframe>> keyframes;  // by key, in order of time

  bool operator==(const Scene&) const = default;
};

// INPUT of the command line (a built-in scene, a model or a scene file), then each "key=value".
Scene openScene(const std::string& input, const std::vector<std::string>& assignments = {});

// Sets "fur.length" or "object.NAME.fur.length" from text, as --set does.
void assign(Scene& scene, const std::string& key, const std::string& text);

// The scene's settings with one object's overrides on top.
ObjectSettings objectSettings(const Scene& scene, std::size_t object);

// Write the keyframed values for `time` into settings resolved earlier. These do not allocate.
void applyKeyframes(const Scene& scene, double time, Settings& settings);
void applyKeyframes(const Scene& scene, std::size_t object, double time, ObjectSettings& settings);

}  // namespace pelage
