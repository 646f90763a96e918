#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "settings/paint.h"
#include "settings/settings.h"
#include "settings/value.h"

namespace pelage {

// A further layer of fur on an object: see settings/layers.h.
struct SceneLayer {
  std::string name;
  std::map<std::string, Value> values;  // by key, such as "fur.length"
  std::vector<Dab> paint;

  bool operator==(const SceneLayer&) const = default;
};

struct SceneObject {
  std::string name;
  std::string model;                       // a path, or "builtin:..."
  std::map<std::string, Value> overrides;  // by key, such as "fur.length"
  std::vector<Dab> paint;
  // "fur" or "sway", while a bare key has turned it down to 0 here: a slider dragged to 0 and back
  // must find this object again, also once the scene has been saved and opened.
  std::set<std::string> uses;
  std::vector<SceneLayer> layers;  // after the coat

  bool operator==(const SceneObject&) const = default;
};

struct Keyframe {
  float time = 0;  // s
  Value value;

  bool operator==(const Keyframe&) const = default;
};

// The object that the camera frames and follows, and that exports and bare keys go to.
inline constexpr std::size_t kSubject = 0;

// Everything that a scene file holds.
struct Scene {
  Settings settings;
  std::vector<SceneObject> objects;
  std::map<std::string, std::vector<Keyframe>> keyframes;  // by key, in order of time

  bool operator==(const Scene&) const = default;
};

// INPUT of the command line (a built-in scene, a model or a scene file), then assignAll.
Scene openScene(const std::string& input, const std::vector<std::string>& assignments = {});

// Each "key=value". Whatever their order, model.size and fur.count go first, then presets, and an
// object's own keys after the bare ones.
void assignAll(Scene& scene, const std::vector<std::string>& assignments);

// The names that openScene knows, such as "colossus".
std::vector<std::string> builtinScenes();

// Sets "fur.length" or "object.NAME.fur.length", replacing the overrides and keyframes that would
// hide the new value. scene_keys.h says which objects a bare key goes to. "layer.NAME.fur.length"
// makes that layer if need be. If it throws, the scene is as it was.
// Given `keyTime`, as a control is, it keeps any keyframes and sets one at that time instead.
void setValue(Scene& scene, const std::string& key, const Value& value,
              std::optional<double> keyTime = {});

// The same from text, as --set does.
void assign(Scene& scene, const std::string& key, const std::string& text,
            std::optional<double> keyTime = {});

// What setValue would change: for a bare key, its value on the first object that it goes to.
Value valueOf(const Scene& scene, const std::string& key);
// The same as keyframes have it at `time`, and those keyframes, or null.
Value valueAt(const Scene& scene, const std::string& key, double time);
const std::vector<Keyframe>* keyframesOf(const Scene& scene, const std::string& key);

// Replaces the keyframe that is at `time`, to within half a step, or else adds one.
void putKeyframe(std::vector<Keyframe>& track, double time, const Value& value);

// The scene's settings with one object's overrides on top.
ObjectSettings objectSettings(const Scene& scene, std::size_t object);

// Write the keyframed values for `time` into settings resolved earlier. These do not allocate.
void applyKeyframes(const Scene& scene, double time, Settings& settings);
void applyKeyframes(const Scene& scene, std::size_t object, double time, ObjectSettings& settings);

}  // namespace pelage
