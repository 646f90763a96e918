#include "groom/fit/body_fit.h"

#include <algorithm>

#include "model/analysis/analysis.h"
#include "model/geometry.h"

namespace pelage {
namespace {

// The default comb is turned to suit the way that the body faces.
glm::vec3 combInModel(const Model& model, glm::vec3 comb, UpAxis up) {
  if (model.analysis && comb == GroomSettings().comb && model.analysis->facing != kUsualFacing) {
    comb = glm::vec3(0, comb.y, 0) + model.analysis->facing * comb.z;
  }
  return glm::transpose(uprightRotation(up)) * comb;
}

}  // namespace

BodyFit::BodyFit(const RestSurface& surface, const GroomSettings& settings, UpAxis up,
                 bool lengthMapped)
    : surface_(surface),
      comb_(combInModel(surface.model(), settings.comb, up)),
      up_(upVector(up)),
      fit_(settings.fit),
      lengthMapped_(lengthMapped) {
  constexpr float kLeastSpan = 1e-12f;  // its cube must be a float
  if (fit_ == 0 || (lengthMapped && !settings.combMap.empty())) return;
  const SurfaceMetrics metrics(surface);
  if (metrics.span < kLeastSpan) return;
  thickness_ = measureThickness(surface, metrics, up_, comb_);
  extremities_ = findExtremities(surface.model(), surface.positions(), metrics.bounds, up_);
  if (!lengthMapped) clearance_ = measureClearance(surface, metrics, up_);
}

BodyFit::Shape BodyFit::shapeAt(SurfacePoint point) const {
  // Shares of fur.length.
  constexpr float kOnThinnest = 0.25f;         // a wolf's shin against its flank
  constexpr float kOnFoot = 0.3f;              // of that again
  constexpr glm::vec2 kAnkle{0.06f, 0.3f};     // of the height: a foot fades out between these
  constexpr glm::vec2 kThinLeg{0.75f, 0.95f};  // thickness: a belly on the floor is no foot
  constexpr float kOnFeature = 0.01f;          // short enough to hide no eye
  constexpr float kFaceRamp = 4;  // the face is whole a quarter of the way in from its rim
  if ((thickness_.empty() && clearance_.empty()) || !surface_.onBody(point.triangle)) return {};
  const glm::vec3 place = surface_.position(point);
  const glm::vec4 thickness = thickness_.empty() ? glm::vec4(0, 0, 0, 1) : thickness_.at(place);
  const float clear = clearance_.empty() ? 1 : std::clamp(clearance_.at(place), 0.f, 1.f);
  const glm::vec2 extremity =
      extremities_.empty() ? glm::vec2(0, 1) : surface_.blend(extremities_, point);
  const float tail = std::min(extremity.x, 1.f);
  const float foot = (1 - glm::smoothstep(kAnkle.x, kAnkle.y, extremity.y)) *
                     (1 - glm::smoothstep(kThinLeg.x, kThinLeg.y, thickness.w));
  const float ofLimb = glm::mix(kOnThinnest, 1.f, thickness.w) * glm::mix(1.f, kOnFoot, foot);
  const float length = std::min(glm::mix(ofLimb, 1.f, tail), glm::mix(kOnFeature, 1.f, clear));
  return {lengthMapped_ ? 1 : glm::mix(1.f, length, fit_), fit_ * glm::vec3(thickness),
          fit_ * std::min(kFaceRamp * (1 - clear), 1.f), fit_ * tail};
}

glm::vec2 BodyFit::combAt(SurfacePoint point, const Shape& shape) const {
  constexpr float kMostAlongLimb = 0.85f;  // the rest follows fur.comb, so a level limb's fur hangs
  constexpr float kLimbGain = 1.2f;        // fur lies flatter on a limb
  constexpr float kOnTail = 0.6f;          // and stands out from a tail
  constexpr float kBrowSlope = 0.5f;       // skin that faces up by this cosine is all brow
  constexpr float kBrowReversal = 1.6f;    // over 1, so the comb's downward part turns upward
  const TangentFrame axes = surface_.frame(point);
  // A brow is combed back over the head, where downhill would be into the eyes.
  const float brow = shape.face * glm::smoothstep(0.f, kBrowSlope, glm::dot(axes.normal, up_));
  const glm::vec3 comb = comb_ - up_ * (kBrowReversal * brow * glm::dot(comb_, up_));
  const glm::vec3 along = shape.limb * (kMostAlongLimb * (1 - brow));
  const glm::vec2 flat =
      axes.flatten(comb * (1 - glm::length(along)) + along * (kLimbGain * glm::length(comb_)));
  return flat / std::max(glm::length(flat), 1.f) * glm::mix(1.f, kOnTail, shape.tail);
}

}  // namespace pelage
