#include "groom/guides.h"

#include <algorithm>

#include "groom/curves/bound_curves.h"

namespace pelage {

std::vector<std::uint32_t> chooseGuides(const Groom& groom, std::uint32_t strands) {
  constexpr std::uint32_t kFewestGuides = 1024;
  std::vector<std::uint32_t> ids;
  for (std::uint32_t id = 0; id < strands && ids.size() < std::size_t{2} * kMostGuides; ++id) {
    if (groom.root(id).length > 0) ids.push_back(id);
  }
  // In whole octaves, so that a stroke or a slider seldom changes how many there are.
  const std::size_t most = std::max<std::size_t>(std::bit_floor(ids.size() / 2), kFewestGuides);
  ids.resize(std::min(most, ids.size()));
  return ids;
}

GuideFinder::GuideFinder(const Groom& groom, std::span<const std::uint32_t> ids)
    : groom_(groom), ids_(ids.begin(), ids.end()) {
  std::vector<glm::vec3> roots;
  for (const std::uint32_t id : ids) {
    roots.push_back(signatures_.emplace_back(signatureOf(id)).root);
    bounds_.add(roots.back());
  }
  tree_ = PointTree(roots);
}

GuideFinder::Signature GuideFinder::signatureOf(std::uint32_t id) const {
  const SurfacePoint skinPoint = SurfacePoint::of(groom_.root(id));
  Signature signature{groom_.surface().position(skinPoint)};
  const BoundCurves* curves = groom_.curves();
  if (curves == nullptr) {
    signature.normal = groom_.surface().frame(skinPoint).normal;
    return signature;
  }
  const CurveStrand& strand = curves->strands()[id];
  signature.root += strand.offset;
  for (int i = 0; i < 3; ++i) {
    const std::span<const glm::vec3> curve = curves->curve(strand.curves[i]);
    for (std::size_t p = 0; p < signature.points.size(); ++p)
      signature.points[p] +=
          strand.weights[i] * (curve[(p + 1) * (curve.size() - 1) / 3] - curve[0]);
  }
  return signature;
}

GuideFinder::Blend GuideFinder::leadOf(std::uint32_t id) const {
  constexpr float kFacingAway = 4;  // a guide on skin at right angles is this many times farther
  constexpr std::size_t kTriedOfCurves = 12, kTriedOfGrown = 5;
  if (const auto own = std::ranges::lower_bound(ids_, id); own != ids_.end() && *own == id) {
    const auto index = static_cast<std::uint32_t>(own - ids_.begin());
    return {{index, index, index}};
  }
  const Signature signature = signatureOf(id);
  const bool grown = groom_.curves() == nullptr;
  std::array<Neighbour, kTriedOfCurves> room;
  const std::span<Neighbour> near =
      tree_.nearest(signature.root, std::span(room).first(grown ? kTriedOfGrown : kTriedOfCurves));
  for (Neighbour& guide : near) {
    const Signature& its = signatures_[guide.index];
    if (grown) guide.distance *= 1 + kFacingAway * (1 - glm::dot(its.normal, signature.normal));
    for (std::size_t p = 0; p < signature.points.size() && !grown; ++p)
      guide.distance += glm::distance(its.points[p], signature.points[p]) / 3;
  }
  std::ranges::sort(near, {}, &Neighbour::distance);

  // By inverse distance, less that of the next, so that a guide fades out before it is replaced.
  const auto closeness = [&](std::size_t i) { return near[0].distance / near[i].distance; };
  Blend blend{{near[0].index, near[0].index, near[0].index}};
  if (!(near[0].distance > 0)) return blend;
  const float next = near.size() > 3 ? closeness(3) : 0;
  blend.weights[0] = std::max(1 - next, 1e-3f);
  for (std::size_t i = 1; i < std::min<std::size_t>(near.size(), 3); ++i) {
    blend.guides[i] = near[i].index;
    blend.weights[static_cast<int>(i)] = closeness(i) - next;
  }
  blend.weights /= blend.weights.x + blend.weights.y + blend.weights.z;
  return blend;
}

}  // namespace pelage
