#pragma once

#include <glm/glm.hpp>
#include <string>
#include <string_view>
#include <variant>

#include "settings/paint.h"

namespace pelage {

enum class Quality { Low, Medium, High };
enum class Mirror { Off, X, Y, Z };

struct BrushOptions {
  Brush brush = Brush::Shave;
  float radius = 0.06f;  // view heights
  float strength = 0.7f;
  float falloff = 0.6f;
  Mirror mirror = Mirror::Off;  // across the middle of the model, along its own axis

  bool operator==(const BrushOptions&) const = default;
};

// All that a user can do to a scene, one line of a replay each. None writes a file, so a replay is
// safe to run. Each has at most one field. Points and distances in the view are in view heights
// from its centre, with Y down, so they mean the same at any size.
namespace act {

struct Open {
  static constexpr std::string_view kVerb = "open";
  std::string input;
};
// Where the setting has keyframes, it sets one at the present time, and pauses.
struct Set {
  static constexpr std::string_view kVerb = "set";
  std::string assignment;  // "key=value"
};
// Removes a setting's keyframes, and keeps its present value.
struct Unkey {
  static constexpr std::string_view kVerb = "unkey";
  std::string key;
};
// Ends a gesture: the edits since the last one become one step of undo.
struct Release {
  static constexpr std::string_view kVerb = "release";
};
struct Undo {
  static constexpr std::string_view kVerb = "undo";
};
struct Redo {
  static constexpr std::string_view kVerb = "redo";
};

struct Orbit {
  static constexpr std::string_view kVerb = "orbit";
  glm::vec2 distance{0};
};
struct Pan {
  static constexpr std::string_view kVerb = "pan";
  glm::vec2 distance{0};
};
struct Zoom {
  static constexpr std::string_view kVerb = "zoom";
  float notches = 0;  // of a wheel; positive is nearer
};
struct Frame {
  static constexpr std::string_view kVerb = "frame";
  std::string object;  // its name; empty is the subject
};
// Sets camera.focus to the depth of what is there, and opens the lens if it has no f-stop.
struct Focus {
  static constexpr std::string_view kVerb = "focus";
  glm::vec2 point{0};
};
// Back to the scene's own camera.
struct Home {
  static constexpr std::string_view kVerb = "home";
};

struct Pause {
  static constexpr std::string_view kVerb = "pause";
  bool on = true;
};
struct Step {
  static constexpr std::string_view kVerb = "step";
};
struct Seek {
  static constexpr std::string_view kVerb = "seek";
  float time = 0;  // s
};

// What settings, brushes and the actions on layers go to: see Choice::parse.
struct Choose {
  static constexpr std::string_view kVerb = "choose";
  std::string objectAndLayer;
};
// These two choose the new layer.
struct AddLayer {
  static constexpr std::string_view kVerb = "add-layer";
  std::string name;
};
struct DuplicateLayer {
  static constexpr std::string_view kVerb = "duplicate-layer";
  std::string name;
};
struct RenameLayer {
  static constexpr std::string_view kVerb = "rename-layer";
  std::string name;
};
struct RemoveLayer {
  static constexpr std::string_view kVerb = "remove-layer";
};

struct UseBrush {
  static constexpr std::string_view kVerb = "brush";
  BrushOptions options;
};
struct Paint {
  static constexpr std::string_view kVerb = "paint";
  glm::vec2 point{0};
};
// Of all that a brush would go to.
struct ClearPaint {
  static constexpr std::string_view kVerb = "clear-paint";
};
struct Drag {
  static constexpr std::string_view kVerb = "drag";
  glm::vec2 point{0};
};
struct Blow {
  static constexpr std::string_view kVerb = "blow";
  glm::vec2 point{0};
};

struct Resize {
  static constexpr std::string_view kVerb = "resize";
  glm::ivec2 size{1};  // of the view, in pixels
};
struct UseQuality {
  static constexpr std::string_view kVerb = "quality";
  Quality quality = Quality::High;
};
struct Compare {
  static constexpr std::string_view kVerb = "compare";
  bool on = true;
};
struct ReloadShaders {
  static constexpr std::string_view kVerb = "reload-shaders";
};

}  // namespace act

using Action =
    std::variant<act::Open, act::Set, act::Unkey, act::Release, act::Undo, act::Redo, act::Orbit,
                 act::Pan, act::Zoom, act::Frame, act::Focus, act::Home, act::Pause, act::Step,
                 act::Seek, act::Choose, act::AddLayer, act::DuplicateLayer, act::RenameLayer,
                 act::RemoveLayer, act::UseBrush, act::Paint, act::ClearPaint, act::Drag, act::Blow,
                 act::Resize, act::UseQuality, act::Compare, act::ReloadShaders>;

// "orbit 0.1 0", and back. parseAction throws if the text is no action.
std::string formatAction(const Action& action);
Action parseAction(std::string_view text);

}  // namespace pelage
