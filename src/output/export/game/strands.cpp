#include "output/export/game/strands.h"

#include "core/colour.h"
#include "core/parallel.h"
#include "core/vectors.h"

namespace pelage {

void BoundStrands::add(const ExportRig& rig, const Model& source, const SurfaceData& skin,
                       const StrandPiece& piece) {
  constexpr int kMostPoints = 25;  // enough for three turns of a curl
  if (piece.ids.empty()) return;
  const std::size_t first = all.size();
  pointsPerStrand_ = std::min(piece.pointsPerStrand, kMostPoints);
  all.resize(first + piece.ids.size());
  points_.resize(all.size() * pointsPerStrand_);
  colours_.resize(all.size() * pointsPerStrand_);
  const auto bind = [&](std::size_t s) {
    const Root& root = piece.roots[s];
    Strand& strand = all[first + s];
    strand.root = SkinPoint::ofRoot(source, root);
    strand.normal = unitOr(strand.root.interpolate(rig.model, &Vertex::smoothNormal), {0, 1, 0});
    strand.skinColour = Colour{glm::vec3(root.red, root.green, root.blue) / 255.f}.linear();
    const glm::mat3 posedFromBind(
        rig.skinned ? rig.exportFromBind(rig.weightsAt(strand.root, rig.weightSets))
                    : glm::mat4(1));
    // Two joints that are turned far apart flatten the skin between them, but not its fur.
    constexpr float kFlattened = 0.25f;  // of the volume that the longest axis would span
    const float longest = std::max({glm::length(posedFromBind[0]), glm::length(posedFromBind[1]),
                                    glm::length(posedFromBind[2])});
    const bool flat =
        std::abs(glm::determinant(posedFromBind)) < kFlattened * longest * longest * longest;
    const glm::mat3 bindFromPosed = longest == 0 ? glm::mat3(1)
                                    : flat ? glm::transpose(posedFromBind) / (longest * longest)
                                           : glm::inverse(posedFromBind);
    const float widthScale = longest == 0 ? 1 : 1 / longest;
    const glm::vec3 posedRoot = strand.root.interpolate(skin.positions);
    const glm::vec3 boundRoot = strand.root.interpolate(rig.model, &Vertex::position);
    for (std::size_t p = 0; p < pointsPerStrand_; ++p) {
      const float share = static_cast<float>(p) / static_cast<float>(pointsPerStrand_ - 1);
      const glm::vec4 posed = lerpAlong(piece.strand(s), share);
      const std::size_t at = (first + s) * pointsPerStrand_ + p;
      points_[at] = {boundRoot + bindFromPosed * (glm::vec3(posed) - posedRoot),
                     widthScale * posed.w};
      colours_[at] =
          piece.colour(s, roundPositive(share * static_cast<float>(piece.pointsPerStrand - 1)));
      strand.width += points_[at].w / static_cast<float>(pointsPerStrand_);
      strand.colour += colours_[at] / static_cast<float>(pointsPerStrand_);
      if (p > 0) strand.length += glm::distance(glm::vec3(points_[at]), glm::vec3(points_[at - 1]));
    }
    strand.length = std::max(strand.length, strand.width);
  };
  parallelFor(piece.ids.size(), bind, 256);
}

float BoundStrands::meanLength() const {
  double sum = 0;
  for (const Strand& strand : all) sum += strand.length;
  return static_cast<float>(sum / static_cast<double>(all.size()));
}

float BoundStrands::sideArea() const {
  double sum = 0;
  for (const Strand& strand : all) sum += strand.length * strand.width;
  return sampleWeight * static_cast<float>(sum);
}

}  // namespace pelage
