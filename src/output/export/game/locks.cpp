#include "output/export/game/locks.h"

#include "core/parallel.h"
#include "core/vectors.h"
#include "groom/rest_surface.h"
#include "output/export/game/clusters.h"

namespace pelage {
namespace {

// All but the lock's strands and `across`, from at most `most` of the members. The path steps along
// the mean direction of the strands that reach so far, since the mean of their points would fall
// short.
Lock measured(const BoundStrands& strands, std::span<const std::uint32_t> members,
              std::size_t most) {
  const std::size_t count = std::min(members.size(), most);
  const auto member = [&](std::size_t i) { return members[i * members.size() / count]; };
  Lock lock;
  std::vector<float> lengths;
  std::vector<glm::vec3> reached;
  for (std::size_t i = 0; i < count; ++i) {
    const BoundStrands::Strand& strand = strands.all[member(i)];
    lengths.push_back(strand.length);
    reached.emplace_back(strands.pointAt(member(i), 0));
    lock.strandWidth += strand.width / static_cast<float>(count);
    lock.colour += strand.colour / static_cast<float>(count);
  }
  constexpr std::size_t kOneIn = 12;  // of the strands, which may be longer than the card
  constexpr std::size_t kFew = 4;     // from this many on, a lone guard hair does not set it
  std::ranges::sort(lengths, std::greater());
  lock.length = lengths[std::max<std::size_t>(count / kOneIn, count >= kFew ? 1 : 0)];
  lock.path[0] = reached[0];
  glm::vec3 centre(0);
  for (const glm::vec3 root : reached) centre += root / static_cast<float>(count);
  float squares = 0;
  float samples = 0;
  for (int step = 1; step <= Lock::kSteps; ++step) {
    const float distance = lock.length * static_cast<float>(step) / Lock::kSteps;
    glm::vec4 sum(0);  // w counts
    for (std::size_t i = 0; i < count; ++i) {
      const float share = distance / strands.all[member(i)].length;
      if (share > 1.001f) continue;
      const glm::vec3 point = strands.pointAt(member(i), share);
      sum += glm::vec4(point - reached[i], 1);
      squares += glm::dot(reached[i] - centre, reached[i] - centre);
      reached[i] = point;
    }
    samples += sum.w;
    centre += glm::vec3(sum) / sum.w;
    lock.path[step] = lock.path[step - 1] + glm::vec3(sum) / sum.w;
  }
  lock.radius = std::sqrt(squares / samples / 2);  // along each of two axes
  return lock;
}

int segmentsFor(const Lock& lock) {
  // A card may stray from the path by these shares of the lock's radius and of its length.
  const float tolerance = 0.6f * lock.radius + 0.02f * lock.length;
  for (const int segments : {1, 2, 3, 4, 6, 8}) {
    const int steps = Lock::kSteps / segments;
    bool near = true;
    for (int step = 0; step < Lock::kSteps && near; ++step) {
      const int start = step - step % steps;
      const float share = static_cast<float>(step - start) / static_cast<float>(steps);
      const glm::vec3 onChord = glm::mix(lock.path[start], lock.path[start + steps], share);
      near = glm::distance(onChord, lock.path[step]) <= tolerance;
    }
    if (near) return segments;
  }
  return Lock::kSteps / 2;
}

// Parallel transport, so that the card does not twist.
void findAcross(glm::vec3 normal, Lock& lock) {
  constexpr float kUpright = 1e-3f;  // the sine of a lean that gives no direction
  const glm::vec3 chord = lock.path[Lock::kSteps / 2] - lock.path[0];
  glm::vec3 across =
      unitOr(glm::cross(chord, normal) + kUpright * lock.length * anyPerpendicular(normal),
             anyPerpendicular(normal));
  for (int step = 0; step <= Lock::kSteps; ++step) {
    constexpr int kReach = 2;  // steps to each side, which evens out a curl
    const glm::vec3 tangent =
        lock.path[std::min(step + kReach, Lock::kSteps)] - lock.path[std::max(step - kReach, 0)];
    across = lock.across[step] = unitOr(glm::cross(glm::cross(tangent, across), tangent), across);
  }
}

}  // namespace

std::vector<Lock> findLocks(const BoundStrands& strands, int triangles) {
  constexpr std::size_t kStrandsToCost = 8;
  constexpr std::size_t kStrandsToMeasure = 48;
  constexpr float kDirectionWeight = 0.6f;  // times the mean length
  constexpr float kShortest = 0.2f;         // the same: shorter fur gets no more cards
  constexpr float kNarrowest = 0.025f;      // radius over length: thinner cards would only flicker
  const float meanLength = strands.meanLength();
  std::vector<Feature> features(strands.all.size());
  for (std::size_t s = 0; s < features.size(); ++s) {
    const glm::vec3 root = strands.pointAt(s, 0);
    const glm::vec3 chord = glm::vec3(strands.pointAt(s, 1)) - root;
    features[s] = {root,
                   chord * (kDirectionWeight * std::min(meanLength / strands.all[s].length, 1.f))};
  }
  std::vector<Cluster> clusters =
      findClusters(features, triangles, [&](std::span<const std::uint32_t> members) {
        const Lock lock = measured(strands, members, kStrandsToCost);
        const bool narrow = lock.radius < kNarrowest * lock.length;
        return ClusterCost{Lock::kSegmentTriangles * segmentsFor(lock),
                           narrow ? 0 : 1 / (lock.length + kShortest * meanLength)};
      });
  std::vector<Lock> locks(clusters.size());
  const auto finish = [&](std::size_t i) {
    Lock& lock = locks[i] = measured(strands, clusters[i].members, kStrandsToMeasure);
    lock.strands = std::move(clusters[i].members);
    lock.segments = clusters[i].cost.amount / Lock::kSegmentTriangles;
    findAcross(strands.all[lock.strands[0]].normal, lock);
  };
  parallelFor(locks.size(), finish, 64);
  return locks;
}

}  // namespace pelage
