#pragma once

#include <glm/glm.hpp>
#include <string>
#include <string_view>
#include <variant>

#include "core/colour.h"
#include "settings/paint.h"
#include "settings/wind_settings.h"

namespace pelage {

enum class Quality { Low, Medium, High };
enum class Mirror { Off, X, Y, Z };

struct BrushOptions {
  Brush brush = Brush::Shave;
  float radius = 0.06f;  // view heights
  float strength = 0.7f;
  float falloff = 0.6f;
  Mirror mirror = Mirror::Off;  // across the middle of the model, along its own axis
  bool invert = false;
  Colour colour = Colour::hex(0xf2ebdd);
  float cutLength = 0.5f;  // times fur.length

  bool operator==(const BrushOptions&) const = default;
};

enum class LessonKind { Step, Mistake, Cure };
struct LessonChoice {
  LessonKind kind = LessonKind::Step;
  std::size_t number = 1;
  bool onOwnModel = false;         // and not on the built-in scene that it was written for
  SwayFit preset = SwayFit::Flag;  // what such a model becomes, if it does not yet sway
};

// A part of the gizmo: see transform.h.
enum class GizmoHandle {
  Move,
  MoveX,
  MoveY,
  MoveZ,
  Turn,
  TurnX,
  TurnY,
  TurnZ,
  Scale,
  ScaleX,
  ScaleY,
  ScaleZ
};
struct Grip {
  GizmoHandle handle = GizmoHandle::Move;
  glm::vec2 point{0};
  bool snapped = false;  // to round steps
};

// In these, `key` is a setting's, or "camera", or empty for every keyframe at that time.
struct KeysAt {
  float time = 0;  // s
  std::string key;
};
struct KeysMoved {
  float from = 0, to = 0;  // s
  std::string key;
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
// Sets a keyframe of the value that a setting has now, and pauses. "camera" keys the view.
struct Key {
  static constexpr std::string_view kVerb = "key";
  std::string key;
};
// `from` is where they were when the gesture began.
struct MoveKeys {
  static constexpr std::string_view kVerb = "move-keys";
  KeysMoved keys;
};
struct DeleteKeys {
  static constexpr std::string_view kVerb = "delete-keys";
  KeysAt keys;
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
struct FrameAll {
  static constexpr std::string_view kVerb = "frame-all";
};
// Makes the view the scene's camera: with a keyframe, if that has some.
struct PlaceCamera {
  static constexpr std::string_view kVerb = "place-camera";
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
// Chooses the object that is there, or none.
struct Select {
  static constexpr std::string_view kVerb = "select";
  glm::vec2 point{0};
};
// A model, a built-in shape, or the objects of a scene. It loads in the background, and is chosen.
struct AddObject {
  static constexpr std::string_view kVerb = "add-object";
  std::string input;
};
// These act on the chosen object.
struct DuplicateObject {
  static constexpr std::string_view kVerb = "duplicate-object";
};
struct RenameObject {
  static constexpr std::string_view kVerb = "rename-object";
  std::string name;
};
struct RemoveObject {
  static constexpr std::string_view kVerb = "remove-object";
};
struct MakeSubject {
  static constexpr std::string_view kVerb = "make-subject";
};
struct ReplaceModel {
  static constexpr std::string_view kVerb = "replace-model";
  std::string path;
};
// The first of a gesture takes hold.
struct TransformObject {
  static constexpr std::string_view kVerb = "transform";
  Grip grip;
};
// Takes back a transform that has not been released.
struct Cancel {
  static constexpr std::string_view kVerb = "cancel";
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
struct ClearPins {
  static constexpr std::string_view kVerb = "clear-pins";
};
// The eyedropper: gives the brush the colour of what is there.
struct PickColour {
  static constexpr std::string_view kVerb = "pick-colour";
  glm::vec2 point{0};
};
// A lesson is shown and recorded, but is no change to save until it is kept or edited.
struct Lesson {
  static constexpr std::string_view kVerb = "lesson";
  LessonChoice choice;
};
struct KeepLesson {
  static constexpr std::string_view kVerb = "keep-lesson";
};
struct EndLesson {
  static constexpr std::string_view kVerb = "end-lesson";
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
                 act::Resize, act::UseQuality, act::Compare, act::ReloadShaders, act::Key,
                 act::MoveKeys, act::DeleteKeys, act::FrameAll, act::PlaceCamera, act::Select,
                 act::AddObject, act::DuplicateObject, act::RenameObject, act::RemoveObject,
                 act::MakeSubject, act::ReplaceModel, act::TransformObject, act::Cancel,
                 act::ClearPins, act::PickColour, act::Lesson, act::KeepLesson, act::EndLesson>;

// "orbit 0.1 0", and back. parseAction throws if the text is no action.
std::string formatAction(const Action& action);
Action parseAction(std::string_view text);

}  // namespace pelage
