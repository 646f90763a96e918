#pragma once

#include <functional>
#include <glm/glm.hpp>

#include "gpu/texture.h"

// Finished pictures on their way to a window or a recording.
namespace pelage {

// Clears the window's back buffer to `background`, for `draw` to draw a library's own work over.
void drawToWindow(glm::vec3 background, const std::function<void()>& draw);

// Scales the whole of `from` into the rectangle of `to` at `corner`.
void copyPicture(const Texture& from, const Texture& to, glm::ivec2 corner, glm::ivec2 size);

}  // namespace pelage
