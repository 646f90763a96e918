#pragma once

#include <fstream>
#include <optional>

#include "output/export_job.h"
#include "output/render_job.h"
#include "ui/editor/editor.h"
#include "ui/editor/quality.h"
#include "ui/session/notices.h"
#include "ui/session/output_task.h"
#include "ui/session/preferences.h"
#include "ui/session/prompts.h"
#include "ui/session/recovery.h"

namespace pelage {

struct GroomWarning;

// What the window adds to an Editor: files, questions, messages and recordings. Panels read
// the editor and call this. Once it is made, nothing here throws: a failure becomes a notice.
class Session {
 public:
  // Every action is written to the file `actionLog`, unless that is empty.
  Session(const LoadedScene& first, const std::string& input, const std::string& actionLog = {});

  const Editor& editor() const { return editor_; }
  // The scene as it was opened, less its paint.
  const Scene& opened() const { return opened_; }
  StageCounts counts() { return editor_.stage().counts(); }

  std::vector<BrushRing> brushRings(glm::vec2 point);

  void act(const Action& action);
  void set(const std::string& key, const Value& value);
  // A file, a built-in one's name, or nothing. It takes the sun's place, and gives it back.
  void useEnvironment(const std::string& environment);
  // Call when the user is holding nothing: edits since the last call become one step of undo.
  void release();

  // One frame. The picture is null if `visible` is false, or drawing has failed.
  const Texture* advance(double seconds, bool visible = true);

  // These ask first where work or a file would be lost.
  void open(const std::string& input);
  void chooseAndOpen();
  // At least one. A model is added or opened, as the user says; so is a groom. Anything else goes
  // to open().
  void drop(const std::vector<std::string>& paths);
  void chooseAndAdd();
  void chooseAndReplaceModel();
  void save(const std::function<void()>& then = {});
  void saveAs(const std::function<void()>& then = {});
  void quit();
  void render(const RenderRequest& request);
  // Or the selected object, if there is one.
  void exportSubject(const ExportRequest& request);
  void startTake(const std::string& path, double fps);

  void finishTake();
  void cancelRecording();
  // Saves the view in `folder`, under a name not yet in use.
  void screenshot();
  // None is automatic.
  void chooseQuality(std::optional<Quality> quality);

  // After a GPU reset: stops any recording, calls `renewContext`, and shows the same work at a
  // lower quality. If either fails this throws, and unsaved work waits for the next start.
  void surviveReset(const std::function<void()>& renewContext);

  bool finished() const { return finished_; }
  const OutputTask& output() const { return output_; }
  const Preferences& preferences() const { return preferences_; }
  // "fox", for "models/fox.glb".
  std::string name() const;

  Notices notices;
  std::optional<Question> question;
  std::optional<FileRequest> fileRequest;
  std::string folder;  // where the user last was

 private:
  void onSceneOpened();
  void remember(const std::string& path);
  void offerLostWork();
  void adaptQuality();
  void reportFittedQuality();
  void saveTo(const std::string& path, const std::function<void()>& then);
  void askAboutChange();
  void askToSave(const std::function<void()>& then);
  void askToReplace(const std::vector<std::string>& paths, const std::function<void()>& then);
  // The same for a job. Given the first frames of a sequence, it also offers to write the rest.
  using StartFrames = std::function<void(std::optional<FrameRange>)>;
  void askToReplaceFrames(const std::string& path, const std::vector<std::string>& files,
                          const StartFrames& start);
  std::function<void()> startOnceLoaded(const std::function<void()>& start);
  // What is kept, with the selected object as its subject.
  Scene sceneToExport() const;
  void announce(const std::string& path);
  // And not only a built-in scene, untouched.
  bool hasUsersWork() const;
  void dropGroom(const std::string& path);
  // Says once what is amiss with each file of curves, and offers the settings that mend it.
  void reportGrooms();
  void offerRemedy(const GroomWarning& warning, const SceneObject& object, std::size_t layer);

  Preferences preferences_;
  Editor editor_;
  Scene opened_;
  std::vector<std::string> groomWarnings_;  // that have been reported, and still stand
  int openings_ = 0;
  bool editing_ = false;  // a gesture is under way
  bool finished_ = false;
  AutoQuality autoQuality_;
  std::optional<Quality> fittedQuality_;  // as last reported, while memory limits it
  OutputTask output_;
  Recovery recovery_;
  std::optional<LostWork> recovering_;
  std::ofstream actionLog_;
  double clock_ = 0;  // s
};

}  // namespace pelage
