#include "core/error.h"
#include "gpu/program.h"
#include "settings/scene_keys.h"
#include "settings/table.h"
#include "settings/tracks.h"
#include "ui/editor/editor.h"
#include "ui/editor/quality.h"

namespace pelage {
namespace {

bool sameObjects(const Scene& a, const Scene& b) {
  return std::ranges::equal(a.objects, b.objects, [](const SceneObject& x, const SceneObject& y) {
    return x.name == y.name && x.model == y.model;
  });
}

template <class... Kinds>
bool isOneOf(const Action& action) {
  return (std::holds_alternative<Kinds>(action) || ...);
}

}  // namespace

// What each action does. Edits only mark the stage stale, so many in a frame cost one update.
struct Editor::Handlers {
  Editor& e;

  // Those on objects, keyframes, paint and lessons have files of their own.
  void operator()(const auto& action) const { e.handle(action); }

  void operator()(const act::Open& open) const { e.open(open.input); }

  void operator()(const act::Set& set) const {
    const std::size_t equals = set.assignment.find('=');
    if (equals == std::string::npos)
      fail("{:.200}: has no value. Write key=value.", set.assignment);
    const std::string key = set.assignment.substr(0, equals);
    const auto keyframes = e.scene_.keyframes;
    assign(e.scene_, key, set.assignment.substr(equals + 1), e.stage_->time());
    e.followWindEdit(key, std::string_view(set.assignment).substr(equals + 1));
    // Or a slider's drag would leave a keyframe at every frame.
    if (e.scene_.keyframes != keyframes) e.paused_ = true;
    if (placesCamera(key)) e.viewpoint_.letGo();
    edited();
  }

  void operator()(const act::Unkey& unkey) const {
    setValue(e.scene_, unkey.key, valueAt(e.scene_, unkey.key, e.stage_->time()));
    edited();
  }

  void operator()(act::Release /*release*/) const {
    e.stroke_.lift();
    e.tug_.release();
    setPuff({});
    e.released_ = true;
    if (e.stale_) e.show();
    // Keyframes of a speed also change how far things have come by now.
    if (e.paused_ && e.scene_.keyframes != e.history_.present().keyframes) {
      (*this)(act::Seek{static_cast<float>(e.stage_->time())});
    }
    e.commitIfReleased();
  }

  void operator()(act::Undo /*undo*/) const { travel(&History::undo, &History::redo); }
  void operator()(act::Redo /*redo*/) const { travel(&History::redo, &History::undo); }

  void operator()(act::Orbit orbit) const { heldView().orbit(orbit.distance); }
  void operator()(act::Pan pan) const { heldView().pan(pan.distance, camera()); }
  void operator()(act::Zoom zoom) const { heldView().zoom(zoom.notches); }
  void operator()(const act::Frame& frame) const {
    for (std::size_t object = 0; object < e.scene_.objects.size(); ++object) {
      if (!frame.object.empty() && frame.object != e.scene_.objects[object].name) continue;
      heldView().frame(*e.stage_, e.stage_->bounds(object), paneAt({}).size);
      return;
    }
  }
  void operator()(act::Focus focus) const {
    if (e.stale_) e.show();
    const std::optional<float> depth = depthAlong(*e.stage_, camera(), rayAt(focus.point));
    if (!depth) return;
    const Setting& setting = settingNamed("camera.focus");
    // Blender's default. With no f-stop, the click would seem to do nothing.
    if (!e.stage_->settings().camera.fstop) (*this)(act::Set{"camera.fstop=2.8"});
    (*this)(act::Set{fmt::format("{}={:.5g}", setting.key,
                                 std::clamp<double>(*depth, setting.min, setting.max))});
  }
  void operator()(act::Home /*home*/) const {
    e.viewpoint_.letGo();
    e.show();
  }

  void operator()(act::Pause pause) const { e.paused_ = pause.on; }
  void operator()(act::Step /*step*/) const {
    e.paused_ = true;
    e.picture_ = nullptr;
    e.stage_->advance(Stage::kStep);
  }
  void operator()(act::Seek seek) const {
    if (e.stale_) e.show();
    e.picture_ = nullptr;
    e.stage_->seek(std::max(seek.time, 0.f));
  }

