#pragma once

#include <array>
#include <string>
#include <string_view>

#include "settings/scene.h"

namespace pelage {

// docs/scenes.md describes the format.
inline constexpr int kSceneFormat = 2;

// In the order of Brush.
inline constexpr std::array<std::string_view, 13> kBrushWords = {
    "grow",  "shave", "lengthen", "shorten", "comb",  "colour", "puff",
    "clump", "curl",  "cut",      "smooth",  "erase", "pin"};

// Errors name the file and the line. Its presets are fitted to the sizes and counts that the
// assignments in `fitting` would give; those are not themselves applied.
Scene loadScene(const std::string& path, const std::vector<std::string>& fitting = {});

// Atomic: after a failure or a crash, the earlier file is whole.
void saveScene(const Scene& scene, const std::string& path);

// The same two without the disk. Paths in the text are relative to `path`.
Scene parseScene(std::string_view text, const std::string& path,
                 const std::vector<std::string>& fitting = {});
std::string sceneText(const Scene& scene, const std::string& path);

// Any text, as a value in a scene file.
std::string quotedForScene(const std::string& text);

}  // namespace pelage
