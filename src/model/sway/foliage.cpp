// A pot is a squat piece at the bottom whose wall goes all the way round. It ends where the wall
// does, or narrows to a stem, so a plant that is one mesh with its pot is found too.

#include <algorithm>
#include <array>
#include <glm/gtc/constants.hpp>
#include <numeric>

#include "model/sway/fits.h"

namespace pelage {
namespace {

constexpr int kSlices = 96;  // up the whole model
constexpr int kSpokes = 12;
// Shares of the model's height.
constexpr float kFootHeight = 0.03f;

// How much of a plant's height, or a tree's, its pot can have.
float tallestPot(SwayFit fit) {
  return fit == SwayFit::Tree ? 0.35f : 0.85f;
}

// The vertices near the bottom of some triangles.
Bounds footOf(const FitMesh& mesh, std::span<const std::uint32_t> triangles, float below) {
  Bounds foot;
  for (const std::uint32_t t : triangles) {
    for (int i = 0; i < 3; ++i) {
      if (mesh.corners(t)[i].y <= below) foot.add(mesh.corners(t)[i]);
    }
  }
  return foot;
}

// How far a piece reaches along level spokes from the middle of its foot, at each slice.
class WallProfile {
 public:
  WallProfile(const FitMesh& mesh, const MeshPiece& piece, const Bounds& whole)
      : bottom_(whole.min.y),
        step_(whole.size().y / kSlices),
        middle_(footOf(mesh, piece.triangles, piece.bounds.min.y + kFootHeight * whole.size().y)
                    .centre()) {
    for (const std::uint32_t t : piece.triangles) cut(mesh.corners(t));
  }

  // The box of the lowest run of slices whose wall is closed and wide. Empty if there is none.
  Bounds lowestWall() const {
    constexpr float kStemShare = 0.25f;  // of the widest so far
    Bounds wall;
    float widest = 0;
    for (int slice = 0; slice < kSlices; ++slice) {
      const std::array<float, kSpokes>& reach = reaches_.at(slice);
      const float radius = std::accumulate(reach.begin(), reach.end(), 0.f) / kSpokes;
      if (std::ranges::count(reach, 0.f) > 0 || radius < kStemShare * widest) {
        if (wall.empty()) continue;
        break;
      }
      widest = std::max(widest, radius);
      for (int spoke = 0; spoke < kSpokes; ++spoke) {
        const glm::vec2 end = reach.at(spoke) * spokeWay(spoke);
        wall.add(glm::vec3(middle_.x + end.x, heightOf(slice) + step_, middle_.z + end.y));
      }
    }
    return wall;
  }

 private:
  // Off the axes, where a mesh's edges tend to lie.
  static glm::vec2 spokeWay(int spoke) {
    const float angle = glm::two_pi<float>() * (static_cast<float>(spoke) + 0.13f) / kSpokes;
    return {std::cos(angle), std::sin(angle)};
  }
  float heightOf(int slice) const { return bottom_ + step_ * (static_cast<float>(slice) + 0.5f); }

  void cut(const glm::mat3& corners) {
    const auto [low, high] = std::minmax({corners[0].y, corners[1].y, corners[2].y});
    for (int slice = std::max(static_cast<int>((low - bottom_) / step_), 0);
         slice < kSlices && heightOf(slice) <= high; ++slice) {
      std::array<glm::vec2, 2> ends{};
      std::size_t found = 0;
      for (int i = 0; i < 3; ++i) {
        const glm::vec3 a = corners[i], b = corners[(i + 1) % 3];
        if ((a.y < heightOf(slice)) == (b.y < heightOf(slice))) continue;
        const glm::vec3 point = glm::mix(a, b, (heightOf(slice) - a.y) / (b.y - a.y)) - middle_;
        ends.at(found++) = {point.x, point.z};
      }
      if (found == 2) cross(ends[0], ends[1], reaches_.at(slice));
    }
  }
  static void cross(glm::vec2 a, glm::vec2 b, std::array<float, kSpokes>& reach) {
    for (int spoke = 0; spoke < kSpokes; ++spoke) {
      const glm::vec2 way = spokeWay(spoke);
      const float sideA = way.x * a.y - way.y * a.x, sideB = way.x * b.y - way.y * b.x;
      if ((sideA < 0) == (sideB < 0)) continue;
      const float distance = glm::dot(glm::mix(a, b, sideA / (sideA - sideB)), way);
      reach.at(spoke) = std::max(reach.at(spoke), distance);
    }
  }

