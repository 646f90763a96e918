#pragma once

#include <algorithm>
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
  // With one, the lesson is on the user's own model, which takes this preset unless it sways
  // already. With None, it is on the built-in scene that it was written for.
  SwayFit preset = SwayFit::None;

  bool onOwnModel() const { return preset != SwayFit::None; }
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
struct GizmoDrag {
  GizmoHandle handle = GizmoHandle::Move;
  glm::vec2 point{0};
  bool snapped = false;  // to round steps

  bool operator==(const GizmoDrag&) const = default;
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
// safe to run. Points and distances in the view are in view heights from its centre, with Y down,
// so they mean the same at any size.
namespace act {

// A string literal as a template argument.
template <std::size_t kSize>
struct Word {
  char letters[kSize]{};
  constexpr Word(const char (&text)[kSize]) { std::copy_n(text, kSize, letters); }
};

// A gesture lasts until the next Release, which makes one step of undo of all its edits.
inline constexpr bool kGesture = true;

template <Word kWord, class Argument = std::monostate, bool kNeedsRelease = false>
struct Verb {
  static constexpr std::string_view kName = kWord.letters;
  static constexpr bool kIsGesture = kNeedsRelease;
  Argument value{};
};
using Nothing = std::monostate;
using Text = std::string;
using Point = glm::vec2;

using Open = Verb<"open", Text>;
using Release = Verb<"release">;
using Undo = Verb<"undo">;
using Redo = Verb<"redo">;

// "key=value". Where the setting has keyframes, it sets one at the present time, and pauses.
using Set = Verb<"set", Text, kGesture>;
// Sets a keyframe of the value that a setting has now, and pauses. "camera" keys the view.
using Key = Verb<"key", Text, kGesture>;
// Removes a setting's keyframes, and keeps its present value.
using Unkey = Verb<"unkey", Text, kGesture>;
// `from` is where they were when the gesture began.
using MoveKeys = Verb<"move-keys", KeysMoved, kGesture>;
using DeleteKeys = Verb<"delete-keys", KeysAt, kGesture>;

using Orbit = Verb<"orbit", Point>;
using Pan = Verb<"pan", Point>;
using Zoom = Verb<"zoom", float>;   // notches of a wheel; positive is nearer
using Frame = Verb<"frame", Text>;  // an object's name; empty is the subject
using FrameAll = Verb<"frame-all">;
using Home = Verb<"home">;  // back to the scene's own camera
// Makes the view the scene's camera: with a keyframe, if that has some.
using PlaceCamera = Verb<"place-camera", Nothing, kGesture>;
// Sets camera.focus to the depth of what is there, and opens the lens if it has no f-stop.
using Focus = Verb<"focus", Point, kGesture>;

using Pause = Verb<"pause", bool>;
using Step = Verb<"step">;
using Seek = Verb<"seek", float>;  // s

using Choose = Verb<"choose", Text>;   // an object and a layer: see Selection::parse
using Select = Verb<"select", Point>;  // the object that is there, or none
// A model, a built-in shape, or the objects of a scene. It loads in the background, and is
// selected.
using AddObject = Verb<"add-object", Text>;
// These act on the selected object.
using DuplicateObject = Verb<"duplicate-object">;
using RenameObject = Verb<"rename-object", Text>;
using RemoveObject = Verb<"remove-object">;
using MakeSubject = Verb<"make-subject">;
using ReplaceModel = Verb<"replace-model", Text>;
// The first of a gesture only takes hold. Cancel takes the gesture back.
using TransformObject = Verb<"transform", GizmoDrag, kGesture>;
using Cancel = Verb<"cancel">;

// The first three select the layer that they name.
using AddLayer = Verb<"add-layer", Text, kGesture>;
using DuplicateLayer = Verb<"duplicate-layer", Text, kGesture>;
using RenameLayer = Verb<"rename-layer", Text, kGesture>;
using RemoveLayer = Verb<"remove-layer", Nothing, kGesture>;

using UseBrush = Verb<"brush", BrushOptions>;
using Paint = Verb<"paint", Point, kGesture>;
using PickColour = Verb<"pick-colour", Point>;  // the eyedropper
// Of all that a brush would go to.
using ClearPaint = Verb<"clear-paint", Nothing, kGesture>;
using ClearPins = Verb<"clear-pins", Nothing, kGesture>;
using Drag = Verb<"drag", Point, kGesture>;
using Blow = Verb<"blow", Point, kGesture>;

// A lesson is shown and recorded, but is no change to save until it is kept or edited.
using Lesson = Verb<"lesson", LessonChoice, kGesture>;
using KeepLesson = Verb<"keep-lesson">;
using EndLesson = Verb<"end-lesson">;

using Resize = Verb<"resize", glm::ivec2>;  // the view, in pixels
using UseQuality = Verb<"quality", Quality>;
using Compare = Verb<"compare", bool>;
using ReloadShaders = Verb<"reload-shaders">;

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

template <class... Kinds>
bool isOneOf(const Action& action) {
  return (std::holds_alternative<Kinds>(action) || ...);
}

bool isGesture(const Action& action);

// "orbit 0.1 0", and back. parseAction throws if the text is no action.
std::string formatAction(const Action& action);
Action parseAction(std::string_view text);

}  // namespace pelage
