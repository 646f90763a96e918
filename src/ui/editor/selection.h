#pragma once

#include <optional>
#include <string>

#include "settings/layers.h"
#include "settings/objects.h"
#include "settings/scene_keys.h"
#include "settings/table.h"

namespace pelage {

// The object and the layer that settings and brushes go to. It holds names, so that it outlasts
// undo: while the layer is not there, the coat stands in.
struct Selection {
  std::string objectName;  // empty is the whole scene, where a bare key decides
  std::string layerName{kCoatName};

  // From "OBJECT.LAYER", "OBJECT", ".LAYER" or "".
  static Selection parse(std::string_view text) {
    const std::size_t dot = text.find('.');
    return {std::string(text.substr(0, dot)),
            std::string(dot == text.npos ? kCoatName : text.substr(dot + 1))};
  }
  std::string text() const { return objectName + "." + layerName; }

  std::optional<std::size_t> object(const Scene& scene) const {
    return findObject(scene, objectName);
  }
  // The object whose layers are on offer: with none chosen, the first that has fur.
  std::size_t owner(const Scene& scene) const {
    if (const std::optional<std::size_t> chosen = object(scene)) return *chosen;
    return firstReached(scene, settingNamed("fur.count")).value_or(kSubject);
  }
  // The object that sway settings go to first.
  std::size_t swaying(const Scene& scene) const {
    return object(scene).value_or(
        firstReached(scene, settingNamed("sway.amplitude")).value_or(kSubject));
  }
  std::size_t layer(const Scene& scene) const {
    return findLayer(scene.objects[owner(scene)], layerName).value_or(kCoat);
  }
  // Whether brushes go to this object's layer(). With no object chosen, they go to every coat.
  bool paints(const Scene& scene, std::size_t index) const {
    return index == owner(scene) || (!object(scene) && layer(scene) == kCoat);
  }
};

}  // namespace pelage
