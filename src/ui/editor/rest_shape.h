#pragma once

#include <memory>
#include <optional>

#include "body/surface_data.h"
#include "groom/bvh.h"
#include "model/pose.h"
#include "ui/editor/action.h"

namespace pelage {

// A model in the rest pose that paint lives in.
class RestShape {
 public:
  explicit RestShape(std::shared_ptr<const Model> model);

  const std::shared_ptr<const Model>& model() const { return model_; }
  glm::vec3 position(const SurfaceHit& hit) const { return blend(mesh_.positions, hit); }
  glm::vec3 normal(const SurfaceHit& hit) const;  // smooth; 0 if it has none
  // Turns directions at a triangle into those on stage, where its corners are `posed`.
  glm::mat3 stageFromRest(std::uint32_t triangle, const glm::mat3& posed, bool mirrored) const;

  // The dab, and then its twin if there is a mirror.
  std::vector<Dab> withSymmetry(Dab dab, Mirror mirror) const;
  // The skin that lies nearest a dab's centre, along its normal and within its radius.
  std::optional<SurfaceHit> skinUnder(const Dab& dab);

 private:
  glm::vec3 blend(const std::vector<glm::vec3>& values, const SurfaceHit& hit) const;

  std::shared_ptr<const Model> model_;
  PosedMesh mesh_;
  glm::vec3 middle_;
  Bvh bvh_;  // made on first use
};

}  // namespace pelage
