#include "groom/point_tree.h"

#include <algorithm>

#include "core/bounds.h"

namespace pelage {
namespace {

constexpr std::size_t kLeafPoints = 8;

}  // namespace

// Distances are squared until it ends.
struct PointTree::Search {
  glm::vec3 place;
  std::span<Neighbour> best;

  void offer(const Entry& entry) const {
    const glm::vec3 apart = entry.point - place;
    const float squared = glm::dot(apart, apart);
    if (squared >= best.back().distance) return;
    std::size_t i = best.size() - 1;
    for (; i > 0 && best[i - 1].distance > squared; --i) best[i] = best[i - 1];
    best[i] = {entry.index, squared};
  }
};

PointTree::PointTree(std::span<const glm::vec3> points) {
  entries_.reserve(points.size());
  for (std::uint32_t i = 0; i < points.size(); ++i) entries_.push_back({points[i], i});
  build(entries_);
}

void PointTree::build(std::span<Entry> entries) {
  if (entries.size() <= kLeafPoints) return;
  Bounds bounds;
  for (const Entry& entry : entries) bounds.add(entry.point);
  const glm::vec3 size = bounds.size();
  const int axis = size.x > std::max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
  const std::size_t middle = entries.size() / 2;
  std::ranges::nth_element(entries, entries.begin() + static_cast<std::ptrdiff_t>(middle), {},
                           [axis](const Entry& entry) { return entry.point[axis]; });
  entries[middle].axis = axis;
  build(entries.first(middle));
  build(entries.subspan(middle + 1));
}

void PointTree::visit(std::span<const Entry> entries, Search& search) {
  if (entries.size() <= kLeafPoints) {
    for (const Entry& entry : entries) search.offer(entry);
    return;
  }
  const std::size_t middle = entries.size() / 2;
  const Entry& split = entries[middle];
  const float beyond = search.place[split.axis] - split.point[split.axis];
  visit(beyond < 0 ? entries.first(middle) : entries.subspan(middle + 1), search);
  if (beyond * beyond >= search.best.back().distance) return;
  search.offer(split);
  visit(beyond < 0 ? entries.subspan(middle + 1) : entries.first(middle), search);
}

std::span<Neighbour> PointTree::nearest(glm::vec3 place, std::span<Neighbour> room) const {
  Search search{place, room.first(std::min(room.size(), entries_.size()))};
  std::ranges::fill(search.best, Neighbour{0, std::numeric_limits<float>::infinity()});
  if (!search.best.empty()) visit(entries_, search);
  for (Neighbour& neighbour : search.best) neighbour.distance = std::sqrt(neighbour.distance);
  return search.best;
}

}  // namespace pelage
