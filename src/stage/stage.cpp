#include "stage/stage.h"

#include <glm/gtc/matrix_transform.hpp>

#include "body/picker.h"
#include "core/error.h"
#include "gpu/commands.h"
#include "gpu/profiler.h"
#include "stage/painter.h"

namespace pelage {

struct Stage::State {
  Scene scene;
  SceneAssets assets;
  Settings settings;  // with keyframes applied
  Surroundings around;
  std::vector<Actor> actors;
  std::optional<Meadow> meadow;
  Painter painter;
  Picker picker;

  double origin = 0;       // s: the time of the last seek
  double elapsed = 0;      // s since then
  std::int64_t steps = 0;  // since then; the last is at or just after the present
  bool advanced = false;   // since the last picture

  double stepTime() const { return origin + static_cast<double>(steps) * around.step; }

  // Rounded, so that a moment is the same however the time up to it was divided.
  double lag() const {
    constexpr double kParts = 65536;
    const double share = static_cast<double>(steps) - elapsed / around.step;
    return glm::max(std::round(share * kParts), 0.0) / kParts * around.step;
  }
  double time() const { return stepTime() - lag(); }

  void keyframe() {
    applyKeyframes(scene, stepTime(), settings);
    for (std::size_t i = 0; i < actors.size(); ++i) {
      applyKeyframes(scene, i, stepTime(), actors[i].settings());
    }
  }

  void solveFur() const {
    if (std::ranges::none_of(actors, &Actor::solving)) return;
    const Pass pass("fur solve");
    const Overlap overlap;
    for (const Actor& actor : actors) actor.solve(around);
  }

  const Actor& shown(std::size_t object) {
    actors.at(object).show(around, lag(), !advanced);
    return actors[object];
  }

  // After the actors have moved on by `seconds`.
  void stepMeadow(double seconds) {
    if (settings.ground.kind != GroundKind::Meadow) return meadow.reset();
    if (!meadow) meadow.emplace(settings, stepTime() - seconds);
    meadow->step(settings, around.detail, seconds);
    for (Actor& actor : actors) {
      if (!actor.travels()) continue;
      actor.show(around, 0, false);
      meadow->trample(actor.body());
    }
  }

