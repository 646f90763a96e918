#include "stage/world.h"

#include "core/error.h"
#include "fur/hair_solver.h"
#include "gpu/profiler.h"
#include "render/views.h"
#include "settings/table.h"
#include "stage/clock_steps.h"
#include "stage/framing.h"
#include "stage/grooms.h"

namespace pelage {
namespace {

bool disturbs(const SceneObject& was, const LayeredSettings& before, const SceneObject& is,
              const LayeredSettings& now) {
  if (restShapeDiffers(before.object, now.object)) return true;
  for (std::size_t layer = 0; layer < layerCount(is); ++layer) {
    const std::optional<std::size_t> old = findLayer(was, layerName(is, layer));
    if (!old) continue;  // a new one is settled anyway
    if (restShapeDiffers(before.layers[*old], now.layers[layer])) return true;
    if (paintOf(was, *old) != paintOf(is, layer)) return true;
  }
  return false;
}

}  // namespace

void World::edit(const Scene& scene, SceneAssets assets, float detail, double time) {
  if (scene.objects.empty()) {
    fail("the scene has no object. Add an [object.NAME] table whose `file` names a model.");
  }
  assert(assetsFit(assets, scene));
  separatePaint(assets, scene);
  std::vector<Actor::Edit> edits;
  const Actor fresh;
  for (std::size_t i = 0; i < assets.size(); ++i) {
    LayeredSettings own = layeredSettings(scene, i);
    applyKeyframes(scene, i, time, own);
    edits.push_back(
        (i < actors_.size() ? actors_[i] : fresh).prepare(std::move(own), assets[i], gpu_, detail));
  }

  Settings settings = scene.settings;
  applyKeyframes(scene, time, settings);
  const bool weather = restShapeDiffers(settings, settings_);
  actors_.resize(edits.size());
  disturbed_.resize(edits.size());
  for (std::size_t i = 0; i < actors_.size() && i < scene_.objects.size(); ++i) {
    disturbed_[i] =
        disturbed_[i] || weather ||
        disturbs(scene_.objects[i], actors_[i].allSettings(), scene.objects[i], edits[i].settings);
  }
  scene_ = scene;
  assets_ = std::move(assets);
  settings_ = std::move(settings);
  context_.detail = detail;
  context_.hasGround = settings_.ground.kind != GroundKind::None;
  context_.wind.step(settings_.wind, 0);
  applyPaint();
  for (std::size_t i = 0; i < actors_.size(); ++i) {
    actors_[i].commit(std::move(edits[i]), context_, time);
  }
  trimRoots();
  wakeFur(time);
  advanceMeadow(time, 0);
  settlePending();
  gpu_.forgetUnused();
}

void World::applyPaint() {
  for (std::size_t i = 0; i < assets_.size(); ++i) {
    actors_[i].setPins(scene_.objects[i].paint);
    for (std::size_t layer = 0; layer < assets_[i].grooms.size(); ++layer) {
      const std::shared_ptr<Groom>& groom = assets_[i].grooms[layer];
      if (groom != nullptr) gpu_.roots(groom)->setPaint(paintOf(scene_.objects[i], layer));
    }
  }
}

void World::trimRoots() {
  std::map<RootStore*, std::uint32_t> needed;
  for (const Actor& actor : actors_) {
    for (const FurLayer* layer : actor.pelt().grown()) {
      std::uint32_t& most = needed[layer->roots().get()];
      most = glm::max(most, layer->strands());
    }
  }
  for (const auto& [roots, strands] : needed) roots->trim(strands);
}

void World::settleEdits() {
  if (std::ranges::count(disturbed_, true) == 0) return;
  for (std::size_t i = 0; i < actors_.size(); ++i) {
    if (disturbed_[i]) actors_[i].restart(context_);
    disturbed_[i] = false;
  }
  deformAndCollide();
  for (std::size_t i = 0; i < actors_.size(); ++i) {
    if (!colliders_.obstaclesChanged(i)) continue;
    for (FurLayer* layer : actors_[i].pelt().grown()) layer->unsettleAll();
  }
  settlePending();
}

void World::relaxHair() {
  for (std::size_t i = 0; i < actors_.size(); ++i) {
    for (FurLayer* layer : actors_[i].pelt().grown()) {
      if (!disturbed_[i] || layer->hair() == nullptr) continue;
      pelage::relaxHair({*layer, actors_[i].mesh().buffers(), colliders_.of(i)}, context_.wind);
    }
  }
}

void World::seek(double time) {
  std::vector<ObjectSettings> keyed;
  context_.wind.reset(settings_.wind, 0);
  if (meadow_) meadow_->reset(settings_, 0);
  for (Actor& actor : actors_) actor.resetClocks(keyed.emplace_back(actor.settings()));
  for (const ClockStep& next : clockSteps(scene_, time, context_.stepSeconds)) {
    applyKeyframes(scene_, next.keyedAt, settings_);
    context_.wind.step(settings_.wind, next.seconds);
    if (meadow_) meadow_->advanceClock(settings_, next.seconds);
    for (std::size_t i = 0; i < actors_.size(); ++i) {
      applyKeyframes(scene_, i, next.keyedAt, keyed[i]);
      actors_[i].advanceClocks(keyed[i], next.seconds);
    }
  }
  keyframe(time);
  context_.wind.step(settings_.wind, 0);
  for (Actor& actor : actors_) actor.restart(context_);
  disturbed_.assign(actors_.size(), false);
  wakeFur(time);
  advanceMeadow(time, 0);
  settlePending();
}

void World::step(double time) {
  keyframe(time);
  context_.wind.step(settings_.wind, context_.stepSeconds);
  for (Actor& actor : actors_) actor.advance(context_);
  disturbed_.assign(actors_.size(), false);
  wakeFur(time, true);
  deformAndCollide();
  stepFur(solverJobs(), context_.wind, static_cast<float>(context_.stepSeconds));
  advanceMeadow(time, context_.stepSeconds);
}

void World::interpolate(double time, double lagSeconds) {
  applyKeyframes(scene_, time, settings_);
  const Pass pass("capture");
  for (Actor& actor : actors_) actor.uploadPose(context_.wind, lagSeconds);
  const Overlap overlap;
  for (Actor& actor : actors_) actor.interpolate(context_.wind, lagSeconds);
}

void World::keyframe(double time) {
  if (scene_.keyframes.empty()) return;
  applyKeyframes(scene_, time, settings_);
  const bool hasGround = settings_.ground.kind != GroundKind::None;
  const bool groundChanged = std::exchange(context_.hasGround, hasGround) != hasGround;
  for (std::size_t i = 0; i < actors_.size(); ++i) {
    LayeredSettings keyed = actors_[i].allSettings();
    applyKeyframes(scene_, i, time, keyed);
    if (groundChanged || keyed != actors_[i].allSettings()) {
      actors_[i].setSettings(std::move(keyed), context_);
    }
  }
}

void World::advanceMeadow(double time, double seconds) {
  if (settings_.ground.kind != GroundKind::Meadow) return meadow_.reset();
  if (!meadow_) meadow_.emplace(settings_, time - seconds);
  meadow_->step(settings_, context_.detail, seconds);
  std::vector<Actor*> travellers;
  for (Actor& actor : actors_) {
    if (actor.travels()) travellers.push_back(&actor);
  }
  deform(travellers);
  for (const Actor* actor : travellers) meadow_->trample(actor->mesh().buffers());
}

void World::wakeFur(double time, bool stepped) {
  std::optional<glsl::View> view;
  if (pictureSize_.x > 0 && strandsMaySleep(settings_)) {
    view = cameraView(Framing{*this, time}.camera(pictureSize_), pictureSize_, {0, 0}, time);
  }
  for (std::size_t i = 0; i < actors_.size(); ++i) {
    const auto touching = [&] {
      return std::ranges::count_if(actors_[i].pelt().grown(), &FurLayer::needsFields);
    };
    const auto before = touching();
    actors_[i].wakeFur(view, stepped);
    if (touching() != before) disturbed_[i] = true;
  }
}

void World::deform(std::span<Actor* const> actors) {
  for (Actor* actor : actors) actor->prepareToDeform(context_);
  const Pass pass("capture");
  {
    const Overlap overlap;
    for (Actor* actor : actors) actor->interpolate(context_.wind, 0);
  }
  const Overlap overlap;
  for (Actor* actor : actors) actor->trackMotion(context_);
}

void World::deformAndCollide() {
  for (Actor& actor : actors_) actor.pose(context_.wind, 0);
  colliders_.findContacts(actors_);
  std::vector<Actor*> needed;
  for (std::size_t i = 0; i < actors_.size(); ++i) {
    if (actors_[i].furred() || colliders_.isObstacle(i)) needed.push_back(&actors_[i]);
  }
  deform(needed);
  colliders_.build(actors_, gpu_, context_.detail);
}

std::vector<SolverJob> World::solverJobs() const {
  std::vector<SolverJob> jobs;
  for (std::size_t i = 0; i < actors_.size(); ++i) {
    for (FurLayer* layer : actors_[i].pelt().grown()) {
      jobs.push_back({*layer, actors_[i].mesh().buffers(), colliders_.of(i),
                      actors_[i].moving() || colliders_.obstaclesChanged(i)});
    }
  }
  return jobs;
}

void World::settlePending() {
  const auto pending = [](const Actor& actor) {
    return std::ranges::any_of(actor.pelt().grown(), &FurLayer::needsSettling);
  };
  if (std::ranges::none_of(actors_, pending)) return;
  deformAndCollide();
  settleFur(solverJobs(), context_.wind, static_cast<float>(context_.stepSeconds));
}

}  // namespace pelage
