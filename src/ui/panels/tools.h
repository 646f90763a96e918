#pragma once

#include <span>

#include "settings/paint.h"
#include "ui/gui/icons.h"

namespace pelage {

// What the left button does in the view.
struct Tool {
  enum class Kind { Orbit, Paint, Drag, Blow };

  const char* name;
  const char* help;
  Icon icon;
  Kind kind = Kind::Paint;
  Brush brush = Brush::Shave;  // if it paints

  bool paints() const { return kind == Kind::Paint; }
  bool paints(Brush which) const { return paints() && brush == which; }
};

// In the toolbar's order. The first orbits.
std::span<const Tool> tools();
const Tool& toolFor(Brush brush);

// The keys 1 to 8 choose the first tools. The toolbar has the others only while grooming.
inline constexpr std::size_t kNumberedTools = 8;

inline constexpr float kSmallestBrush = 0.005f;  // view heights
inline constexpr float kLargestBrush = 0.4f;

}  // namespace pelage
