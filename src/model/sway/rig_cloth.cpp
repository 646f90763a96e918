// A cloth is pinned along its hoist: the straight edge that has something rigid beside most of it.

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

#include "model/sway/fits.h"
#include "model/sway/sheet.h"

namespace pelage {
namespace {

// Shares of the cloth's size.
constexpr float kFarthestHolder = 0.15f;  // a rope or rings may lie between
constexpr float kEdgeWidth = 0.01f;

// The points on the convex hull (Andrew 1979).
std::vector<glm::vec2> hullOf(std::vector<glm::vec2> points) {
  std::ranges::sort(points, {}, [](glm::vec2 p) { return std::pair(p.x, p.y); });
  std::vector<glm::vec2> hull;
  for (int half = 0; half < 2; ++half) {
    const std::size_t start = hull.size();
    for (const glm::vec2 point : points) {
      while (hull.size() >= start + 2) {
        const glm::vec2 a = hull.back() - hull[hull.size() - 2], b = point - hull.back();
        if (a.x * b.y > a.y * b.x) break;
        hull.pop_back();
      }
      hull.push_back(point);
    }
    std::ranges::reverse(points);
  }
  return hull;
}

// One cloth, in the axes of its plane.
class ClothFit {
 public:
  ClothFit(const FitMesh& mesh, const MeshPiece& piece) : mesh_(mesh), plane_(mesh, piece) {
    for (const std::uint32_t t : piece.triangles) {
      for (int i = 0; i < 3; ++i) vertices_.push_back(mesh.model.triangles[t][i]);
    }
    std::ranges::sort(vertices_);
    vertices_.erase(std::unique(vertices_.begin(), vertices_.end()), vertices_.end());
    for (const std::uint32_t v : vertices_) {
      box_.add(local(v));
      hull_.emplace_back(local(v));
    }
    hull_ = hullOf(std::move(hull_));
    size_ = box_.longestSide();
  }

  // Sets the freedom of its vertices, and returns its length from hoist to fly.
  float rig(const TriangleMask& sways, std::vector<float>& freedom, SwayRig::Cloth& cloth) const {
    if (size_ == 0) return 0;
    const glm::vec2 outward = findHoist(holders(sways));
    const Edge hoist = edgeToward(outward);
    const float length = hoist.reach + edgeToward(-outward).reach;
    const float pinned = kEdgeWidth * length;
    Bounds onHoist;
    for (const std::uint32_t v : vertices_) {
      const float away = hoist.reach - glm::dot(glm::vec2(local(v)), outward);
      freedom[v] = away > pinned ? std::min((away - pinned) / (length - pinned), 1.f) : 0;
      if (freedom[v] == 0) onHoist.add(local(v));
    }
    const glm::vec2 along = hoist.along.y < 0 ? -hoist.along : hoist.along;
    const float top = hoist.along.y < 0 ? -hoist.from : hoist.to;
    const glm::mat3 modelFromPlane = glm::transpose(mesh_.uprightFromModel) * plane_.axes;
    const glm::vec3 x(-outward, 0), y(along, 0);
    const glm::mat3 planeFromCloth(x, y, glm::cross(x, y));
    const glm::vec3 origin(hoist.reach * outward + top * along, onHoist.centre().z);
    cloth = {glm::mat4(modelFromPlane * planeFromCloth)};
    cloth.modelFromCloth[3] = glm::vec4(modelFromPlane * origin, 1);
    for (const std::uint32_t v : vertices_) cloth.bounds.add((local(v) - origin) * planeFromCloth);
    return length;
  }

 private:
  // Where the cloth meets a straight line that is brought up to it.
  struct Edge {
    glm::vec2 along{0};
    float reach = 0;         // how far out the line is
    float from = 0, to = 0;  // along it
  };

  glm::vec3 local(std::uint32_t vertex) const { return plane_.local(mesh_.positions[vertex]); }

  Edge edgeToward(glm::vec2 outward) const {
    constexpr float kFar = std::numeric_limits<float>::max();
    Edge edge{{-outward.y, outward.x}, -kFar, kFar, -kFar};
    for (const glm::vec2 point : hull_) edge.reach = std::max(edge.reach, glm::dot(point, outward));
    for (const glm::vec2 point : hull_) {
      if (glm::dot(point, outward) < edge.reach - kEdgeWidth * size_) continue;
      edge.from = std::min(edge.from, glm::dot(point, edge.along));
      edge.to = std::max(edge.to, glm::dot(point, edge.along));
    }
    return edge;
  }

