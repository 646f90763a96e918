#pragma once

#include <array>
#include <optional>

#include "ui/gui/area.h"
#include "ui/gui/icons.h"
#include "ui/session/session.h"

namespace pelage {

// What the left button does in the view.
enum class Tool {
  Orbit,
  Grow,
  Shave,
  Lengthen,
  Shorten,
  Comb,
  Drag,
  Blow,
  Colour,
  Puff,
  Clump,
  Curl,
  Cut,
  Smooth,
  Erase,
  Pin
};

struct ToolInfo {
  const char* name;
  Icon icon;
  std::optional<Brush> brush;
  const char* help;
};

// The keys 1 to 8 choose the first tools. The toolbar has the others only while grooming.
inline constexpr int kFirstTools = 8;

// In the order of Tool.
inline constexpr std::array<ToolInfo, 16> kTools = {{
    {"Orbit", Icon::Orbit, {}, "Drag to circle the scene. Click an object to select and place it"},
    {"Grow", Icon::Grow, Brush::Grow, "Grow fur where it is shaved or bald"},
    {"Shave", Icon::Shave, Brush::Shave, "Thin the fur, down to bare skin"},
    {"Lengthen", Icon::Lengthen, Brush::Lengthen, "Make the fur longer"},
    {"Shorten", Icon::Shorten, Brush::Shorten, "Make the fur shorter"},
    {"Comb", Icon::Comb, Brush::Comb, "Lay the fur along the stroke"},
    {"Drag", Icon::Drag, {}, "Pull the model about; it glides home when let go"},
    {"Blow", Icon::Blow, {}, "Hold the button to blow at the pointer"},
    {"Colour", Icon::Colour, Brush::Colour,
     "Dye the fur. Ctrl washes it out; Shift+X picks a colour"},
    {"Puff", Icon::Puff, Brush::Puff, "Stand the fur up. Ctrl lays it flat"},
    {"Clump", Icon::Clump, Brush::Clump, "Gather the fur into locks. Ctrl loosens it"},
    {"Curl", Icon::Curl, Brush::Curl, "Curl the fur. Ctrl straightens it"},
    {"Cut", Icon::Cut, Brush::Cut, "Trim the fur to one length. Ctrl lets it grow out"},
    {"Smooth", Icon::Smooth, Brush::Smooth, "Even out length, comb and style. Ctrl sharpens them"},
    {"Erase", Icon::Erase, Brush::Erase, "Take all paint off the fur"},
    {"Pin", Icon::Pin, Brush::Pin, "Hold the surface still in the wind. Ctrl frees it"},
}};

inline constexpr float kSmallestBrush = 0.005f;  // view heights
inline constexpr float kLargestBrush = 0.4f;

// What the panels share: the session, and the choices that belong to no scene.
struct Workspace {
  Session& session;
  Tool tool = Tool::Orbit;
  bool pickingFocus = false;   // the next click in the view focuses
  bool pickingColour = false;  // and this one gives the brush its colour
  int groomTabFrame = -1;      // when that tab was last drawn
  bool panelsShown = true;
  bool timesShown = true;
  bool helpShown = false;
  std::optional<bool> guideWanted;  // until the user says, it goes by whether the camera is keyed
  bool recordTabOpen = false;
  bool addMenuWanted = false;
  bool gizmoTakesKeys = false;  // R turns the selected object, and does not reset the clock
  bool transforming = false;    // a gesture is under way, though perhaps no button is down
  std::optional<KeysAt> selectedKeys;

  const Editor& editor() const { return session.editor(); }
  const Scene& scene() const { return editor().scene(); }
  // The object that per-object settings go to. With none, a bare key decides.
  std::optional<std::size_t> selected() const { return editor().choice().object(scene()); }
  // The object and the layer that fur settings and brushes go to.
  std::size_t owner() const { return editor().choice().owner(scene()); }
  std::size_t layer() const { return editor().choice().layer(scene()); }
  // A setting's value now, with its keyframes applied.
  Value value(const std::string& key) const {
    return valueAt(scene(), key, editor().stage().time());
  }
  const ToolInfo& toolInfo() const { return kTools.at(static_cast<std::size_t>(tool)); }

  void chooseTool(Tool chosen) {
    tool = chosen;
    pickingFocus = pickingColour = false;
    BrushOptions options = editor().brush();
    options.brush = toolInfo().brush.value_or(BrushOptions().brush);
    session.act(act::UseBrush{options});
  }
};

}  // namespace pelage
