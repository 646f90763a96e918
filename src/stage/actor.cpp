#include "stage/actor.h"

#include <glm/gtc/matrix_transform.hpp>

#include "settings/table.h"

namespace pelage {
namespace {

LayeredSettings withNothingShown(LayeredSettings settings) {
  settings.object.surface.visible = settings.object.surface.collide = false;
  settings.object.fur.visible = false;
  for (FurSettings& layer : settings.layers) layer.visible = false;
  return settings;
}

}  // namespace

Actor::Edit Actor::prepare(LayeredSettings settings, const ObjectAssets& assets, GpuAssets& gpu,
                           float detail) const {
  Edit edit{std::move(settings), assets};
  const bool newModel = assets.model != assets_.model;
  if (newModel || placement_->outdatedBy(edit.settings.object.model)) {
    edit.placement = std::make_unique<Placement>(*assets.model, edit.settings.object.model);
  }
  if (newModel) edit.mesh = std::make_unique<DeformedMesh>(gpu.mesh(assets.model));
  edit.materials = gpu.materials(assets.model, assets.image);
  std::vector<std::shared_ptr<RootStore>> roots;
  for (const auto& groom : assets.grooms) roots.push_back(groom ? gpu.roots(groom) : nullptr);
  edit.layers = pelt_.prepare(roots, edit.settings.layers, detail);
  if (std::ranges::any_of(roots, [](const auto& store) { return store != nullptr; })) {
    (newModel ? edit.mesh : mesh_)->reserveMotion();
  }
  return edit;
}

void Actor::commit(Edit edit, const StepContext& context, double time) {
  const bool replaced = edit.placement != nullptr;
  if (mesh_ == nullptr) sway_.reset(edit.settings.object.sway, time);
  if (replaced) {
    placement_ = std::move(edit.placement);
    placement_->reset(edit.settings.object.model, time);
  }
  if (edit.mesh != nullptr) mesh_ = std::move(edit.mesh);
  materials_ = std::move(edit.materials);
  assets_ = std::move(edit.assets);
  sway_.setMesh(assets_.model, assets_.swayTexture, assets_.recipe.body.up);
  pelt_.commit(std::move(edit.layers), assets_.model->vertices.size());
  setSettings(std::move(edit.settings), context);
  if (followsWind()) noteMove(!sways());  // the edit may be to the wind
  if (replaced) restart(context);
}

void Actor::setSettings(LayeredSettings settings, const StepContext& context) {
  const bool placed = settings.object.model != settings_.object.model;
  if (restShapeDiffers(settings.object, settings_.object)) noteMove(false);
  placed_ = placed_ || placed;
  settings_ = std::move(settings);
  hidden_.reset();
  if (!settings_.object.model.visible) hidden_ = withNothingShown(settings_);
  advanceClocks(settings_.object, 0);
  configureFur(context);
}

void Actor::setPins(std::span<const Dab> paint) {
  if (sway_.setPins(paint)) noteMove(false);
}

void Actor::configureFur(const StepContext& context) {
  const double volume = glm::determinant(glm::dmat3(placement_->stageFromModel(0)));
  const float restScale =
      static_cast<float>(std::cbrt(std::abs(volume))) * placement_->extent().playedScale;
  const glm::dmat3 upright(glm::scale(glm::mat4(1), settings().model.scale) *
                           placement_->objectFromModel());
  pelt_.configure(shown().layers,
                  {restScale, volume < 0, context.hasGround, settings().surface.tint.linear(),
                   materials_->coloured(), upright / std::cbrt(std::abs(volume))},
                  context.detail);
}

void Actor::noteMove(bool rigid) {
  ++moves_;
  if (!rigid) ++reshapes_;
  posedLagSeconds_.reset();
}

void Actor::resetClocks(const ObjectSettings& settings) {
  placement_->reset(settings.model, 0);
  sway_.reset(settings.sway, 0);
}

bool Actor::advanceClocks(const ObjectSettings& settings, double seconds) {
  sway_.step(settings.sway, seconds);
  return placement_->step(settings.model, seconds);
}

void Actor::restart(const StepContext& context) {
  noteMove(false);
  pose(context.wind, 0);
  jumps_.reset(bareBounds_, swayPlace_.rest, swayPlace_.stageFromObject);
  motionUpdate_ = MotionUpdate::Restart;
  for (FurLayer* layer : pelt_.grown()) layer->unsettleAll();
  travels_ = placement_->moves();
  placed_ = false;
}

void Actor::advance(const StepContext& context) {
  const bool continuous = advanceClocks(settings(), context.stepSeconds);
  travels_ = std::exchange(placed_, false) || placement_->moves();
  if (animated()) noteMove(!sways() && !placement_->changesShape());
  // Two more steps bring a stopped body's velocity and acceleration to zero.
  constexpr int kStepsToStop = 2;
  const bool moved = std::exchange(movesAtLastStep_, moves_) != moves_;
  stillSteps_ = moved ? 0 : glm::min(stillSteps_, kStepsToStop) + 1;
  pose(context.wind, 0);
  if (stillSteps_ > kStepsToStop) return;

  const bool jumped = jumps_.step(bareBounds_, swayPlace_.rest, swayPlace_.stageFromObject);
  // The motion of a bald body is not kept up.
  const bool restarts = jumped || !continuous || !furred();
  motionUpdate_ = std::max(motionUpdate_, restarts ? MotionUpdate::Restart : MotionUpdate::Track);
  for (FurLayer* layer : pelt_.grown()) {
    if (jumped) layer->unsettleAll();
    if (!continuous) layer->noteSnap();
  }
}

void Actor::wakeFur(const std::optional<glsl::View>& view, bool stepped) {
  pelt_.wakeFor(view ? mostPixelsPerMetre(*view, bounds()) : std::numeric_limits<float>::max(),
                stepped);
}

void Actor::prepareToDeform(const StepContext& context) {
  if (furred() && motionUpdate_ == MotionUpdate::Restart) {
    // It starts with the velocity of the next step, so that step brings no sudden acceleration.
    interpolate(context.wind, -context.stepSeconds);
    mesh_->lookAhead(static_cast<float>(context.stepSeconds));
  }
  uploadPose(context.wind, 0);
}

void Actor::trackMotion(const StepContext& context) {
  if (!furred() || motionUpdate_ == MotionUpdate::None) return;
  const auto seconds = static_cast<float>(context.stepSeconds);
  const bool restarts = std::exchange(motionUpdate_, MotionUpdate::None) == MotionUpdate::Restart;
  mesh_->trackMotion(restarts ? -seconds : seconds);
}

void Actor::pose(const Wind& wind, double lagSeconds) {
  if (posedLagSeconds_ && (!animated() || *posedLagSeconds_ == lagSeconds)) return;
  // Of a fitted flag, the cloth alone turns.
  const bool turns = settings().sway.vane && settings().sway.fit != SwayFit::Flag;
  placement_->setVane(turns ? wind.settings().direction : 0);
  mesh_->setPose(placement_->pose(lagSeconds), placement_->stageFromModel(lagSeconds));
  swayPlace_ = {placement_->stageFromObject(lagSeconds), placement_->startBounds(), mesh_->bounds(),
                placement_->objectFromModel()[3], placement_->objectFromModel()};
  bareBounds_ = sway_.bounds(wind, swayPlace_);
  posedLagSeconds_ = lagSeconds;
  uploaded_ = captured_ = false;
}

void Actor::uploadPose(const Wind& wind, double lagSeconds) {
  pose(wind, lagSeconds);
  if (!std::exchange(uploaded_, true)) mesh_->uploadPose();
}

void Actor::interpolate(const Wind& wind, double lagSeconds) {
  uploadPose(wind, lagSeconds);
  if (std::exchange(captured_, true)) return;
  sways() ? mesh_->capture(swayContext(wind, lagSeconds)) : mesh_->capture();
}

Bounds Actor::bareBounds(const glm::mat3& frameFromStage) const {
  if (frameFromStage == glm::mat3(1)) return bareBounds_;
  return sways() ? bareBounds_.transformed(glm::mat4(frameFromStage))
                 : mesh_->bounds(frameFromStage);
}

Bounds Actor::bounds(const glm::mat3& frameFromStage) const {
  return bareBounds(frameFromStage).grown(pelt_.reach());
}

PixelArea Actor::pixelsCovered(const glsl::View& view, float reach) const {
  const glm::mat3 axes = viewAxes(view);
  return pelage::pixelsCovered(view, sways() ? std::vector{bareBounds(axes)} : mesh_->boxes(axes),
                               reach);
}

Bounds Actor::cullingBounds() const {
  return settings().sway.growBounds ? bounds() : swayPlace_.posed.grown(pelt_.unpaintedReach());
}

}  // namespace pelage
