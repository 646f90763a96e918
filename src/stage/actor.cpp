#include "stage/actor.h"

#include "model/colours.h"

namespace pelage {
namespace {

// A body that moves more than this share of its size in one step has jumped.
constexpr float kJumpShare = 0.25f;

// Whether the two differ only in ways that leave every strand resting where it does.
bool restAlike(const FurSettings& fur, const FurSettings& other) {
  const auto butFor = [&](auto... members) {
    FurSettings same = fur;
    ((same.*members = other.*members), ...);
    return same == other;
  };
  using F = FurSettings;
  return butFor(&F::count, &F::width, &F::tip, &F::guardWidth, &F::segments, &F::friction, &F::lod,
                &F::colouring, &F::rootColour, &F::tipColour, &F::melanin, &F::redness,
                &F::tipLightness, &F::strandVariation, &F::clumpVariation, &F::shading,
                &F::roughness, &F::shine, &F::shadow);
}

}  // namespace

Actor::Edit Actor::prepare(ObjectSettings settings, const ObjectAssets& assets,
                           std::span<const Dab> paint, const Surroundings& around) {
  Edit edit{std::move(settings), assets};
  const Model& model = *assets.model;
  const bool newModel = assets.model != assets_.model;
  if (newModel || placement_->outdatedBy(edit.settings.model)) {
    edit.placement = std::make_unique<Placement>(model, edit.settings.model);
  }
  if (newModel) edit.body = std::make_unique<Body>(assets.model);
  if (newModel || assets.image != assets_.image) {
    edit.surface = std::make_unique<Surface>(model, assets.image.get());
  }
  if (assets.groom != nullptr) {
    if (assets.groom != assets_.groom) {
      edit.coat = std::make_unique<Coat>(assets.groom);
      edit.coat->setPaint(paint);
    }
    (edit.coat != nullptr ? edit.coat : coat_)->reserve(model, edit.settings.fur, around.detail);
  }
  return edit;
}

void Actor::take(Edit edit, std::span<const Dab> paint, const Surroundings& around, double time) {
  const bool restart = edit.placement != nullptr || edit.coat != nullptr;
  bool recover = edit.surface != nullptr || edit.assets.groom != assets_.groom;
  // The edit may be to the wind.
  if (!(edit.settings == settings_) || followsWind()) capturedLag_.reset();
  if (body_ == nullptr) sway_.reset(edit.settings.sway, time);
  settings_ = std::move(edit.settings);
  if (edit.placement != nullptr) {
    placement_ = std::move(edit.placement);
    placement_->reset(settings_.model, time);
  }
  if (edit.body != nullptr) body_ = std::move(edit.body);
  if (edit.surface != nullptr) surface_ = std::move(edit.surface);
  if (edit.assets.groom != assets_.groom) coat_ = std::move(edit.coat);
  if (edit.assets.model != assets_.model || edit.assets.image != assets_.image) {
    hasColours_ = edit.assets.image != nullptr || hasColours(*edit.assets.model);
  }
  assets_ = std::move(edit.assets);

  placement_->step(settings_.model, 0);
  sway_.setMesh(assets_.model, assets_.swayTexture);
  sway_.step(settings_.sway, 0);
  swing(around.wind);
  if (coat_ != nullptr && coat_->setPaint(paint)) recover = repainted_ = true;
  if (recover)
    surface_->setCover(coat_ != nullptr ? coat_->groom().vertexCover() : std::span<const float>());
  configureCoat(around);
  if (restart) settle(around);
}

void Actor::configureCoat(const Surroundings& around) {
  if (coat_ == nullptr) return;
  const double volume = glm::determinant(glm::dmat3(placement_->stageFromModel(0)));
  coat_->reserve(*assets_.model, settings_.fur, around.detail);
  FurSettings fur = settings_.fur;
  fur.colouring = inEffect(fur.colouring, hasColours_);
  coat_->configure(fur,
                   {static_cast<float>(std::cbrt(std::abs(volume))), volume < 0, around.hasGround,
                    settings_.surface.tint.linear()},
                   around.detail);
}

bool Actor::moves() const {
  return placement_->moves() || followsWind();
}

void Actor::swing(const Wind& wind) {
  placement_->setVane(settings_.sway.vane ? wind.settings().direction : 0);
}

void Actor::pose(const Wind& wind, double lag) {
  body_->setPose(placement_->pose(lag), placement_->stageFromModel(lag));
  swayPlace_ = {placement_->stageFromObject(lag), placement_->startBounds(), body_->bounds(),
                placement_->objectFromModel()[3]};
  swayedBounds_ = sway_.bounds(wind, swayPlace_);
}

void Actor::capture(const Surroundings& around, double lag, CaptureStep step) {
  pose(around.wind, lag);
  around.wind.bind(lag);
  if (sways()) bindSway(around.wind, lag);
  body_->capture(step, sways());
  capturedLag_ = lag;
}

Bounds Actor::bareBounds(const glm::mat3& frameFromStage) const {
  return sways() ? swayedBounds_.transformed(glm::mat4(frameFromStage))
                 : body_->bounds(frameFromStage);
}

Bounds Actor::bounds(const glm::mat3& frameFromStage) const {
  const float lengthening = coat_ != nullptr ? coat_->mostLengthening() : 1.f;
  return bareBounds(frameFromStage).grown(furMargin() * lengthening);
}

Bounds Actor::cullingBounds() const {
  return settings_.sway.growBounds ? bounds() : swayPlace_.posed.grown(furMargin());
}

void Actor::reset(const Surroundings& around, double time) {
  sway_.reset(settings_.sway, time);
  swing(around.wind);
  placement_->reset(settings_.model, time);
  configureCoat(around);
  settle(around);
}

void Actor::feel() {
  coat_->feel(*body_, bareBounds());
  feltFromObject_ = placement_->stageFromObject(0);
}

void Actor::noteStep(const Surroundings& around) {
  stepped_ = {settings_,         around.wind.settings(), around.hasGround,
              coat() != nullptr, bareBounds(),           placement_->stageFromObject(0)};
  repainted_ = false;
}

bool Actor::jumped() const {
  const Bounds now = bareBounds();
  float moved = glm::length(
      glm::max(glm::abs(now.min - stepped_.bounds.min), glm::abs(now.max - stepped_.bounds.max)));
  // A turn may leave the bounds as they were.
  const glm::mat3 turn(placement_->stageFromObject(0) - stepped_.stageFromObject);
  const Bounds own = placement_->startBounds();
  for (int i = 0; i < 8; ++i) {
    moved = glm::max(moved, glm::length(turn * (own.corner(i) - own.centre())));
  }
  return moved > kJumpShare * 2 * now.radius();
}

bool Actor::disturbed(const Surroundings& around) const {
  const ObjectSettings& was = stepped_.settings;
  return repainted_ || settings_.model != was.model || settings_.sway != was.sway ||
         !restAlike(settings_.fur, was.fur) || around.wind.settings() != stepped_.wind ||
         around.hasGround != stepped_.hasGround;
}

void Actor::settle(const Surroundings& around) {
  // The body is already moving as it will in the next step, so that step jolts nothing.
  capture(around, -around.step, CaptureStep::still());
  capture(around, 0, {static_cast<float>(-around.step)});
  noteStep(around);
  stillSteps_ = 0;
  travels_ = placement_->moves();
  if (coat_ == nullptr) return;
  feel();
  coat_->settle(*body_, static_cast<float>(around.step));
}

void Actor::step(const Surroundings& around) {
  solving_ = false;
  const bool smooth = placement_->step(settings_.model, around.step);
  sway_.step(settings_.sway, around.step);
  swing(around.wind);
  const bool edited = settings_ != stepped_.settings;
  travels_ = placement_->moves() || settings_.model != stepped_.settings.model;
  if (edited) configureCoat(around);
  stillSteps_ = edited || moves() ? 0 : glm::min(stillSteps_ + 1, 3);
  // Two more captures bring a stopped body's velocity and acceleration to zero.
  const bool changing = stillSteps_ < 3;
  if (changing) capturedLag_.reset();
  if (coat() == nullptr) return noteStep(around);
  // The motion of a bald body is not recorded.
  if (!smooth || !stepped_.furred) return settle(around);

  const auto seconds = static_cast<float>(around.step);
  if (changing) {
    capture(around, 0, {seconds});
    if (jumped()) return settle(around);
    if (edited || sways() || placement_->changesShape()) {
      feel();
    } else if (moves()) {
      coat_->follow(feltFromObject_ * glm::inverse(placement_->stageFromObject(0)));
    }
  }
  noteStep(around);
  around.wind.bind(0);
  coat_->settleNew(*body_, seconds);
  solving_ = true;
}

void Actor::solve(const Surroundings& around) const {
  if (solving_) coat_->step(*body_, static_cast<float>(around.step));
}

void Actor::show(const Surroundings& around, double lag, bool paused) {
  if (coat() != nullptr) {
    if (!stepped_.furred || (paused && disturbed(around))) settle(around);
    if (coat_->hasNewStrands()) {
      capture(around, 0, CaptureStep::between());
      feel();
      coat_->settleNew(*body_, static_cast<float>(around.step));
    }
  }
  if (!capturedLag_ || (moves() && *capturedLag_ != lag)) {
    capture(around, lag, CaptureStep::between());
  }
}

}  // namespace pelage
