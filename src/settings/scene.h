#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "settings/paint.h"
#include "settings/settings.h"
#include "settings/value.h"

namespace pelage {

struct SceneObject {
  std::string name;
  std::string model;                       // a path, or "builtin:..."
  std::map<std::string, Value> overrides;  // by key, such as "fur.length"
  std::vector<Dab> paint;
  // "fur.count" or "sway.amplitude", once a bare key has set it here: a slider dragged to 0 and
  // back must find this object again. Not saved, and no part of the scene's value.
  std::set<std::string> switched;

  bool operator==(const SceneObject& other) const {
    return name == other.name && model == other.model && overrides == other.overrides &&
           paint == other.paint;
  }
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
// Whatever their order, model.size goes first, then presets, and an object's own keys last.
Scene openScene(const std::string& input, const std::vector<std::string>& assignments = {});

// The names that openScene knows, such as "colossus".
std::vector<std::string> builtinScenes();

// Sets "fur.length" or "object.NAME.fur.length", replacing the overrides and keyframes that would
// hide the new value. scene_keys.h says which objects a bare key goes to. If it throws, the scene
// is as it was.
void setValue(Scene& scene, const std::string& key, const Value& value);

// The same from text, as --set does.
void assign(Scene& scene, const std::string& key, const std::string& text);

// What setValue would change: for a bare key, its value on the first object that it goes to.
Value valueOf(const Scene& scene, const std::string& key);

// The scene's settings with one object's overrides on top.
ObjectSettings objectSettings(const Scene& scene, std::size_t object);

// Write the keyframed values for `time` into settings resolved earlier. These do not allocate.
void applyKeyframes(const Scene& scene, double time, Settings& settings);
void applyKeyframes(const Scene& scene, std::size_t object, double time, ObjectSettings& settings);

}  // namespace pelage