  void edit(const Scene& next, const SceneAssets& nextAssets, float detail) {
    if (next.objects.empty()) {
      fail("the scene has no object. Add an [object.NAME] table whose `file` names a model.");
    }
    assert(next.objects.size() == nextAssets.size());
    Surroundings nextAround = around;
    nextAround.detail = detail;
    nextAround.hasGround = next.settings.ground.kind != GroundKind::None;
    std::vector<Actor::Edit> edits;
    for (std::size_t i = 0; i < next.objects.size(); ++i) {
      ObjectSettings own = objectSettings(next, i);
      applyKeyframes(next, i, stepTime(), own);
      Actor fresh;
      edits.push_back((i < actors.size() ? actors[i] : fresh)
                          .prepare(own, nextAssets[i], next.objects[i].paint, nextAround));
    }

    scene = next;
    assets = nextAssets;
    settings = scene.settings;
    applyKeyframes(scene, stepTime(), settings);
    around = nextAround;
    around.wind.step(settings.wind, 0);
    actors.resize(edits.size());
    for (std::size_t i = 0; i < actors.size(); ++i) {
      actors[i].take(std::move(edits[i]), scene.objects[i].paint, around, stepTime());
    }
    stepMeadow(0);
  }
};

Stage::Stage(const Scene& scene, const SceneAssets& assets, float detail, double step)
    : state_(std::make_unique<State>()) {
  state_->around.step = step;
  state_->around.wind.reset(scene.settings.wind, 0);
  state_->edit(scene, assets, detail);
}

Stage::~Stage() = default;

void Stage::update(const Scene& scene) {
  // An edit that adds or removes objects waits for their assets.
  if (scene.objects.size() == state_->assets.size()) update(scene, state_->assets);
}

void Stage::update(const Scene& scene, const SceneAssets& assets) {
  state_->edit(scene, assets, state_->around.detail);
}

void Stage::setDetail(float share) {
  if (share != state_->around.detail) state_->edit(state_->scene, state_->assets, share);
}

const Scene& Stage::scene() const {
  return state_->scene;
}

const SceneAssets& Stage::assets() const {
  return state_->assets;
}

void Stage::advance(double seconds) {
  State& s = *state_;
  s.elapsed += seconds;
  s.advanced = s.advanced || seconds > 0;
  constexpr double kRounding = 1e-6;  // of a step
  while (static_cast<double>(s.steps) < s.elapsed / s.around.step - kRounding) {
    ++s.steps;
    s.keyframe();
    s.around.wind.step(s.settings.wind, s.around.step);
    for (Actor& actor : s.actors) actor.step(s.around);
    s.solveFur();
    s.stepMeadow(s.around.step);
  }
}

void Stage::seek(double time) {
  State& s = *state_;
  s.origin = time;
  s.elapsed = 0;
  s.steps = 0;
  s.keyframe();
  s.around.wind.reset(s.settings.wind, time);
  for (Actor& actor : s.actors) actor.reset(s.around, time);
  if (s.meadow) s.meadow->reset(s.settings, time);
  s.stepMeadow(0);
}

double Stage::time() const {
  return state_->time();
}

const Texture& Stage::draw(glm::ivec2 size) {
  expose(size, {0, 0});
  return develop();
}

void Stage::expose(glm::ivec2 size, glm::vec2 jitter) {
  State& s = *state_;
  applyKeyframes(s.scene, s.time(), s.settings);
  for (std::size_t i = 0; i < s.actors.size(); ++i) s.shown(i);
  Meadow* meadow = s.meadow ? &*s.meadow : nullptr;
  s.painter.expose({s.settings, s.actors, s.around, s.time(), s.lag(), camera(size), meadow}, size,
                   jitter);
}

const Texture& Stage::develop() {
  state_->advanced = false;
  return state_->painter.develop(state_->settings);
}

const Texture& Stage::radiance() const {
  return state_->painter.radiance();
}

void Stage::setPuff(const std::optional<Puff>& puff) {
  state_->around.wind.setPuff(puff);
}

Camera Stage::camera(glm::ivec2 size) const {
  const Camera fixed = cameraBeforeFollowing(size);
  const glm::vec3 offset = followOffset();
  return {fixed.position + offset, fixed.target + offset, fixed.fov};
}

Camera Stage::cameraBeforeFollowing(glm::ivec2 size) const {
  constexpr float kAzimuth = 312;  // in front of a model that faces +Z, and to its left
  constexpr float kElevation = 12;
  const CameraSettings& wanted = state_->settings.camera;
  Camera result =
      state_->actors[0].framing(compassDirection(kAzimuth, kElevation), wanted.fov, size);
  const glm::vec3 framed = result.position - result.target;
  result.target = wanted.target.value_or(result.target);
  const glm::vec3 arm = wanted.position ? *wanted.position - result.target : framed;
  const auto turn = static_cast<float>(glm::radians(std::fmod(wanted.turntable * time(), 360.0)));
  result.position = result.target + glm::mat3(glm::rotate(glm::mat4(1), turn, {0, 1, 0})) * arm;
  return result;
}

glm::vec3 Stage::followOffset() const {
  if (!state_->settings.camera.follow) return glm::vec3(0);
  const glm::vec3 travel = state_->actors[0].placement().pose(state_->lag()).travel;
  return glm::mat3(stageFromModel(0)) * travel;
}

Bounds Stage::bounds(std::size_t object) const {
  return state_->shown(object).bounds();
}

glm::mat4 Stage::stageFromModel(std::size_t object) const {
  return state_->actors.at(object).placement().stageFromModel(state_->lag());
}

double Stage::clipPeriod(std::size_t object) const {
  return state_->actors.at(object).placement().period();
}

SurfaceData Stage::readSurface(std::size_t object) {
  return state_->shown(object).body().read();
}

StrandData Stage::readStrands(std::size_t object, const StrandQuery& query) {
  const Actor& actor = state_->shown(object);
  if (actor.coat() == nullptr) return {};
  return actor.coat()->read(actor.body(), static_cast<float>(state_->lag() / state_->around.step),
                            query);
}

std::optional<SurfaceHit> Stage::pick(std::size_t object, const Ray& ray) {
  return state_->picker.pick(state_->shown(object).body(), ray);
}

StageCounts Stage::counts() {
  StageCounts counts;
  for (const Actor& actor : state_->actors) {
    if (actor.coat() == nullptr) continue;
    counts.strands += actor.coat()->strands();
    counts.strandsDrawn += actor.coat()->drawn();
  }
  if (state_->meadow) counts.bladesDrawn = state_->meadow->drawn();
  return counts;
}

}  // namespace pelage
