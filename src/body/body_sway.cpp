#include "body/body_sway.h"

#include "body/blocks.h"
#include "body/sway_paint.h"

namespace pelage {

void BodySway::setMesh(std::shared_ptr<const Model> model, std::shared_ptr<const Image> texture) {
  if (model != model_ || texture != texture_) painted_.reset();
  model_ = std::move(model);
  texture_ = std::move(texture);
}

void BodySway::reset(const SwaySettings& settings, double time) {
  mask_ = settings.mask;
  sway_.reset(settings, time);
}

void BodySway::step(const SwaySettings& settings, double seconds) {
  mask_ = settings.mask;
  sway_.step(settings, seconds);
}

void BodySway::bind(const Wind& wind, const SwayPlace& place, double lagSeconds) const {
  if (painted_ != mask_) {
    paint_ = Buffer<glm::vec4>(swayPaint(*model_, mask_, texture_.get()));
    painted_ = mask_;
  }
  paint_.bind(glsl::kSwayPaintBuffer);
  sway_.bind(wind, place, lagSeconds);
}

}  // namespace pelage
