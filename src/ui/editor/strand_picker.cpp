#include "ui/editor/strand_picker.h"

#include <algorithm>
#include <utility>

namespace pelage {

StrandPicker::StrandPicker(const Stage& stage, std::size_t object, std::size_t layer) {
  constexpr std::uint32_t kEnough = 2048, kMostTried = 32'768;
  constexpr int kSegments = 9;
  const Groom& groom = *stage.assets()[object].grooms[layer];
  // A painted mane has few of its layer's strands.
  const std::uint32_t most = std::min({kMostTried, groom.pageCount() * kPageSlots, groom.limit()});
  std::uint32_t count = 0;
  for (std::uint32_t grown = 0; count < most && grown < kEnough; ++count) {
    grown += groom.root(count).length > 0 ? 1 : 0;
  }
  strands_ = stage.readStrands(object, {.count = count, .segments = kSegments, .layer = layer});
  for (const std::uint32_t id : strands_.ids) {
    const auto [triangle, weights] = SurfacePoint::of(groom.root(id));
    roots_.push_back({triangle, {1 - weights.x - weights.y, weights.x, weights.y}});
  }
  if (!roots_.empty()) {
    spacing_ = std::sqrt(groom.area() / static_cast<float>(strands_.ids.back() + 1));
  }
}

std::vector<StrandHit> StrandPicker::under(const Projection& view, glm::vec2 point, float radius,
                                           float behind) const {
  const glm::mat4 viewFromStage = view.camera.viewFromWorld();
  const float spread = view.spread();
  const float nearPlane = view.camera.nearPlane();
  const int segments = strands_.pointsPerStrand - 1;
  std::vector<StrandHit> hits;
  for (std::size_t strand = 0; strand < roots_.size(); ++strand) {
    const glm::vec4* points = &strands_.points[strand * strands_.pointsPerStrand];
    StrandHit best{strand, roots_[strand], 0, 0, 0, 1};
    glm::vec3 last(0);  // from the pointer in radii, and its depth
    float reach = 0;
    for (int k = 0; k <= segments; ++k) {
      const glm::vec3 seen = viewFromStage * glm::vec4(glm::vec3(points[k]), 1);
      const glm::vec2 inView = view.centre + glm::vec2(seen.x, -seen.y) / (-seen.z * spread);
      const glm::vec3 next((inView - point) / radius, -seen.z);
      const glm::vec3 from = std::exchange(last, next);
      if (k == 0) continue;
      const float link = glm::distance(glm::vec3(points[k - 1]), glm::vec3(points[k]));
      const glm::vec2 way = next - from;
      const float t =
          std::clamp(-glm::dot(glm::vec2(from), way) / (glm::dot(way, way) + 1e-12f), 0.f, 1.f);
      const glm::vec3 nearest = glm::mix(from, next, t);
      const float away = glm::length(glm::vec2(nearest));
      if (away < best.away && nearest.z < behind && std::min(from.z, next.z) > nearPlane) {
        best.along = (static_cast<float>(k - 1) + t) / static_cast<float>(segments);
        best.reach = reach + t * link;
        best.depth = nearest.z;
        best.away = away;
      }
      reach += link;
    }
    if (best.away < 1) hits.push_back(best);
  }
  if (hits.empty()) return hits;
  constexpr float kDeepest = 3;  // radii behind the outermost strand
  const float front = std::ranges::min(hits, {}, &StrandHit::depth).depth;
  std::erase_if(hits, [&](const StrandHit& hit) {
    return hit.depth > front * (1 + kDeepest * radius * spread);
  });
  std::ranges::stable_sort(hits, {}, &StrandHit::away);
  return hits;
}

void StrandPicker::carry(const StrandHit& hit, glm::vec3 distance) {
  const int segments = strands_.pointsPerStrand - 1;
  const float held = std::max(hit.along * static_cast<float>(segments), 1.f);
  for (int k = 1; k <= segments; ++k) {
    strands_.points[hit.strand * strands_.pointsPerStrand + k] +=
        glm::vec4(distance * std::min(static_cast<float>(k) / held, 1.f), 0);
  }
}

}  // namespace pelage
