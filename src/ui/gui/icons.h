#pragma once

#include <imgui.h>

#include <glm/glm.hpp>

namespace pelage {

enum class Icon {
  Play,
  Pause,
  Step,
  Rewind,
  Reset,
  Close,
  Folder,
  File,
  Up,
  Down,
  Right,
  Plus,
  Eye,
  ClosedEye,
  Camera,
  KeyCamera,
  Orbit,
  Focus,
  Grow,
  Shave,
  Lengthen,
  Shorten,
  Comb,
  Colour,
  Puff,
  Clump,
  Curl,
  Cut,
  Smooth,
  Erase,
  Pin,
  Eyedropper,
  Drag,
  Blow
};

// Into the current window, about a line of text across. They are strokes, so sharp at any scale.
void drawIcon(Icon icon, glm::vec2 centre, ImU32 colour, float scale = 1);

}  // namespace pelage
