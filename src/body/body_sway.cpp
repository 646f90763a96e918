#include "body/body_sway.h"

#include <glm/gtc/matrix_transform.hpp>

#include "body/blocks.h"
#include "core/vectors.h"
#include "model/sway/sway_rig.h"

namespace pelage {

void BodySway::setMesh(std::shared_ptr<const Model> model, std::shared_ptr<const Image> texture,
                       UpAxis up) {
  source_.model = std::move(model);
  source_.texture = std::move(texture);
  source_.up = up;
}

bool BodySway::setPins(std::span<const Dab> paint) {
  std::vector<Dab> pins;
  std::ranges::copy_if(paint, std::back_inserter(pins),
                       [](const Dab& dab) { return dab.brush == Brush::Pin; });
  if (pins == pins_) return false;
  pins_ = std::move(pins);
  pinsShown_ = false;
  return true;
}

SwaySettings BodySway::fitted(SwaySettings settings) {
  const SwayRig* rig = source_.model ? source_.model->swayRig.get() : nullptr;
  sways_ = settings.amplitude != 0;
  vane_ = settings.vane;
  source_.mask = settings.mask;
  source_.whole = rig != nullptr || !pins_.empty();
  source_.invert = source_.whole && settings.invert;
  if (!source_.whole) return settings;
  settings.mask = SwayMask::Alpha;  // any that the vertices carry
  settings.invert = false;
  if (rig == nullptr) return settings;
  settings.amplitude *= rig->share;
  settings.frequency /= rig->share;
  return settings;
}

// A rigged cloth's object space is its own frame, swung round the hoist to point downwind.
SwayPlace BodySway::fitted(const Wind& wind, SwayPlace place) const {
  const SwayRig* rig = source_.model->swayRig.get();
  if (rig == nullptr || !rig->cloth || !sways_) return place;
  updatePaint();
  const float metresAUnit = glm::length(glm::vec3(place.objectFromModel[0]));
  place.stageFromObject =
      glm::scale(place.stageFromObject * place.objectFromModel * rig->cloth->modelFromCloth,
                 glm::vec3(1 / metresAUnit));
  place.rest = {rig->cloth->bounds.min * metresAUnit, rig->cloth->bounds.max * metresAUnit};
  place.modelOrigin = glm::vec3(0);
  place.isCloth = true;

  const glm::vec3 hoist = unitOr(place.stageFromObject[1], glm::vec3(0));
  if (!vane_ || !swings_ || !isUpright(hoist)) return place;
  const glm::vec3 fly = place.stageFromObject[0];
  const float angle =
      std::atan2(glm::dot(glm::cross(fly, wind.heading()), hoist), glm::dot(fly, wind.heading()));
  const glm::vec3 pivot = place.stageFromObject[3];
  const glm::mat4 swing =
      glm::translate(glm::rotate(glm::translate(glm::mat4(1), pivot), angle, hoist), -pivot);
  place.swing = {hoist, angle};
  place.stageFromObject = swing * place.stageFromObject;
  place.posed.add(place.posed.transformed(swing));
  return place;
}

void BodySway::reset(const SwaySettings& settings, double time) {
  sway_.reset(fitted(settings), time);
}

void BodySway::step(const SwaySettings& settings, double seconds) {
  sway_.step(fitted(settings), seconds);
}

void BodySway::updatePaint() const {
  if (!paint_ || paint_->source() != source_) {
    paint_.emplace(source_);
    pinsShown_ = false;
  }
  if (pinsShown_) return;
  paint_->setPins(pins_);
  swings_ = paint_->swingsOnHoist();
  const std::vector<glm::vec4> masks = paint_->withGradients();
  masks_.reserve(masks.size());
  masks_.write(masks);
  pinsShown_ = true;
}

void BodySway::bind(const Wind& wind, const SwayPlace& place, double lagSeconds) const {
  updatePaint();
  masks_.bind(glsl::kSwayPaintBuffer);
  sway_.bind(wind, fitted(wind, place), lagSeconds);
}

Bounds BodySway::bounds(const Wind& wind, const SwayPlace& place) const {
  return sway_.bounds(wind, fitted(wind, place));
}

}  // namespace pelage
