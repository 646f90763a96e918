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
    roots.push_back(sketches_.emplace_back(sketchOf(id)).root);
    bounds_.add(roots.back());
  }
  tree_ = PointTree(roots);
}

GuideFinder::Sketch GuideFinder::sketchOf(std::uint32_t id) const {
  const SurfacePoint seat = SurfacePoint::of(groom_.root(id));
  Sketch sketch{groom_.surface().position(seat)};
  const BoundCurves* curves = groom_.curves();
  if (curves == nullptr) {
    sketch.normal = groom_.surface().frame(seat).normal;
    return sketch;
  }
  const CurveStrand& strand = curves->strands()[id];
  sketch.root += strand.offset;
  for (int i = 0; i < 3; ++i) {
    const std::span<const glm::vec3> curve = curves->curve(strand.curves[i]);
    for (std::size_t p = 0; p < sketch.points.size(); ++p)
      sketch.points[p] += strand.weights[i] * (curve[(p + 1) * (curve.size() - 1) / 3] - curve[0]);
  }
  return sketch;
}

GuideFinder::Lead GuideFinder::leadOf(std::uint32_t id) const {
  constexpr float kFacingAway = 4;  // a guide on skin at right angles is this many times farther
  constexpr std::size_t kTriedOfCurves = 12, kTriedOfGrown = 5;
  if (const auto own = std::ranges::lower_bound(ids_, id); own != ids_.end() && *own == id) {
    const auto index = static_cast<std::uint32_t>(own - ids_.begin());
    return {{index, index, index}};
  }
  const Sketch sketch = sketchOf(id);
  const bool grown = groom_.curves() == nullptr;
  std::array<Neighbour, kTriedOfCurves> room;
  const std::span<Neighbour> near =
      tree_.nearest(sketch.root, std::span(room).first(grown ? kTriedOfGrown : kTriedOfCurves));
  for (Neighbour& guide : near) {
    const Sketch& its = sketches_[guide.index];
    if (grown) guide.distance *= 1 + kFacingAway * (1 - glm::dot(its.normal, sketch.normal));
    for (std::size_t p = 0; p < sketch.points.size() && !grown; ++p)
      guide.distance += glm::distance(its.points[p], sketch.points[p]) / 3;
  }
  std::ranges::sort(near, {}, &Neighbour::distance);

  // By inverse distance, less that of the next, so that a guide fades out before it is replaced.
  const auto closeness = [&](std::size_t i) { return near[0].distance / near[i].distance; };
  Lead lead{{near[0].index, near[0].index, near[0].index}};
  if (!(near[0].distance > 0)) return lead;
  const float next = near.size() > 3 ? closeness(3) : 0;
  lead.weights[0] = std::max(1 - next, 1e-3f);
  for (std::size_t i = 1; i < std::min<std::size_t>(near.size(), 3); ++i) {
    lead.guides[i] = near[i].index;
    lead.weights[static_cast<int>(i)] = closeness(i) - next;
  }
  lead.weights /= lead.weights.x + lead.weights.y + lead.weights.z;
  return lead;
}

}  // namespace pelage
