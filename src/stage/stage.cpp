#include "stage/stage.h"

#include "body/picker.h"
#include "body/pose_picker.h"
#include "fur/readback.h"
#include "stage/framing.h"
#include "stage/renderer.h"

namespace pelage {

struct Stage::State {
  explicit State(double step) : world(step) {}

  double stepSeconds() const { return world.context().stepSeconds; }
  double stepTime() const { return origin + static_cast<double>(steps) * stepSeconds(); }

  // Rounded, so that a moment is the same however the time up to it was divided.
  double lagSteps() const {
    constexpr double kParts = 65536;
    const double share = static_cast<double>(steps) - elapsed / stepSeconds();
    return glm::max(std::round(share * kParts), 0.0) / kParts;
  }
  double lagSeconds() const { return lagSteps() * stepSeconds(); }
  double time() const { return stepTime() - lagSeconds(); }

  Framing framing() const { return {world, time(), lagSeconds()}; }

  void interpolate() {
    exposed = {};
    world.interpolate(time(), lagSeconds());
  }
  void edit(const Scene& scene, const SceneAssets& assets, float detail) {
    world.edit(scene, assets, detail, stepTime());
    interpolate();
  }
  const Actor& actor(std::size_t object) const {
    assert(object < world.actors().size());
    return world.actors()[object];
  }
  // Null where only the GPU can pick in time, or knows where the vertices are.
  const PosePicker* posePicker(std::size_t object) {
    const Actor& picked = actor(object);
    const std::shared_ptr<const Model>& model = picked.assets().model;
    if (picked.sways() || model->triangles.size() > PosePicker::kMostTriangles) return nullptr;
    posePickers.resize(world.actors().size());
    posePickers[object].setPose(model, picked.mesh().pose(),
                                picked.placement().stageFromModel(lagSeconds()));
    return &posePickers[object];
  }

  World world;
  Renderer renderer;
  Picker picker;
  std::vector<PosePicker> posePickers;  // one an object

  // The size of an unfinished picture, whose last exposure was of this moment.
  glm::ivec2 exposed{0};