  void operator()(const act::Choose& choose) const {
    e.choice_ = Choice::parse(choose.objectAndLayer);
    e.stroke_.lift();
  }
  void operator()(const act::AddLayer& add) const {
    addLayer(e.scene_.objects[owner()], add.name);
    layersEdited(add.name);
  }
  void operator()(const act::DuplicateLayer& duplicate) const {
    duplicateLayer(e.scene_, owner(), e.choice_.layer(e.scene_), duplicate.name);
    layersEdited(duplicate.name);
  }
  void operator()(const act::RenameLayer& rename) const {
    renameLayer(e.scene_, owner(), e.choice_.layer(e.scene_), rename.name);
    layersEdited(rename.name);
  }
  void operator()(act::RemoveLayer /*remove*/) const {
    removeLayer(e.scene_, owner(), e.choice_.layer(e.scene_));
    layersEdited(kCoatName);
  }

  void operator()(act::Drag drag) const {
    heldView();  // or a camera that frames the subject would go with it
    e.tug_.pull(*e.stage_, camera(), rayAt(drag.point));
  }
  void operator()(act::Blow blow) const {
    constexpr float kSpread = 2;  // a jet is felt beyond the brush's ring
    setPuff(puffAlong(*e.stage_, camera(), rayAt(blow.point), kSpread * e.brush_.radius));
  }

  void operator()(act::Resize resize) const {
    e.viewSize_ = resize.size;
    e.picture_ = nullptr;
    e.fitView(resize.size, e.comparing());
  }
  void operator()(act::UseQuality use) const {
    e.wantedQuality_ = use.quality;
    e.stale_ = true;
    e.fitView(e.viewSize_, e.comparing());
  }
  void operator()(act::Compare compare) const {
    if (compare.on == e.comparing()) return;
    e.fitView(e.viewSize_, compare.on);
    e.picture_ = nullptr;
    const float detail = detailFor(e.quality_, e.stage_->scene());
    e.comparison_ = compare.on ? std::make_unique<Comparison>(*e.stage_, detail) : nullptr;
  }
  void operator()(act::ReloadShaders /*reload*/) const {
    reloadPrograms();
    e.picture_ = nullptr;
  }

  void edited() const {
    e.stale_ = true;
    e.startReload();
  }

  std::size_t owner() const { return e.choice_.owner(e.scene_); }

  void layersEdited(std::string_view chosen) const {
    e.choice_.layerName = chosen;
    edited();
  }

  void travel(void (History::*move)(), void (History::*back)()) const {
    e.history_.commit(e.scene_);
    e.released_ = false;
    (e.history_.*move)();
    if (sameObjects(e.scene_, e.history_.present())) {
      e.scene_ = e.history_.present();
      return edited();
    }
    try {
      e.showObjects(e.history_.present());
    } catch (const std::exception&) {
      (e.history_.*back)();
      throw;
    }
  }

  void setPuff(const std::optional<Puff>& puff) const {
    e.comparison_ ? e.comparison_->setPuff(puff) : e.stage_->setPuff(puff);
  }

  Viewpoint& heldView() const {
    e.viewpoint_.hold(*e.stage_, paneAt({}).size);
    e.stale_ = true;
    return e.viewpoint_;
  }

  Comparison::Pane paneAt(glm::vec2 pixel) const {
    if (!e.comparison_) return {{0, 0}, e.viewSize_};
    return e.comparison_->paneAt(pixel, e.viewSize_);
  }

  Camera camera() const { return e.stage_->camera(paneAt({}).size); }

  Ray rayAt(glm::vec2 point) const {
    const glm::vec2 size(e.viewSize_);
    const glm::vec2 pixel = 0.5f * size + point * size.y;
    const Comparison::Pane pane = paneAt(pixel);
    return camera().rayThrough(pixel - glm::vec2(pane.origin), pane.size);
  }
};

void Editor::apply(const Action& action) {
  // These two gestures work from a copy of what they change, which any other edit would outdate.
  if (!isOneOf<act::Resize, act::UseQuality, act::Pause, act::Seek, act::Cancel>(action)) {
    if (!isOneOf<act::TransformObject>(action)) transform_.reset();
    if (!isOneOf<act::MoveKeys>(action)) keyframesBeforeDrag_.reset();
  }
  std::visit(Handlers{*this}, action);
}

}  // namespace pelage