  // Points on the edges of what is rigid near it: one for each cell of a grid over the plane. Their
  // Z is how far they are off the cloth.
  std::vector<glm::vec3> holders(const TriangleMask& sways) const {
    constexpr float kCellsASide = 64, kMostSteps = 4096;
    const float cell = size_ / kCellsASide;
    const Bounds around = box_.grown(kFarthestHolder * size_);
    std::map<std::pair<int, int>, glm::vec3> cells;
    for (std::uint32_t t = 0; t < sways.size(); ++t) {
      for (int i = 0; i < 3 && !sways[t]; ++i) {
        const glm::vec3 a = local(mesh_.model.triangles[t][i]);
        const glm::vec3 b = local(mesh_.model.triangles[t][(i + 1) % 3]);
        if (around.overlap({glm::min(a, b), glm::max(a, b)}).empty()) continue;
        const int steps = 1 + static_cast<int>(std::min(glm::distance(a, b) / cell, kMostSteps));
        for (int step = 0; step < steps; ++step) {
          glm::vec3 point = glm::mix(a, b, static_cast<float>(step) / static_cast<float>(steps));
          if (!encloses(around, {point, point})) continue;
          const glm::ivec3 index((point - around.min) / cell);
          point.z = std::abs(point.z - std::clamp(point.z, box_.min.z, box_.max.z));
          glm::vec3& kept = cells.try_emplace({index.x, index.y}, point).first->second;
          if (point.z < kept.z) kept = point;
        }
      }
    }
    std::vector<glm::vec3> points;
    points.reserve(cells.size());
    for (const auto& [index, point] : cells) points.push_back(point);
    return points;
  }

  // From 0 to 1: how closely holders run along the whole of an edge.
  float heldShare(glm::vec2 outward, const Edge& edge, const std::vector<glm::vec3>& points) const {
    std::array<float, 12> closeness{};
    for (const glm::vec3 point : points) {
      const float share =
          (glm::dot(glm::vec2(point), edge.along) - edge.from) / (edge.to - edge.from);
      if (share < 0 || share >= 1) continue;
      const float gap = std::hypot(glm::dot(glm::vec2(point), outward) - edge.reach, point.z);
      float& best = closeness.at(static_cast<std::size_t>(share * closeness.size()));
      best = std::max(best, 1 - gap / (kFarthestHolder * size_));
    }
    return std::accumulate(closeness.begin(), closeness.end(), 0.f) / closeness.size();
  }

  // The direction from the cloth out across its hoist.
  glm::vec2 findHoist(const std::vector<glm::vec3>& points) const {
    constexpr float kShortestEdge = 0.05f;  // of its size
    constexpr float kLeastHeld = 0.3f;
    constexpr float kSquareBonus = 1.05f;  // most hoists are exactly upright or level
    constexpr float kTopBonus = 0.15f;     // held on two sides, cloth hangs from the upper
    glm::vec2 best = hoistWithoutHolder();
    float bestScore = 0;
    for (int degrees = 0; degrees < 360 && !points.empty(); ++degrees) {
      const float angle = glm::radians(static_cast<float>(degrees));
      const bool square = degrees % 90 == 0;
      glm::vec2 outward(std::cos(angle), std::sin(angle));
      if (square) outward = glm::round(outward);
      const Edge edge = edgeToward(outward);
      const float length = (edge.to - edge.from) / size_;
      const float held = length < kShortestEdge ? 0 : heldShare(outward, edge, points);
      const float score = held * held * std::sqrt(length) * (square ? kSquareBonus : 1) *
                          (1 + kTopBonus * outward.y);
      if (held < kLeastHeld || score <= bestScore) continue;
      bestScore = score;
      best = outward;
    }
    return best;
  }

  // A long drop is a banner. A flag's hoist is at the left of its picture, or else toward -X.
  glm::vec2 hoistWithoutHolder() const {
    constexpr float kBannerShape = 1.4f;
    if (box_.size().y > kBannerShape * box_.size().x) return {0, 1};
    float agreement = 0;
    for (const std::uint32_t v : vertices_) {
      agreement += (local(v).x - box_.centre().x) * (mesh_.model.vertices[v].uv.x - 0.5f);
    }
    // An even sheet with U running backward gives -1/12 of this.
    constexpr float kClearlyBackward = -0.04f;
    const float whole = box_.size().x * static_cast<float>(vertices_.size());
    return {mesh_.model.hasUvs && agreement < kClearlyBackward * whole ? 1 : -1, 0};
  }

  const FitMesh& mesh_;
  SheetPlane plane_;
  std::vector<std::uint32_t> vertices_;
  std::vector<glm::vec2> hull_;
  Bounds box_;
  float size_ = 0;
};

}  // namespace

// Each cloth has its own hoist. The largest gives the frame and the length.
float rigCloth(const FitMesh& mesh, const TriangleMask& sways, SwayRig& rig) {
  float mainLength = 0;
  for (const MeshPiece& piece : joinTouching(mesh.pieces(sways))) {
    SwayRig::Cloth cloth;
    const float length = ClothFit(mesh, piece).rig(sways, rig.freedom, cloth);
    if (rig.cloth || length == 0) continue;
    rig.cloth = cloth;
    mainLength = length;
  }
  return mainLength;
}

}  // namespace pelage
