#include "output/export/game/point_tree.h"

#include <algorithm>

#include "core/bounds.h"

namespace pelage {

PointTree::PointTree(std::span<const glm::vec3> points) {
  for (std::uint32_t i = 0; i < points.size(); ++i) entries_.push_back({points[i], i});
  divide(entries_);
}

void PointTree::divide(std::span<Entry> range) {
  if (range.size() < 2) return;
  Bounds bounds;
  for (const Entry& entry : range) bounds.add(entry.point);
  const glm::vec3 size = bounds.size();
  const int axis = size.x == bounds.longestSide() ? 0 : size.y == bounds.longestSide() ? 1 : 2;
  const std::size_t middle = range.size() / 2;
  std::nth_element(range.data(), range.data() + middle, range.data() + range.size(),
                   [&](const Entry& a, const Entry& b) { return a.point[axis] < b.point[axis]; });
  range[middle].axis = axis;
  divide(range.first(middle));
  divide(range.subspan(middle + 1));
}

void PointTree::search(std::span<const Entry> range, glm::vec3 to, Found& found) {
  while (!range.empty()) {
    const std::size_t middle = range.size() / 2;
    const Entry& entry = range[middle];
    const glm::vec3 offset = to - entry.point;
    const float squared = glm::dot(offset, offset);
    if (squared < found.squaredDistance) found = {squared, entry.index};
    const float beyond = offset[entry.axis];
    search(beyond < 0 ? range.first(middle) : range.subspan(middle + 1), to, found);
    if (beyond * beyond >= found.squaredDistance) return;
    range = beyond < 0 ? range.subspan(middle + 1) : range.first(middle);
  }
}

std::uint32_t PointTree::nearest(glm::vec3 to) const {
  Found found{std::numeric_limits<float>::max(), 0};
  search(entries_, to, found);
  return found.index;
}

}  // namespace pelage
