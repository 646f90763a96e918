// A ray is cast along the skin's normal, and where that is not conclusive, four more round it. Rays
// need no watertight mesh: a leg may be an open tube, pushed into a trunk that has holes.

#include "groom/occlusion.h"

#include <algorithm>

#include "model/analysis/analysis.h"
#include "model/clip.h"
#include "model/geometry.h"

namespace pelage {

namespace {

// As shares of the span, which is about a wolf's length.
constexpr float kTightCover = 0.02f;   // most of a default strand: a bald part this near is pierced
constexpr float kLooseCover = 0.12f;   // a part this near covers skin if it does so on all sides
constexpr float kSharedRays = 0.003f;  // points nearer than this share their rays
constexpr float kRayStart = 2e-5f;     // off the skin, so that a copy of it in place is not met

// A clip may move skin out from under what hid it, which must not leave a bald patch. So a part
// counts only if it keeps within this of its distance from the skin, in each of a few poses.
// Clothes get more room, since it is worse for fur to pierce them.
constexpr float kBuriedDrift = 0.015f;
constexpr float kCoveredDrift = 0.12f;
constexpr std::size_t kPoses = 8;
constexpr float kCollapsed = 0.2f;  // of its size: a clip has scaled it away

// Of all the area. A smaller clear shell is a cornea or a lens, and covers skin. A larger one is a
// bubble or a film over the body, through which the coat should show.
constexpr float kLensArea = 0.1f;

constexpr float kTilt = 0.7f;        // the tangent of the angle of the four rays from the normal
constexpr float kSameNormal = 0.9f;  // a cosine
constexpr std::size_t kMostCompared = 64;  // boxes; with more, all skin is tested

// Where skin may be occluded by something, unless it is of `shell` itself.
struct Zone {
  Bounds bounds;
  std::uint32_t shell = Shells::kNone;
};

}  // namespace

Occlusion::Occlusion(const RestSurface& surface) : surface_(&surface) {
  const Model& model = surface.model();
  if (!model.analysis || !model.analysis->guessed) return;
  shells_ = &model.analysis->shells;
  const std::vector<std::uint32_t>& shellOf = shells_->ofTriangle;
  if (shells_->list.size() == 1 && std::ranges::all_of(surface.furredParts(), std::identity())) {
    return;
  }
  const auto boxOf = [&](std::uint32_t triangle) {
    return triangleBounds(model.triangles[triangle], surface.positions());
  };

  double area = 0;
  for (const SurfaceSums& shell : shells_->list) {
    area += shell.area;
    solid_.push_back(shell.solid());
  }
  span_ = static_cast<float>(std::sqrt(area));
  std::vector<Zone> zones;
  for (const Part& part : model.parts) {
    Bounds bounds;
    for (std::uint32_t t = part.firstTriangle; t < part.firstTriangle + part.triangleCount; ++t) {
      if (part.clear && shellOf[t] != Shells::kNone) solid_[shellOf[t]] = false;
      if (covers(t)) bounds.add(boxOf(t));
    }
    if (!bounds.empty()) zones.push_back({bounds.grown(kLooseCover * span_)});
  }
  for (std::uint32_t shell = 0; shell < solid_.size(); ++shell) {
    if (solid_[shell]) zones.push_back({shells_->list[shell].bounds, shell});
  }

  // Only a solid with another shell's skin in its box needs to be in the hierarchy.
  const bool compared = zones.size() <= kMostCompared;
  std::vector<bool> buries(solid_.size(), !compared);
  candidates_.resize(shellOf.size());
  for (std::uint32_t t = 0; t < shellOf.size(); ++t) {
    if (shellOf[t] == Shells::kNone || !surface.furred(t)) continue;
    candidates_[t] = !compared;
    const Bounds bounds = boxOf(t);
    for (std::size_t i = 0; i < zones.size() && compared; ++i) {
      if (zones[i].shell == shellOf[t] || zones[i].bounds.overlap(bounds).empty()) continue;
      candidates_[t] = true;
      if (zones[i].shell != Shells::kNone) buries[zones[i].shell] = true;
    }
  }
  std::vector<Bvh::Member> members;
  for (std::uint32_t t = 0; t < shellOf.size(); ++t) {
    if (covers(t)) {
      members.push_back({t});
    } else if (shellOf[t] != Shells::kNone && solid_[shellOf[t]] && buries[shellOf[t]]) {
      members.push_back({t, shellOf[t]});
    }
  }
  for (std::size_t shell = 0; shell < solid_.size(); ++shell) {
    solid_[shell] = solid_[shell] && buries[shell];
  }
  bvh_ = Bvh(model.triangles, surface.positions(), std::move(members));
  for (std::size_t i = 0; i < kPoses && !model.clips.empty() && !bvh_.empty(); ++i) {
    // With many clips, these are taken from all along the list.
    poses_.push_back(poseAmongClips(model, i * (model.clips.size() / kPoses + 1)));
  }
}

bool Occlusion::covers(std::uint32_t triangle) const {
  const std::uint32_t shell = shells_->ofTriangle[triangle];
  if (shell == Shells::kNone || surface_->furred(triangle)) return false;
  return !surface_->part(triangle).clear || shells_->list[shell].area < kLensArea * span_ * span_;
}

Occlusion::PosedPoint Occlusion::posed(SurfacePoint point, const Pose& pose) const {
  const glm::uvec3 t = surface_->model().triangles[point.triangle];
  const auto perimeter = [](glm::vec3 a, glm::vec3 b, glm::vec3 c) {
    return glm::distance(a, b) + glm::distance(b, c) + glm::distance(c, a);
  };
  const std::vector<glm::vec3>& rest = surface_->positions();
  const glm::vec3 a = posedPosition(surface_->model(), pose, t.x);
  const glm::vec3 b = posedPosition(surface_->model(), pose, t.y);
  const glm::vec3 c = posedPosition(surface_->model(), pose, t.z);
  return {a + (b - a) * point.weights.x + (c - a) * point.weights.y,
          perimeter(a, b, c) / perimeter(rest[t.x], rest[t.y], rest[t.z])};
}

float Occlusion::drift(SurfacePoint skin, const RayHit& hit) const {
  float most = 0;
  for (const Pose& pose : poses_) {
    const PosedPoint own = posed(skin, pose);
    if (own.scale < kCollapsed) continue;
    const PosedPoint other = posed({hit.triangle, hit.weights}, pose);
    if (other.scale < kCollapsed * own.scale) return std::numeric_limits<float>::max();
    // The whole body may be growing, or its skin only stretching there.
    const float distance = glm::distance(own.position, other.position);
    most = std::max(most, std::min(std::abs(distance - hit.distance),
                                   std::abs(distance / own.scale - hit.distance)));
  }
  return most / span_;
}

Occlusion::RayResult Occlusion::castRay(SurfacePoint skin, glm::vec3 origin, glm::vec3 direction,
                                        std::vector<RayHit>& hits) const {
  const std::uint32_t shell = shells_->ofTriangle[skin.triangle];
  hits.clear();
  bvh_.cast(origin, glm::normalize(direction), shell, hits);
  RayResult result;
  int depth = 0;
  const RayHit* exit = nullptr;  // the nearest
  for (const RayHit& hit : hits) {
    if (surface_->hasHoleAt({hit.triangle, hit.weights})) continue;
    const std::uint32_t other = shells_->ofTriangle[hit.triangle];
    if (other != shell && solid_[other]) {
      depth += hit.fromBehind ? 1 : -1;
      if (hit.fromBehind && (exit == nullptr || hit.distance < exit->distance)) exit = &hit;
    }
    if (hit.distance < std::min(result.cover, kLooseCover * span_) && covers(hit.triangle) &&
        drift(skin, hit) < kCoveredDrift) {
      result.cover = hit.distance;
    }
  }
  result.inside = depth > 0 && drift(skin, *exit) < kBuriedDrift;
  return result;
}

bool Occlusion::occluded(SurfacePoint skin, glm::vec3 position, glm::vec3 normal,
                         std::vector<RayHit>& hits) const {
  // The slant keeps rays off the edges and corners of meshes that are drawn on a grid.
  constexpr glm::vec3 kSlant(0.0013f, 0.0029f, 0.0019f);
  const glm::vec3 origin = position + normal * (kRayStart * span_);
  const RayResult ahead = castRay(skin, origin, normal + kSlant, hits);
  if (ahead.cover < kTightCover * span_) return true;
  bool covered = ahead.cover < kLooseCover * span_;
  int escapesLeft = ahead.inside ? 1 : -1;  // one ray may leave by a hole

  const glm::vec3 x = anyPerpendicular(normal);
  const glm::vec3 y = glm::cross(normal, x);
  for (const glm::vec3 side : {x, -x, y, -y}) {
    if (!covered && escapesLeft < 0) break;
    const RayResult result = castRay(skin, origin, normal + kSlant + kTilt * side, hits);
    covered = covered && result.cover < kLooseCover * span_;
    if (!result.inside) --escapesLeft;
  }
  return covered || escapesLeft >= 0;
}

bool Occlusion::Tester::occluded(SurfacePoint point) {
  if (occlusion_.bvh_.empty() || !occlusion_.candidates_[point.triangle]) return false;
  const RestSurface& surface = *occlusion_.surface_;
  CachedTest test{surface.position(point), surface.frame(point).normal,
                  occlusion_.shells_->ofTriangle[point.triangle]};
  const float near = kSharedRays * occlusion_.span_;
  for (std::size_t i = 0; i < std::min(tested_, recent_.size()); ++i) {
    const CachedTest& earlier = recent_[i];
    const glm::vec3 apart = earlier.position - test.position;
    if (glm::dot(apart, apart) < near * near && earlier.shell == test.shell &&
        glm::dot(earlier.normal, test.normal) > kSameNormal) {
      return earlier.occluded;
    }
  }
  test.occluded = occlusion_.occluded(point, test.position, test.normal, hits_);
  recent_[tested_++ % recent_.size()] = test;
  return test.occluded;
}

}  // namespace pelage