  float bottom_, step_;
  glm::vec3 middle_;
  std::array<std::array<float, kSpokes>, kSlices> reaches_{};
};

float levelWidth(const Bounds& box) {
  return std::max(box.size().x, box.size().z);
}

// A pot may stand in a saucer, and have a rim that is a piece of its own. Empty if there is none.
Bounds findPot(const FitMesh& mesh, std::vector<MeshPiece> pieces, SwayFit fit) {
  constexpr float kMostSlender = 4;  // height over width: more is a stem
  constexpr float kMostStep = 1.8f;  // between the widths of one part of it and the next
  constexpr std::size_t kFewestTriangles = 4;
  const Bounds whole = mesh.boundsOf(mesh.body);
  const float height = whole.size().y;
  if (!(height > 0)) return {};
  std::ranges::stable_sort(pieces, {}, [](const MeshPiece& piece) { return piece.bounds.min.y; });
  Bounds pot;
  for (const MeshPiece& piece : pieces) {
    const float rim = pot.empty() ? whole.min.y : pot.max.y;
    if (piece.bounds.min.y > rim + kFootHeight * height) break;
    if (piece.triangles.size() < kFewestTriangles) continue;
    Bounds wall = WallProfile(mesh, piece, whole).lowestWall();
    if (wall.empty()) continue;
    wall.min.y = piece.bounds.min.y;
    if (wall.max.y >= piece.bounds.max.y) wall = piece.bounds;
    const float step = pot.empty() ? 1 : levelWidth(wall) / levelWidth(pot);
    const bool stacks = piece.bounds.min.y <= whole.min.y + kFootHeight * height ||
                        std::max(step, 1 / step) < kMostStep;
    if (stacks && wall.size().y < kMostSlender * levelWidth(wall) &&
        wall.max.y < whole.min.y + tallestPot(fit) * height) {
      pot.add(wall);
    }
  }
  return pot;
}

// What the plant grows out of: all that is rigid, unless that has a stake or a trunk in it.
Bounds baseOf(const FitMesh& mesh, const TriangleMask& sways, SwayFit fit) {
  TriangleMask rigid = mesh.body;
  std::vector<std::uint32_t> all;
  for (std::uint32_t t = 0; t < rigid.size(); ++t) {
    if (mesh.body[t]) all.push_back(t);
    rigid[t] = rigid[t] && !sways[t];
  }
  const Bounds whole = mesh.boundsOf(mesh.body);
  Bounds base = mesh.boundsOf(rigid);
  if (!base.empty() && base.max.y > whole.min.y + tallestPot(fit) * whole.size().y) {
    base = findPot(mesh, mesh.pieces(mesh.body), fit);
  }
  if (!base.empty()) return base;
  base = footOf(mesh, all, whole.min.y + kFootHeight * whole.size().y);
  base.max.y = base.min.y;
  return base;
}

}  // namespace

TriangleMask findFoliage(const FitMesh& mesh, SwayFit fit) {
  const std::vector<MeshPiece> pieces = mesh.pieces(mesh.body);
  const Bounds pot = findPot(mesh, pieces, fit);
  TriangleMask sways = mesh.body;
  if (pot.empty()) return sways;
  // Room for handles, a square pot's corners and heaped soil.
  constexpr float kSideRoom = 0.25f, kHeadRoom = 0.02f;
  const glm::vec3 room = levelWidth(pot) * glm::vec3(kSideRoom, kHeadRoom, kSideRoom);
  const Bounds around{pot.min - room, pot.max + room};
  for (const MeshPiece& piece : pieces) {
    const bool inside = encloses(around, piece.bounds);
    // Only a piece that stands on the ground can be pot and plant in one.
    if (!inside && piece.bounds.min.y > pot.min.y + kHeadRoom * pot.size().y) continue;
    for (const std::uint32_t t : piece.triangles) {
      sways[t] = !encloses(around, triangleBounds(mesh.model.triangles[t], mesh.positions));
    }
  }
  return sways;
}

// By straight distance, and not along the surface, so that loose leaves stay on their twigs.
float rigFoliage(const FitMesh& mesh, const TriangleMask& sways, SwayFit fit, SwayRig& rig) {
  const Bounds base = baseOf(mesh, sways, fit);
  // A tree's boughs give more than its trunk.
  const glm::vec3 give = fit == SwayFit::Tree ? glm::vec3(1.4f, 1, 1.4f) : glm::vec3(1);
  float farthest = 0;
  for (std::size_t v = 0; v < mesh.positions.size(); ++v) {
    if (rig.rigid[v]) continue;
    const glm::vec3 place = mesh.positions[v];
    rig.freedom[v] = glm::length(give * (place - glm::clamp(place, base.min, base.max)));
    farthest = std::max(farthest, rig.freedom[v]);
  }
  for (float& freedom : rig.freedom) freedom = farthest > 0 ? freedom / farthest : 0;
  return farthest;
}

}  // namespace pelage
