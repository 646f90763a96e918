// The parts of Editor that fit the wind to a model, and show the lessons.
#include "core/error.h"
#include "settings/lessons.h"
#include "settings/sway_presets.h"
#include "ui/editor/editor.h"

namespace pelage {
namespace {

void takeFurOff(Scene& scene, std::size_t object) {
  const SceneObject& owner = scene.objects[object];
  setValue(scene, objectKey(owner, settingNamed("fur.count")), 0);
  for (std::size_t layer = 1; layer < layerCount(owner); ++layer) {
    setValue(scene, layerKey(owner, layer, settingNamed("fur.visible")), false);
  }
}

const LessonView& viewOf(const LessonChoice& choice) {
  const Lessons& all = lessons();
  const std::size_t count =
      choice.kind == LessonKind::Step ? all.steps.size() : all.mistakes.size();
  if (choice.number < 1 || choice.number > count) fail("there are {} such lessons", count);
  if (choice.kind == LessonKind::Step) return all.steps[choice.number - 1].view;
  const Mistake& mistake = all.mistakes[choice.number - 1];
  return choice.kind == LessonKind::Mistake ? mistake.made : mistake.cured;
}

void setIfOther(Scene& scene, const std::map<std::string, Value>& values) {
  for (const auto& [key, value] : values) {
    if (valueOf(scene, key) != value) setValue(scene, key, value);
  }
}

}  // namespace

void Editor::followWindEdit(const std::string& key, std::string_view text) {
  const SceneKey resolved = resolveKey(scene_, key);
  const Setting& setting = *resolved.setting;
  for (std::size_t object = 0; object < scene_.objects.size(); ++object) {
    if (setting.key == kSwayPresetKey && setting.parse(text) != setting.defaultValue &&
        (resolved.object ? resolved.object == object : reaches(scene_, setting, object))) {
      takeFurOff(scene_, object);
    }
  }
  if (setting.key != "wind.strength") return;
  bool coupled = false;
  for (const std::size_t object : swayingWithoutWind(scene_)) {
    if (!objectSettings(scene_, object).sway.refine) continue;
    setValue(scene_, objectKey(scene_.objects[object], settingNamed("sway.wind")), 1.f);
    coupled = true;
  }
  if (coupled) warnings_.emplace_back("The sway now follows the wind's strength: sway.wind is 1.");
}

bool Editor::inLesson() const {
  return lesson_ && scene_ == lesson_->shown;
}

Scene Editor::workScene() const {
  if (!inLesson()) return keptScene();
  Scene work = lesson_->before;
  if (cameraState() == CameraState::Moved) viewpoint_.writeInto(work);
  return work;
}

// However many lessons have been shown in a row, they are one step of undo.
void Editor::leaveLesson() {
  if (!inLesson()) return;
  if (history_.present() == scene_ && scene_ != lesson_->before) history_.undo();
  scene_ = std::move(lesson_->before);
  lesson_.reset();
  stageStale_ = true;
}

void Editor::handle(const act::Lesson& lesson) {
  const LessonView& view = viewOf(lesson.value);
  const CameraSettings camera = scene_.settings.camera;
  Scene next = inLesson() ? lesson_->before : scene_;
  std::map<std::string, Value> replaced;
  if (!lesson.value.onOwnModel()) {
    setIfOther(next, view.values);
  } else {
    const Setting& preset = settingNamed(kSwayPresetKey);
    const std::size_t object = selection_.swaying(next);
    if (lesson_ && !inLesson()) lesson_->takeBackFrom(next, object);
    if (objectSettings(next, object).sway.amplitude == 0) {
      setValue(next, objectKey(next.objects[object], preset),
               preset.choices.at(static_cast<std::size_t>(lesson.value.preset)));
      takeFurOff(next, object);
    }
    const std::map<std::string, Value> values = lessonOnObject(view, next, object);
    for (const auto& [key, value] : values) replaced[key] = valueOf(next, key);
    setIfOther(next, values);
  }
  leaveLesson();
  history_.commit(scene_);
  lesson_ = {scene_, next, std::move(replaced)};
  scene_ = std::move(next);
  if (!lesson.value.onOwnModel())
    selection_ = {view.object ? scene_.objects[*view.object].name : ""};
  if (scene_.settings.camera != camera) viewpoint_.release();
  markEdited();
}

void Editor::ShownLesson::takeBackFrom(Scene& edited, std::size_t object) const {
  const bool follows =
      edited != before && edited.objects.size() == shown.objects.size() &&
      edited.objects[object].name == shown.objects[object].name &&
      objectSettings(edited, object).sway.fit == objectSettings(shown, object).sway.fit;
  if (!follows) return;
  for (const auto& [key, value] : replaced) {
    if (valueOf(edited, key) == valueOf(shown, key)) setValue(edited, key, value);
  }
}

void Editor::handle(act::EndLesson /*end*/) {
  leaveLesson();
  lesson_.reset();
  startReload();
}

void Editor::handle(act::KeepLesson /*keep*/) {
  lesson_.reset();
}

}  // namespace pelage
