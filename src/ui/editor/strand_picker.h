#pragma once

#include <vector>

#include "stage/stage.h"
#include "ui/editor/projection.h"

namespace pelage {

// Where a brush has hold of one long strand.
struct StrandHit {
  std::size_t strand = 0;  // in the sample
  SurfaceHit root;         // its triangle and weights
  float along = 0;         // the share of its length from the root
  float reach = 0;         // m of strand up to there
  float depth = 0;         // m ahead of the camera
  float away = 0;          // from the pointer, in brush radii
};

// A sample of a layer's long strands, as they lay when a stroke began. Long hair hangs far from its
// roots, so a brush must find the strands under the pointer, and not the skin.
class StrandPicker {
 public:
  // Waits for the GPU.
  StrandPicker(const Stage& stage, std::size_t object, std::size_t layer);

  // The outermost strands within `radius` of a point of the view, and nearer than `behind` metres.
  // Those nearest the point come first.
  std::vector<StrandHit> under(const Projection& view, glm::vec2 point, float radius,
                               float behind) const;
  // Moves the sample as a comb does, so that the strands it carries stay under it.
  void carry(const StrandHit& hit, glm::vec3 distance);

  // About how far apart the sample's roots are, in the model's units.
  float spacing() const { return spacing_; }

 private:
  StrandData strands_;
  std::vector<SurfaceHit> roots_;
  float spacing_ = 0;
};

}  // namespace pelage
