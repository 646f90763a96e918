// The parts of Editor that change the list of objects, and select and place one.
#include "core/error.h"
#include "settings/objects.h"
#include "settings/scene_paths.h"
#include "ui/editor/editor.h"

namespace pelage {
namespace {

// An object this many times the size of another, such as a sea, is its surroundings.
constexpr float kSurroundsPast = 20;

// The nearest place to the right or left of `anchor` where something of `size` has the ground to
// itself.
glm::vec3 freePlaceBeside(const Stage& stage, const Bounds& anchor, glm::vec3 size,
                          const Projection& view) {
  constexpr int kMostSteps = 400;
  const glm::vec3 right = view.worldFromView()[0];
  const float longest = std::max({size.x, size.y, size.z});
  const float stride = 0.125f * std::max(size.x, size.z);
  const glm::vec3 start(anchor.centre().x, 0, anchor.centre().z);
  const glm::vec3 reach(0.5f * size.x, size.y, 0.5f * size.z);
  for (int step = 0; step < kMostSteps; ++step) {
    for (const float side : {1.f, -1.f}) {
      const glm::vec3 place = start + side * static_cast<float>(step) * stride * right;
      bool free = true;
      for (std::size_t object = 0; object < stage.assets().size() && free; ++object) {
        const Bounds other = stage.bounds(object);
        free = other.longestSide() > kSurroundsPast * longest ||
               other.overlap({place - reach, place + reach}).empty();
      }
      if (free) return glm::round(100.f * place) / 100.f + 0.f;
    }
  }
  return start;
}

}  // namespace

std::size_t Editor::selectedObject(std::string_view deed) const {
  if (scene_.objects.size() == 1) return kSubject;
  const std::optional<std::size_t> selected = choice_.object(scene_);
  if (!selected) fail("no object is selected. Click the one to {}.", deed);
  return *selected;
}

Projection Editor::projection(glm::vec2 point) const {
  const glm::vec2 size(viewSize_);
  if (!comparison_) return {stage_->camera(viewSize_)};
  const Comparison::Pane pane = comparison_->paneAt(0.5f * size + point * size.y, viewSize_);
  return {stage_->camera(paneSize()),
          (glm::vec2(pane.origin) + 0.5f * (glm::vec2(pane.size) - size)) / size.y};
}

glm::ivec2 Editor::paneSize() const {
  return comparison_ ? comparison_->paneAt({}, viewSize_).size : viewSize_;
}

// The stage takes the new list in the same call as the scene does, so an index means the same
// object in both.
void Editor::showObjects(Scene next, const SceneAssets& spare) {
  const SceneAssets before = stage_->assets();
  SceneAssets reuse = before;
  reuse.insert(reuse.end(), spare.begin(), spare.end());
  const SceneAssets assets = loadAssets(next, reuse);
  transform_.reset();
  keyframesBeforeDrag_.reset();
  stroke_.lift();
  tug_ = {};
  const Scene shown = stage_->scene();
  Scene earlier = std::exchange(scene_, std::move(next));
  try {
    show(&assets);
  } catch (const std::exception&) {
    scene_ = std::move(earlier);
    stage_->update(shown, before);
    stale_ = true;
    throw;
  }
  // Objects that have changed places in the list would keep each other's clocks.
  stage_->seek(stage_->time());
}

void Editor::changeObjects(Scene next, const SceneAssets& spare) {
  const Scene before = scene_;
  showObjects(std::move(next), spare);
  history_.commit(before);
  history_.commit(scene_);
  released_ = false;
}

void Editor::loadNextArrival() {
  if (arrivalLoader_.busy() || arrivals_.empty()) return;
  arrivalLoader_.start([input = arrivals_.front(), reuse = stage_->assets()] {
    const Scene scene = openObjects(input);
    return LoadedScene{scene, loadAssets(scene, reuse)};
  });
  arrivals_.pop_front();
}

void Editor::takeArrival() {
  Loader finished = std::exchange(arrivalLoader_, {});
  loadNextArrival();
  const LoadedScene loaded = finished.take();
  if (stale_) show();
  const std::size_t first = scene_.objects.size();
  const std::size_t anchor = choice_.object(scene_).value_or(kSubject);
  Scene next = scene_;
  // A model that was opened alone has had no need of its own name.
  const bool renames = first == 1 && next.objects[kSubject].model == input_ &&
                       next.objects[kSubject].name == "subject";
  if (renames) renameObject(next, kSubject, objectNameFor(input_));
  appendObjects(next, loaded.scene);
  // Several come from a scene, which has arranged them.
  if (loaded.scene.objects.size() == 1) {
    const ModelSettings model = objectSettings(next, first).model;
    // What hangs in the air, as a flag does, goes above the selected object, such as a pole.
    const glm::vec3 place =
        model.position.y > model.size
            ? objectSettings(next, anchor).model.position * glm::vec3(1, 0, 1)
            : freePlaceBeside(*stage_, stage_->bounds(anchor), glm::vec3(model.size), projection());
    const bool surrounds = model.size > kSurroundsPast * stage_->bounds(anchor).longestSide();
    if (!surrounds) shiftObject(next, first, place - model.position * glm::vec3(1, 0, 1));
  }
  changeObjects(std::move(next), loaded.assets);
  for (std::size_t object = first; object < scene_.objects.size(); ++object) {
    std::ranges::copy(stage_->assets()[object].model->warnings, std::back_inserter(warnings_));
  }
  revealNewObject(first, anchor);
}

void Editor::revealNewObject(std::size_t object, std::size_t anchor) {
  choice_ = {scene_.objects[object].name};
  Bounds both = stage_->bounds(anchor);
  const Bounds own = stage_->bounds(object);
  if (own.longestSide() > kSurroundsPast * both.longestSide()) return;
  const Projection view = projection();
  const glm::vec2 edge = 0.5f * glm::vec2(paneSize()) / static_cast<float>(paneSize().y);
  bool inView = true;
  for (int corner = 0; corner < 8; ++corner) {
    const std::optional<glm::vec2> point = view.pointOf(own.corner(corner));
    inView = inView && point && glm::all(glm::lessThan(glm::abs(*point - view.centre), edge));
  }
  if (inView) return;
  both.add(own);
  viewpoint_.frame(*stage_, both, paneSize());
  stale_ = true;
}

void Editor::handle(const act::AddObject& add) {
  arrivals_.push_back(add.input);
  loadNextArrival();
}

void Editor::handle(act::DuplicateObject /*duplicate*/) {
  if (stale_) show();
  const std::size_t object = selectedObject("duplicate");
  const Bounds box = stage_->bounds(object);
  Scene next = scene_;
  duplicateObject(next, object);
  const glm::vec3 place = freePlaceBeside(*stage_, box, box.size(), projection());
  const glm::vec3 offset = (place - box.centre()) * glm::vec3(1, 0, 1);
  shiftObject(next, scene_.objects.size(), glm::round(100.f * offset) / 100.f);
  changeObjects(std::move(next));
  revealNewObject(scene_.objects.size() - 1, object);
}

void Editor::handle(const act::RenameObject& rename) {
  Scene next = scene_;
  renameObject(next, selectedObject("rename"), rename.name);
  changeObjects(std::move(next));
  choice_.objectName = rename.name;
}

void Editor::handle(act::RemoveObject /*remove*/) {
  Scene next = scene_;
  removeObject(next, selectedObject("delete"));
  changeObjects(std::move(next));
  choice_ = {};
}

void Editor::handle(act::MakeSubject /*make*/) {
  Scene next = scene_;
  makeSubject(next, selectedObject("make the subject"));
  changeObjects(std::move(next));
}

void Editor::handle(const act::ReplaceModel& replace) {
  const std::size_t object = selectedObject("give another model");
  Scene next = scene_;
  next.objects[object].model = absolutePath(replace.path);
  try {
    changeObjects(next);
  } catch (const Error&) {
    // A new version of a model has the clips and parts that its settings name; another may not.
    forgetModelNames(next, object);
    changeObjects(std::move(next));
  }
}

void Editor::handle(act::Select select) {
  if (stale_) show();
  const std::optional<Touch> touch =
      touchAlong(*stage_, projection(select.point).rayAt(select.point));
  const std::string name = touch ? scene_.objects[touch->object].name : "";
  if (name != choice_.objectName) choice_ = {name};
}

void Editor::handle(const act::TransformObject& transform) {
  if (!transform_) {
    const std::size_t object = selectedObject("move, turn or scale");
    if (stale_) show();
    // Or a camera that frames the subject would go with it.
    const CameraSettings& camera = stage_->settings().camera;
    if (object == kSubject && !camera.target) viewpoint_.hold(*stage_, paneSize());
    transform_.emplace(scene_, *stage_, object, projection(), transform.grip.point);
  }
  const auto keyframes = scene_.keyframes;
  transform_->apply(scene_, transform.grip);
  paused_ = paused_ || scene_.keyframes != keyframes;
  stale_ = true;
}

void Editor::handle(act::Cancel /*cancel*/) {
  if (!transform_) return;
  transform_->restore(scene_);
  transform_.reset();
  stale_ = true;
}

void Editor::handle(act::FrameAll /*frame*/) {
  if (stale_) show();
  Bounds all;
  for (std::size_t object = 0; object < scene_.objects.size(); ++object) {
    if (objectSettings(scene_, object).model.visible) all.add(stage_->bounds(object));
  }
  if (all.empty()) return;
  viewpoint_.frame(*stage_, all, paneSize());
  stale_ = true;
}

}  // namespace pelage
