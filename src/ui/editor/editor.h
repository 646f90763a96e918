#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "output/comparison.h"
#include "stage/stage.h"
#include "ui/editor/action.h"
#include "ui/editor/history.h"
#include "ui/editor/loader.h"
#include "ui/editor/pointer.h"
#include "ui/editor/selection.h"
#include "ui/editor/stroke.h"
#include "ui/editor/transform.h"
#include "ui/editor/viewpoint.h"

namespace pelage {

// How the view stands to the camera that is saved and recorded.
enum class CameraState {
  Scene,  // it is the scene's own
  Moved,  // the user has moved it, and with no keyframes the camera goes along
  Free,   // the user has left the camera to its keyframes
};

// A scene being worked on: its stage, undo and loading, driven by actions. It needs a GL context
// but no window, so the window, replays and tests all run this one piece of code.
// Where a call throws, the edit that caused it has been taken back and the editor carries on.
class Editor {
 public:
  // The longest that one advance lasts, so that a hitch causes no burst.
  static constexpr double kLongestFrame = 4 * Stage::kStep;

  // `input` is the name that the scene was opened by.
  Editor(const LoadedScene& first, const std::string& input, Quality quality);
  Editor(const Scene& scene, const SceneAssets& assets, const std::string& input = {})
      : Editor({scene, assets, SceneDocument(input)}, input, Quality::High) {}

  void apply(const Action& action);
  // Once a frame: takes in what has loaded, hands edits to the stage and moves its clock.
  void advance(double seconds);
  // Draws only if something has changed.
  const Texture& draw();
  bool needsDrawing() const { return picture_ == nullptr; }
  // Whether the picture will change with no further action.
  bool changing() const { return !paused_ || stageStale_ || objectDrag_.moving(); }

  // Waits until the stage shows the whole of the scene.
  void finishLoading();
  bool loading() const { return loader_.busy() || objectLoader_.busy(); }
  // Whether what is loading is another scene.
  bool opening() const { return opening_.has_value(); }

  // Gives where the earlier file was kept, if it was: see SceneDocument::save.
  std::string save(const std::string& path);
  const SceneDocument& document() const { return document_; }
  // A scene file that changes on disk is read again, unless there is unsaved work. This is then
  // true, once for each change.
  bool takeConflict() { return std::exchange(conflict_, false); }
  // Reads the scene file again, in place of any unsaved work. The view and the clock stay.
  void revert();
  // Opens the scene file `copy` as unsaved work on `input`.
  void recover(const std::string& copy, const std::string& input);

  // Frees all that is on the GPU, calls `between`, which may put a new Context in place of the old,
  // and shows the scene again at `quality`. If it throws, the editor has no stage.
  void renewStage(Quality quality, const std::function<void()>& between);

  const Scene& scene() const { return scene_; }
  // With the camera where the user has put it, unless it has keyframes: what is saved, recorded and
  // exported.
  Scene keptScene() const;
  // For that scene. The stage's own may lag behind it while another file is opening.
  SceneAssets keptAssets() const;
  const std::string& input() const { return input_; }
  // Whether a lesson is shown, untouched. What is saved is then the scene from before it.
  bool inLesson() const;
  Scene workScene() const;
  bool unsaved() const { return (inLesson() ? lesson_->before : scene_) != saved_; }
  // Counts the scenes opened since the first.
  int openings() const { return openings_; }
  const History& history() const { return history_; }

  Stage& stage() { return *stage_; }
  const Stage& stage() const { return *stage_; }
  glm::ivec2 viewSize() const { return viewSize_; }
  // What is shown. It is below what was asked for while that would not fit the GPU's memory.
  Quality quality() const { return quality_; }
  Quality wantedQuality() const { return wantedQuality_; }
  CameraState cameraState() const;
  // Of the pane of a split view that holds `point`; by default, the first.
  Projection projection(glm::vec2 point = {-1000, 0}) const;
  // What the models that have been added since the last call had to say.
  std::vector<std::string> takeWarnings() { return std::exchange(warnings_, {}); }
  const Selection& selection() const { return selection_; }
  const BrushOptions& brush() const { return brush_; }
  // The cursor of a brush at that point of the view, and its twin. Waits for the GPU.
  std::vector<BrushRing> brushRings(glm::vec2 point);
  bool paused() const { return paused_; }
  bool comparing() const { return comparison_ != nullptr; }

 private:
  struct Opening {
    enum class Kind { New, Recovered, Changed, Reverted };
    std::string input;
    Kind kind = Kind::New;
  };
  struct ShownLesson {
    Scene before, shown;
    std::map<std::string, Value> replaced;  // on the user's own model: what its keys were

    // Puts back those values, but for the ones that the user has since changed.
    void takeBackFrom(Scene& edited, std::size_t object) const;
  };

