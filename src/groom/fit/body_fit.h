#pragma once

#include "groom/fit/measures.h"

namespace pelage {

// What fur.fit does: it shortens fur on thin parts and near eyes, and combs it along limbs.
class BodyFit {
 public:
  struct Shape {
    float length = 1;   // share of fur.length
    glm::vec3 limb{0};  // along it, and up to 1 long
    float face = 0;     // 1 near an eye or the like
    float tail = 0;
  };

  // `surface` must outlive this. With `lengthMapped`, a map decides the length.
  BodyFit(const RestSurface& surface, const GroomSettings& settings, UpAxis up, bool lengthMapped);

  Shape shapeAt(SurfacePoint point) const;
  // In the point's TangentFrame, and at most 1 long.
  glm::vec2 combAt(SurfacePoint point, const Shape& shape) const;

 private:
  const RestSurface& surface_;
  glm::vec3 comb_, up_;  // in the model's axes
  float fit_;
  bool lengthMapped_;
  Lattice<glm::vec4> thickness_;        // see measureThickness()
  Lattice<float> clearance_;            // see measureClearance()
  std::vector<glm::vec2> extremities_;  // see findExtremities()
};

}  // namespace pelage
