#pragma once

#include <algorithm>

#include "output/export/rig.h"
#include "output/export/writer.h"

namespace pelage {

// A value `share` of the way along evenly spaced ones.
template <class Value>
Value lerpAlong(std::span<const Value> values, float share) {
  const float at = std::clamp(share, 0.f, 1.f) * static_cast<float>(values.size() - 1);
  const std::size_t before = std::min(static_cast<std::size_t>(at), values.size() - 2);
  return glm::mix(values[before], values[before + 1], at - static_cast<float>(before));
}

// An even sample of a layer's strands, in the rig's bind space.
class BoundStrands {
 public:
  struct Strand {
    SkinPoint root;
    glm::vec3 normal{0};      // of the skin
    glm::vec3 skinColour{0};  // linear
    glm::vec3 colour{0};      // its mean
    float length = 0;
    float width = 0;  // its mean
  };

  explicit BoundStrands(float weight) : sampleWeight(weight) {}

  // `skin` and `piece` are in the rig's pose.
  void add(const ExportRig& rig, const Model& source, const SurfaceData& skin,
           const StrandPiece& piece);

  // From the root at 0 to the tip at 1. W is the width.
  glm::vec4 pointAt(std::size_t strand, float share) const {
    return lerpAlong(std::span(points_).subspan(strand * pointsPerStrand_, pointsPerStrand_),
                     share);
  }
  glm::vec3 colourAt(std::size_t strand, float share) const {
    return lerpAlong(std::span(colours_).subspan(strand * pointsPerStrand_, pointsPerStrand_),
                     share);
  }

  float meanLength() const;
  // The length times the width of all the layer's strands.
  float sideArea() const;

  float sampleWeight;  // strands of the layer, for each of these
  std::vector<Strand> all;

 private:
  std::size_t pointsPerStrand_ = 0;
  std::vector<glm::vec4> points_;
  std::vector<glm::vec3> colours_;
};

}  // namespace pelage
