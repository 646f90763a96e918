#pragma once

#include <memory>
#include <span>
#include <vector>

#include "model/model.h"
#include "settings/model_settings.h"
#include "settings/paint.h"
#include "settings/wind_settings.h"

namespace pelage {

// Where the mask that a mesh's vertices carry comes from.
struct SwayMaskSource {
  std::shared_ptr<const Model> model;
  std::shared_ptr<const Image> texture;  // for the texture mask, which pins all without one
  UpAxis up = UpAxis::Y;
  SwayMask mask = SwayMask::None;
  bool invert = false;
  // With a rig or pins, the vertices carry the whole mask. Otherwise the shader inverts it, and
  // works out the masks that are no part of the mesh.
  bool whole = false;

  bool operator==(const SwayMaskSource&) const = default;
};

// The sway mask at each vertex of a mesh.
class SwayPaint {
 public:
  // The mask of a vertex that neither sways nor turns with its cloth.
  static constexpr float kRigid = -1;

  explicit SwayPaint(SwayMaskSource source);

  // Dabs of the pin brush, which reach both sides of a sheet. Those added at the end cost least.
  void setPins(std::span<const Dab> pins);

  const SwayMaskSource& source() const { return source_; }
  std::span<const float> mask() const { return mask_; }
  // For each vertex, its mask in w, and the mask's gradient over the surface in bind space. The
  // shader needs the gradient to sway a vertex's neighbours, and to find the pinned side.
  std::vector<glm::vec4> withGradients() const;
  // Whether it is a rigged cloth that is held only along its hoist, and so can swing round that.
  bool swingsOnHoist() const;

 private:
  SwayMaskSource source_;
  std::vector<glm::vec3> rest_;      // only if the mask is whole
  std::vector<std::uint32_t> weld_;  // none if the vertices carry nothing
  std::vector<float> unpinned_, mask_;
  std::vector<Dab> pins_;
};

}  // namespace pelage
