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

// The first few of `all` that hold something which `used` does not.
SceneAssets unusedAssets(SceneAssets all, const SceneAssets& used) {
  constexpr std::size_t kMost = 8;
  std::erase_if(all, [&](const ObjectAssets& each) {
    return std::ranges::any_of(used, [&](const ObjectAssets& other) {
      return each.model == other.model && each.grooms == other.grooms;
    });
  });
  all.resize(std::min(all.size(), kMost));
  return all;
}

}  // namespace

std::size_t Editor::selectedObject(std::string_view verb) const {
  if (scene_.objects.size() == 1) return kSubject;
  const std::optional<std::size_t> selected = selection_.object(scene_);
  if (!selected) fail("no object is selected. Click the one to {}.", verb);
  return *selected;
}

// The stage takes the new list in the same call as the scene does, so an index means the same
// object in both.
void Editor::showObjects(Scene next) {
  const SceneAssets before = stage_->assets();
  SceneAssets reuse = before;
  reuse.insert(reuse.end(), spareAssets_.begin(), spareAssets_.end());
  const SceneAssets assets = loadAssets(next, reuse);
  dropGestures();
  const Scene shown = stage_->scene();
  Scene earlier = std::exchange(scene_, std::move(next));
  try {
    updateStage(&assets);
  } catch (const std::exception&) {
    scene_ = std::move(earlier);
    stage_->update(shown, before);
    stageStale_ = true;
    throw;
  }
  spareAssets_ = unusedAssets(std::move(reuse), assets);
  // Objects that have changed places in the list would keep each other's clocks.
  stage_->seek(stage_->time());
}

void Editor::changeObjects(Scene next) {
  const Scene before = scene_;
  showObjects(std::move(next));
  history_.commit(before);
  history_.commit(scene_);
  released_ = false;
}

void Editor::loadNextObject() {
  if (objectLoader_.busy() || objectsToAdd_.empty()) return;
  objectLoader_.start([input = objectsToAdd_.front(), reuse = stage_->assets()] {
    const Scene scene = openObjects(input);
    return LoadedScene{scene, loadAssets(scene, reuse)};
  });
  objectsToAdd_.pop_front();
}

void Editor::addLoadedObject() {
  Loader finished = std::exchange(objectLoader_, {});
  loadNextObject();
  const LoadedScene loaded = finished.take();
  flushEdits();
  const std::size_t first = scene_.objects.size();
  const std::size_t anchor = selection_.object(scene_).value_or(kSubject);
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
  spareAssets_.insert(spareAssets_.end(), loaded.assets.begin(), loaded.assets.end());
  changeObjects(std::move(next));
  for (std::size_t object = first; object < scene_.objects.size(); ++object) {
    std::ranges::copy(stage_->assets()[object].model->warnings, std::back_inserter(warnings_));
  }
  revealNewObject(first, anchor);
}

void Editor::revealNewObject(std::size_t object, std::size_t anchor) {
  selection_ = {scene_.objects[object].name};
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
  stageStale_ = true;
}

void Editor::handle(const act::AddObject& add) {
  objectsToAdd_.push_back(add.value);
  loadNextObject();
}

void Editor::handle(act::DuplicateObject /*duplicate*/) {
  flushEdits();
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
  renameObject(next, selectedObject("rename"), rename.value);
  changeObjects(std::move(next));
  selection_.objectName = rename.value;
}

void Editor::handle(act::RemoveObject /*remove*/) {
  Scene next = scene_;
  removeObject(next, selectedObject("delete"));
  changeObjects(std::move(next));
  selection_ = {};
}

void Editor::handle(act::MakeSubject /*make*/) {
  Scene next = scene_;
  makeSubject(next, selectedObject("make the subject"));
  changeObjects(std::move(next));
}

void Editor::handle(const act::ReplaceModel& replace) {
  const std::size_t object = selectedObject("give another model");
  Scene next = scene_;
  next.objects[object].model = absolutePath(replace.value);
  try {
    changeObjects(next);
  } catch (const Error&) {
    // A new version of a model has the clips and parts that its settings name; another may not.
    forgetModelNames(next, object);
    changeObjects(std::move(next));
  }
}

void Editor::handle(const act::Choose& choose) {
  selection_ = Selection::parse(choose.value);
  stroke_.lift();
}

void Editor::handle(act::Select select) {
  flushEdits();
  const std::optional<ObjectHit> picked =
      pickObject(*stage_, projection(select.value).rayAt(select.value));
  const std::string name = picked ? scene_.objects[picked->object].name : "";
  if (name != selection_.objectName) selection_ = {name};
}

void Editor::handle(const act::TransformObject& transform) {
  if (!transform_) {
    const std::size_t object = selectedObject("move, turn or scale");
    flushEdits();
    // Or a camera that frames the subject would go with it.
    const CameraSettings& camera = stage_->settings().camera;
    if (object == kSubject && !camera.target) heldViewpoint();
    transform_.emplace(scene_, *stage_, object, projection(), transform.value.point);
  }
  const auto keyframes = scene_.keyframes;
  transform_->apply(scene_, transform.value);
  paused_ = paused_ || scene_.keyframes != keyframes;
  stageStale_ = true;
}

void Editor::handle(act::Cancel /*cancel*/) {
  if (!transform_) return;
  transform_->restore(scene_);
  transform_.reset();
  stageStale_ = true;
}

}  // namespace pelage
