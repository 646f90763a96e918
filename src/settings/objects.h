#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "settings/scene.h"

// Edits of a scene's list of objects. Each keeps the keyframes in step, and leaves the other
// objects looking and moving as they did. If one throws, the scene is as it was.
namespace pelage {

inline constexpr std::size_t kMaxObjects = 256;

std::optional<std::size_t> findObject(const Scene& scene, std::string_view name);
// `wanted`, less what a name cannot hold; or else "wanted 2" and so on.
std::string freeObjectName(const Scene& scene, std::string_view wanted);

// "fox", for "models/fox.glb".
std::string objectNameFor(const std::string& path);

// The shapes that come with Pelage, each with the settings that suit it.
const std::vector<SceneObject>& builtinShapes();

// As openScene, but a model's object is named after its file, and a built-in shape has its
// settings.
Scene openObjects(const std::string& input);

// Adds the objects of `from`, as they are there: they take nothing from the top of `scene`.
void appendObjects(Scene& scene, Scene from);
// The copy comes last.
void duplicateObject(Scene& scene, std::size_t object);
void renameObject(Scene& scene, std::size_t object, std::string_view name);
void removeObject(Scene& scene, std::size_t object);
// Moves it to the front of the list.
void makeSubject(Scene& scene, std::size_t object);

// Adds `offset` to its position, and to each keyframe of that.
void shiftObject(Scene& scene, std::size_t object, glm::vec3 offset);
// Forgets the clips, nodes and parts that its settings name.
void forgetModelNames(Scene& scene, std::size_t object);

}  // namespace pelage
