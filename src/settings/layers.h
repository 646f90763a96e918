#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "settings/scene.h"

namespace pelage {

// An object's own fur.* keys and paint are its first layer, and SceneObject::layers follow.
inline constexpr std::size_t kCoat = 0;
inline constexpr std::string_view kCoatName = "coat";
inline constexpr std::size_t kMaxLayers = 16;

inline std::size_t layerCount(const SceneObject& object) {
  return 1 + object.layers.size();
}
std::string_view layerName(const SceneObject& object, std::size_t layer);
std::optional<std::size_t> findLayer(const SceneObject& object, std::string_view name);
// The same, but one that is not there is an Error that names those that are.
std::size_t layerNamed(const SceneObject& object, std::string_view name);

const std::vector<Dab>& paintOf(const SceneObject& object, std::size_t layer);
std::vector<Dab>& paintOf(SceneObject& object, std::size_t layer);
// The layer's own values of fur.* keys; for the coat, all the object's overrides.
std::map<std::string, Value>& valuesOf(SceneObject& object, std::size_t layer);

// The coat starts from the scene's fur settings, and any other layer from the defaults.
FurSettings layerSettings(const Scene& scene, std::size_t object, std::size_t layer);

// An object's settings, and those of each of its layers.
struct LayeredSettings {
  ObjectSettings object;
  std::vector<FurSettings> layers;

  bool operator==(const LayeredSettings&) const = default;
};
LayeredSettings layeredSettings(const Scene& scene, std::size_t object);
void applyKeyframes(const Scene& scene, std::size_t object, double time, LayeredSettings& settings);

// `wanted`, or else "wanted 2" and so on.
std::string freeLayerName(const SceneObject& object, std::string_view wanted);

// These keep the keyframes in step. If one throws, the scene is as it was.
// A new layer comes last.
void addLayer(SceneObject& object, std::string_view name);
void duplicateLayer(Scene& scene, std::size_t object, std::size_t layer, std::string_view name);
void renameLayer(Scene& scene, std::size_t object, std::size_t layer, std::string_view name);
void removeLayer(Scene& scene, std::size_t object, std::size_t layer);

}  // namespace pelage
