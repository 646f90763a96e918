#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "settings/scene.h"
#include "settings/setting.h"

namespace pelage {

// A key resolved against a scene: "fur.length", which is bare, or "object.NAME.fur.length", or
// "object.NAME.layer.LAYER.fur.length", or the subject's "layer.LAYER.fur.length".
struct SceneKey {
  const Setting* setting = nullptr;
  std::optional<std::size_t> object;
  std::size_t layer = 0;      // past the object's last if it has no such layer yet
  std::string_view newLayer;  // that one's name, within the key; otherwise empty
};

// Throws for an unknown key or object. Otherwise it does not allocate.
SceneKey resolveKey(const Scene& scene, std::string_view key);

// "object.NAME.fur.length"
std::string objectKey(const SceneObject& object, const Setting& setting);

// "object.NAME.layer.LAYER.fur.length"; for the coat, the object's key.
std::string layerKey(const SceneObject& object, std::size_t layer, const Setting& setting);

// The scene's value of a per-object key, or the object's override of it.
Value objectValue(const Scene& scene, std::size_t object, const Setting& setting);

// The key that turns a group's feature on when above 0: fur.count for fur.*, sway.amplitude for
// sway.*. Null for any other group.
const Setting* switchOf(const Setting& setting);
bool isOff(const Value& amount);

// Whether a bare per-object key goes to this object. A fur.* key goes to every object that has fur,
// and a sway.* key to every one that sways. If there is none, and for the other groups, the key
// goes to the subject.
bool reaches(const Scene& scene, const Setting& setting, std::size_t object);

// The first object that a bare key reaches; none for a scene-wide key or an empty scene.
std::optional<std::size_t> firstReached(const Scene& scene, const Setting& setting);

}  // namespace pelage
