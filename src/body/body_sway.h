#pragma once

#include <memory>
#include <optional>

#include "body/sway_paint.h"
#include "gpu/buffer.h"
#include "wind/sway.h"

namespace pelage {

// The sway material on one mesh: its clock, and the mask that the mesh's vertices carry.
class BodySway {
 public:
  // `texture` serves the texture mask, and may be null.
  void setMesh(std::shared_ptr<const Model> model, std::shared_ptr<const Image> texture, UpAxis up);
  // Takes the pins among an object's paint. Whether they have changed.
  bool setPins(std::span<const Dab> paint);

  void reset(const SwaySettings& settings, double time);
  // A step of 0 seconds takes new settings.
  void step(const SwaySettings& settings, double seconds);

  // For shaders/body/swayed.glsl.
  void bind(const Wind& wind, const SwayPlace& place, double lagSeconds) const;
  Bounds bounds(const Wind& wind, const SwayPlace& place) const;

 private:
  SwaySettings fitted(SwaySettings settings);
  SwayPlace fitted(const Wind& wind, SwayPlace place) const;
  void updatePaint() const;

  SwayMaskSource source_;
  std::vector<Dab> pins_;
  bool sways_ = false;
  bool vane_ = false;
  Sway sway_;

  // Made on first use, since most meshes never sway.
  mutable std::optional<SwayPaint> paint_;
  mutable bool pinsShown_ = false;
  mutable bool swings_ = false;
  mutable Buffer<glm::vec4> masks_;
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