  // In editor.cpp: edits, undo, and keeping the stage up to date.
  void handle(const act::Set& set);
  void handle(act::Release release);
  void handle(act::Undo undo);
  void handle(act::Redo redo);
  void moveInHistory(void (History::*move)(), void (History::*back)());
  // After a change to the scene that may need other assets.
  void markEdited();
  void updateStage(const SceneAssets* assets = nullptr);
  void flushEdits();
  bool limitGrowth(Scene& shown) const;
  void rollBack();
  void commitIfReleased();
  // Forgets the gestures that are under way.
  void dropGestures();
  // In editor_files.cpp.
  void handle(const act::Open& open);
  void readAgain(Opening::Kind kind);
  void adopt(const LoadedScene& loaded, const Opening& opening);
  void startReload();
  void takeLoaded();
  void watchFiles(double seconds);
  // In editor_view.cpp.
  void handle(act::Orbit orbit);
  void handle(act::Pan pan);
  void handle(act::Zoom zoom);
  void handle(const act::Frame& frame);
  void handle(act::FrameAll frame);
  void handle(act::Home home);
  void handle(act::Focus focus);
  void handle(act::Drag drag);
  void handle(act::Blow blow);
  void handle(act::Pause pause);
  void handle(act::Step step);
  void handle(act::Seek seek);
  void handle(act::Resize resize);
  void handle(act::UseQuality use);
  void handle(act::Compare compare);
  void handle(act::ReloadShaders reload);
  Viewpoint& heldViewpoint();
  glm::ivec2 paneSize() const;
  void fitView(bool comparing);
  void setPuff(const std::optional<Puff>& puff);
  // In editor_objects.cpp.
  void handle(const act::Choose& choose);
  void handle(act::Select select);
  void handle(const act::AddObject& add);
  void handle(act::DuplicateObject duplicate);
  void handle(const act::RenameObject& rename);
  void handle(act::RemoveObject remove);
  void handle(act::MakeSubject make);
  void handle(const act::ReplaceModel& replace);
  void handle(const act::TransformObject& transform);
  void handle(act::Cancel cancel);
  std::size_t selectedObject(std::string_view verb) const;
  void showObjects(Scene next);
  // The same, as one step of undo.
  void changeObjects(Scene next);
  void loadNextObject();
  void addLoadedObject();
  void revealNewObject(std::size_t object, std::size_t anchor);
  // In editor_groom.cpp.
  void handle(const act::AddLayer& add);
  void handle(const act::DuplicateLayer& duplicate);
  void handle(const act::RenameLayer& rename);
  void handle(act::RemoveLayer remove);
  void handle(const act::UseBrush& use);
  void handle(act::Paint paint);
  void handle(act::PickColour pick);
  void handle(act::ClearPaint clear);
  void handle(act::ClearPins clear);
  BrushContext brushContext();
  // In editor_wind.cpp.
  void handle(const act::Lesson& lesson);
  void handle(act::KeepLesson keep);
  void handle(act::EndLesson end);
  void leaveLesson();
  // What else a setting brings with it here, that it does not from --set.
  void followWindEdit(const std::string& key, std::string_view text);
  // In editor_keys.cpp.
  void handle(const act::Key& key);
  void handle(const act::Unkey& unkey);
  void handle(act::PlaceCamera place);
  void handle(const act::MoveKeys& move);
  void handle(const act::DeleteKeys& remove);

  Scene scene_;
  Scene saved_;
  History history_;
  std::string input_;
  SceneDocument document_;
  std::vector<std::string> assignments_;  // of --set, until a save puts them in the file
  CameraSettings savedCamera_;            // as the file has it
  bool conflict_ = false;
  int openings_ = 0;
  bool released_ = false;  // a gesture has ended, and waits for its assets to become a step

  Loader loader_;
  std::optional<Opening> opening_;        // what the loader is busy with, unless that is a reload
  Loader objectLoader_;                   // for an object that is being added
  std::deque<std::string> objectsToAdd_;  // those that wait for it
  // Of objects that have lately left the scene or are about to join it, so that undo reads no file.
  SceneAssets spareAssets_;
  std::vector<std::string> warnings_;
  std::string reloadFailure_;
  double untilFileCheck_ = 0;  // s

  glm::ivec2 viewSize_{640, 360};
  Quality wantedQuality_;
  Quality quality_;
  bool paused_ = false;
  Viewpoint viewpoint_;
  Selection selection_;
  BrushOptions brush_;
  Stroke stroke_;
  bool strokeSettled_ = false;  // the stroke on long hair has had its first frame
  ObjectDrag objectDrag_;
  std::optional<ShownLesson> lesson_;
  std::optional<Transform> transform_;
  std::optional<decltype(Scene::keyframes)> keyframesBeforeDrag_;

  std::unique_ptr<Stage> stage_;
  std::unique_ptr<Comparison> comparison_;
  bool stageStale_ = false;           // the stage has yet to see an edit
  const Texture* picture_ = nullptr;  // while it is up to date
};

}  // namespace pelage