  double origin = 0;       // s: the time of the last seek
  double elapsed = 0;      // s since then
  std::int64_t steps = 0;  // since then; the last is at or just after the present
};

Stage::Stage(const Scene& scene, const SceneAssets& assets, float detail, double step)
    : state_(std::make_unique<State>(step)) {
  state_->edit(scene, assets, detail);
}

Stage::Stage(const Scene& scene, const SceneAssets& assets, glm::ivec2 pictureSize, float detail)
    : state_(std::make_unique<State>(kStep)) {
  state_->world.setPictureSize(pictureSize);
  state_->edit(scene, assets, detail);
}

Stage::~Stage() = default;

void Stage::update(const Scene& scene) {
  // An edit that adds or removes objects or layers waits for their assets.
  if (assetsFit(assets(), scene)) update(scene, assets());
}

void Stage::update(const Scene& scene, const SceneAssets& assets) {
  state_->edit(scene, assets, state_->world.context().detail);
}

void Stage::settleEdits() {
  state_->world.settleEdits();
  state_->interpolate();
}

void Stage::relaxHair() {
  state_->world.relaxHair();
}

void Stage::setDetail(float share) {
  if (share != state_->world.context().detail) state_->edit(scene(), assets(), share);
}

void Stage::setPictureSize(glm::ivec2 size) {
  if (size == pictureSize()) return;
  state_->world.setPictureSize(size);
  update(scene());
}

glm::ivec2 Stage::pictureSize() const {
  return state_->world.pictureSize();
}

const Scene& Stage::scene() const {
  return state_->world.scene();
}

const Settings& Stage::settings() const {
  return state_->world.settings();
}

const SceneAssets& Stage::assets() const {
  return state_->world.assets();
}

void Stage::advance(double seconds) {
  if (seconds == 0) return;
  State& s = *state_;
  s.elapsed += seconds;
  constexpr double kRounding = 1e-6;  // of a step
  while (static_cast<double>(s.steps) < s.elapsed / s.stepSeconds() - kRounding) {
    ++s.steps;
    s.world.step(s.stepTime());
  }
  s.interpolate();
}

void Stage::seek(double time) {
  State& s = *state_;
  s.origin = time;
  s.elapsed = 0;
  s.steps = 0;
  s.world.seek(time);
  s.interpolate();
}

double Stage::time() const {
  return state_->time();
}

const Texture& Stage::draw(glm::ivec2 size) {
  State& s = *state_;
  const Camera seen = camera(size);
  s.renderer.expose({s.world, seen, s.time(), s.lagSeconds(), lensOf(settings().camera, seen)},
                    size, {0, 0});
  return develop();
}

void Stage::expose(glm::ivec2 size, glm::vec2 jitter, glm::vec2 onLens) {
  State& s = *state_;
  const Camera seen = camera(size);
  const Lens lens = lensOf(settings().camera, seen);
  s.renderer.expose({.world = s.world,
                     .camera = lens.moved(seen, onLens),
                     .time = s.time(),
                     .lagSeconds = s.lagSeconds(),
                     .supersampled = true,
                     .sameMoment = std::exchange(s.exposed, size) == size},
                    size, jitter + lens.shift(onLens, size));
}

int Stage::lensExposures(glm::ivec2 size) const {
  if (!settings().camera.fstop) return 1;
  // Of the way to the target. Bounds are loose, and often hold the camera.
  constexpr float kNearestShare = 0.25f;
  const Camera seen = camera(size);
  const float toTarget = glm::distance(seen.position, seen.target);
  float nearest = toTarget;
  for (const Actor& actor : state_->world.actors()) {
    const Bounds box = actor.bounds();
    nearest = glm::min(nearest,
                       glm::distance(seen.position, glm::clamp(seen.position, box.min, box.max)));
  }
  if (settings().ground.kind == GroundKind::Meadow) nearest = 0;
  nearest = glm::max(nearest, glm::max(kNearestShare * toTarget, seen.nearPlane()));
  return lensOf(settings().camera, seen).exposures(size, nearest);
}

const Texture& Stage::develop() {
  state_->exposed = {};
  return state_->renderer.develop(state_->world.settings());
}

const Texture& Stage::radiance() const {
  return state_->renderer.radiance();
}

void Stage::setPuff(const std::optional<Puff>& puff) {
  state_->world.setPuff(puff);
}

Camera Stage::camera(glm::ivec2 size) const {
  return state_->framing().camera(size);
}

Camera Stage::cameraBeforeFollowing(glm::ivec2 size) const {
  return state_->framing().beforeFollowing(size);
}

bool Stage::cameraFollows() const {
  return state_->framing().follows();
}

glm::vec3 Stage::followOffset() const {
  return state_->framing().followOffset();
}

Bounds Stage::bounds(std::size_t object) const {
  return state_->actor(object).bounds();
}

glm::mat4 Stage::stageFromModel(std::size_t object) const {
  return state_->actor(object).placement().stageFromModel(state_->lagSeconds());
}

const BodyExtent& Stage::extent(std::size_t object) const {
  return state_->actor(object).placement().extent();
}

double Stage::clipPeriod(std::size_t object) const {
  return state_->actor(object).placement().period();
}

SurfaceData Stage::readSurface(std::size_t object) const {
  return state_->actor(object).mesh().read();
}

glm::mat3 Stage::readCorners(std::size_t object, std::uint32_t triangle) const {
  if (const PosePicker* picker = state_->posePicker(object)) return picker->corners(triangle);
  const DeformedMesh& mesh = state_->actor(object).mesh();
  glm::mat3 corners(0);
  for (int i = 0; i < 3; ++i) {
    glsl::PosedVertex vertex{};
    mesh.buffers().posed.readInto({&vertex, 1}, mesh.model().triangles.at(triangle)[i]);
    corners[i] = vertex.position;
  }
  return corners;
}

StrandData Stage::readStrands(std::size_t object, const StrandQuery& query) const {
  const Actor& actor = state_->actor(object);
  const FurLayer* layer = actor.pelt().layer(query.layer);
  if (layer == nullptr) return {};
  return pelage::readStrands(
      {*layer, actor.mesh().buffers(), static_cast<float>(state_->lagSteps()),
       state_->world.colliders().of(object)},
      query);
}

std::optional<SurfaceHit> Stage::pick(std::size_t object, const Ray& ray) {
  if (!state_->actor(object).settings().model.visible) return {};
  if (const PosePicker* picker = state_->posePicker(object)) return picker->pick(ray);
  return state_->picker.pick(state_->actor(object).mesh().buffers(), ray);
}

StageCounts Stage::counts() const {
  StageCounts counts{0, 0, state_->renderer.strandsDrawn(), state_->renderer.bladesDrawn()};
  for (const Actor& actor : state_->world.actors()) {
    for (const FurLayer* layer : actor.pelt().grown()) {
      counts.strands += layer->strands();
      counts.strandsAwake += layer->awake();
    }
  }
  return counts;
}

}  // namespace pelage
