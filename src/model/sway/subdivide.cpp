#include "model/sway/subdivide.h"

#include <algorithm>
#include <unordered_map>

#include "core/vectors.h"
#include "model/geometry.h"
#include "model/pose.h"
#include "model/weld.h"

namespace pelage {
namespace {

// Gives a new vertex half of each item of two others, summing those that have the same `key`.
// `addHalf(sum, item, sign)` adds half of an item, or takes it away.
template <class Item, class Key, class Add>
void appendMean(std::vector<Item>& items, std::vector<std::uint32_t>& start, glm::uvec2 ends,
                Key Item::*key, const Add& addHalf) {
  const std::size_t first = items.size();
  for (const std::uint32_t end : {ends.x, ends.y}) {
    for (std::uint32_t i = start[end]; i < start[end + 1]; ++i) {
      const Item item = items[i];
      std::size_t own = first;
      while (own < items.size() && items[own].*key != item.*key) ++own;
      if (own == items.size()) {
        items.push_back(item);
        addHalf(items[own], item, -1.f);
      } else {
        addHalf(items[own], item, 1.f);
      }
    }
  }
  start.push_back(static_cast<std::uint32_t>(items.size()));
}

class Subdivider {
 public:
  Subdivider(Model& model, TriangleMask& chosen)
      : model_(model),
        chosen_(chosen),
        rest_(posedPositions(model, restPose(model))),
        weld_(weldByPosition(rest_)) {}

  // Notes the edges to halve, and returns how many triangles that adds, about.
  std::size_t markEdges(float longest) {
    marked_.clear();
    middles_.clear();
    for (std::size_t t = 0; t < chosen_.size(); ++t) {
      for (int i = 0; i < 3 && chosen_[t]; ++i) {
        const std::uint32_t a = model_.triangles[t][i], b = model_.triangles[t][(i + 1) % 3];
        if (glm::distance(rest_[a], rest_[b]) > longest) {
          marked_.emplace(edgeKey(weld_[a], weld_[b]), Shells::kNone);
        }
      }
    }
    return 2 * marked_.size();
  }

  void splitMarked() {
    std::vector<glm::uvec3> triangles;
    TriangleMask chosen;
    for (Part& part : model_.parts) {
      const auto first = static_cast<std::uint32_t>(triangles.size());
      for (std::uint32_t t = part.firstTriangle; t < part.firstTriangle + part.triangleCount; ++t) {
        split(model_.triangles[t], triangles);
        chosen.resize(triangles.size(), chosen_[t]);
      }
      part.firstTriangle = first;
      part.triangleCount = static_cast<std::uint32_t>(triangles.size()) - first;
    }
    model_.triangles = std::move(triangles);
    chosen_ = std::move(chosen);
  }

 private:
  // Cuts across the longest of its marked edges, and then each half in the same way.
  void split(glm::uvec3 triangle, std::vector<glm::uvec3>& out) {
    int side = -1;
    float longest = -1;
    for (int i = 0; i < 3; ++i) {
      const std::uint32_t a = triangle[i], b = triangle[(i + 1) % 3];
      const float length = glm::distance(rest_[a], rest_[b]);
      if (length <= longest || !marked_.contains(edgeKey(weld_[a], weld_[b]))) continue;
      side = i;
      longest = length;
    }
    if (side < 0) return out.push_back(triangle);
    const std::uint32_t a = triangle[side], b = triangle[(side + 1) % 3];
    const std::uint32_t opposite = triangle[(side + 2) % 3], middle = middleOf(a, b);
    split({a, middle, opposite}, out);
    split({middle, b, opposite}, out);
  }

  std::uint32_t middleOf(std::uint32_t a, std::uint32_t b) {
    const auto index = static_cast<std::uint32_t>(rest_.size());
    const auto [known, added] = middles_.try_emplace(edgeKey(a, b), index);
    if (!added) return known->second;
    std::uint32_t& weld = marked_.at(edgeKey(weld_[a], weld_[b]));
    if (weld == Shells::kNone) weld = index;
    weld_.push_back(weld);
    rest_.push_back(0.5f * (rest_[a] + rest_[b]));

    const Vertex p = model_.vertices[a], q = model_.vertices[b];
    model_.vertices.push_back({0.5f * (p.position + q.position),
                               unitOr(p.normal + q.normal, p.normal),
                               unitOr(p.smoothNormal + q.smoothNormal, p.smoothNormal),
                               0.5f * (p.uv + q.uv), 0.5f * (p.colour + q.colour)});
    if (!model_.secondUvs.empty()) {
      model_.secondUvs.push_back(0.5f * (model_.secondUvs[a] + model_.secondUvs[b]));
    }
    appendMean(model_.influences, model_.influenceStart, {a, b}, &Influence::joint,
               [](Influence& sum, const Influence& item, float sign) {
                 sum.weight += sign * 0.5f * item.weight;
               });
    appendMean(model_.morphs, model_.morphStart, {a, b}, &MorphDelta::target,
               [](MorphDelta& sum, const MorphDelta& item, float sign) {
                 sum.position += sign * 0.5f * item.position;
                 sum.normal += sign * 0.5f * item.normal;
               });
    return index;
  }

  Model& model_;
  TriangleMask& chosen_;
  std::vector<glm::vec3> rest_;
  std::vector<std::uint32_t> weld_;
  std::unordered_map<std::uint64_t, std::uint32_t> marked_;   // welded edges, and their middles
  std::unordered_map<std::uint64_t, std::uint32_t> middles_;  // the same for each side of a seam
};

}  // namespace

bool subdivide(Model& model, TriangleMask& chosen, float longest) {
  constexpr std::size_t kMostAdded = 500'000;
  if (!(longest > 0)) return false;
  const std::size_t before = model.triangles.size();
  Subdivider subdivider(model, chosen);
  for (std::size_t more = subdivider.markEdges(longest);
       more > 0 && model.triangles.size() + more <= before + kMostAdded;
       more = subdivider.markEdges(longest)) {
    subdivider.splitMarked();
  }
  return model.triangles.size() > before;
}

}  // namespace pelage
