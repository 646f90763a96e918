#pragma once

#include <memory>

#include "gpu/buffer.h"
#include "model/model.h"
#include "wind/sway.h"

namespace pelage {

// The sway material on one mesh: its clock, and the mask that the mesh's vertices carry.
class BodySway {
 public:
  // `texture` serves the texture mask, and may be null.
  void setMesh(std::shared_ptr<const Model> model, std::shared_ptr<const Image> texture);

  void reset(const SwaySettings& settings, double time);
  // A step of 0 seconds takes new settings.
  void step(const SwaySettings& settings, double seconds);

  // For shaders/body/swayed.glsl.
  void bind(const Wind& wind, const SwayPlace& place, double lagSeconds) const;
  Bounds bounds(const Wind& wind, const SwayPlace& place) const {
    return sway_.bounds(wind, place);
  }

 private:
  std::shared_ptr<const Model> model_;
  std::shared_ptr<const Image> texture_;
  SwayMask mask_ = SwayMask::None;
  Sway sway_;

  // Made on first use, since most meshes never sway.
  mutable std::optional<SwayMask> painted_;
  mutable Buffer<glm::vec4> paint_;
};

// All that sways a mesh at one moment, `lagSeconds` before the last step.
struct SwayContext {
  const BodySway& material;
  const Wind& wind;
  const SwayPlace& place;
  double lagSeconds = 0;

  void bind() const { material.bind(wind, place, lagSeconds); }
};

}  // namespace pelage
