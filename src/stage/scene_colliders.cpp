#include "stage/scene_colliders.h"

#include "gpu/profiler.h"

namespace pelage {
namespace {

std::uint64_t collidingStrands(const Actor& actor) {
  std::uint64_t strands = 0;
  for (const FurLayer* layer : actor.pelt().grown()) {
    if (layer->needsFields()) strands += layer->strands();
  }
  return strands;
}

std::vector<bool> furredParts(const Actor& actor) {
  std::vector<bool> furred(actor.mesh().model().parts.size());
  for (const FurLayer* layer : actor.pelt().grown()) {
    const std::vector<bool>& own = layer->roots()->groom().furredParts();
    for (std::size_t part = 0; part < furred.size(); ++part)
      furred[part] = furred[part] || own[part];
  }
  return furred;
}

}  // namespace

int SceneColliders::sideFor(std::uint64_t strands, float detail) {
  // A field never has many more voxels than this for each strand that it serves.
  constexpr std::uint64_t kVoxelsAStrand = 8192;
  constexpr int kSmallestSide = 32;
  // A machine that draws less of the fur than this cannot spare the time for a fine field either.
  constexpr float kCoarseDetail = 0.15f;
  std::uint64_t side = DistanceField::kLargestSide / (detail < kCoarseDetail ? 2 : 1);
  while (side > kSmallestSide && side * side * side > kVoxelsAStrand * strands) side /= 2;
  return static_cast<int>(side);
}

void SceneColliders::findContacts(std::span<const Actor> actors) {
  entries_.resize(actors.size());
  for (Entry& entry : entries_) {
    entry.neighbours.clear();
    entry.obstacle = false;
  }
  for (std::size_t i = 0; i < actors.size(); ++i) {
    if (collidingStrands(actors[i]) == 0) continue;
    const Bounds fur = actors[i].bounds();
    for (std::size_t other = 0; other < actors.size(); ++other) {
      if (other == i || !actors[other].settings().surface.collide) continue;
      if (fur.overlap(actors[other].bareBounds()).empty()) continue;
      entries_[i].neighbours.push_back(other);
      entries_[other].obstacle = true;
    }
  }
}

void SceneColliders::build(std::span<const Actor> actors, GpuAssets& gpu, float detail) {
  std::vector<FieldJob> bodies;
  std::vector<std::vector<FieldJob>> obstacleRounds;
  try {
    for (std::size_t i = 0; i < actors.size(); ++i) {
      const std::uint64_t strands = collidingStrands(actors[i]);
      if (strands == 0) {
        entries_[i] = {};
        continue;
      }
      planBody(entries_[i], actors[i], gpu, sideFor(strands, detail), bodies);
      planObstacles(i, actors, gpu, sideFor(strands, detail), obstacleRounds);
    }
    if (!bodies.empty()) {
      const Pass pass("fur collider");
      builder_.run(bodies);
    }
    if (obstacleRounds.empty()) return;
    const Pass pass("fur contact");
    for (const std::vector<FieldJob>& round : obstacleRounds) builder_.run(round);
  } catch (const std::exception&) {
    entries_.clear();  // some are laid out and not filled
    throw;
  }
}

void SceneColliders::planBody(Entry& entry, const Actor& actor, GpuAssets& gpu, int side,
                              std::vector<FieldJob>& jobs) {
  const auto surfels = gpu.surfels(actor.assets().model, furredParts(actor), side);
  const glm::mat4 stageFromObject = actor.placement().stageFromObject(0);
  if (surfels == entry.surfels && actor.reshapes() == entry.builtReshapes) {
    const bool moved = stageFromObject != entry.builtFromObject;
    entry.body.move(moved ? entry.builtFromObject * glm::inverse(stageFromObject) : glm::mat4(1));
    return;
  }
  entry.body.cover(actor.bareBounds(), DistanceField::voxelFor(actor.bareBounds(), side));
  jobs.push_back(FieldJob::ofBody(entry.body, actor.mesh().buffers(), *surfels));
  entry.surfels = surfels;
  entry.builtReshapes = actor.reshapes();
  entry.builtFromObject = stageFromObject;
}

void SceneColliders::planObstacles(std::size_t index, std::span<const Actor> actors, GpuAssets& gpu,
                                   int side, std::vector<std::vector<FieldJob>>& rounds) {
  Entry& entry = entries_[index];
  const Actor& actor = actors[index];
  std::vector<Seen> seen;
  for (const std::size_t other : entry.neighbours) seen.emplace_back(other, actors[other].moves());
  if (!seen.empty()) seen.emplace_back(index, actor.moves());
  entry.obstaclesChanged = seen != entry.builtFrom;
  if (seen.empty()) entry.builtFrom.clear();
  if (seen.empty() || (!entry.obstaclesChanged && entry.builtReach == actor.pelt().reach())) return;

  Bounds region;
  std::vector<std::shared_ptr<const ObstacleShape>> shapes;
  std::vector<Obstacle> obstacles;
  for (const std::size_t other : entry.neighbours) {
    const Bounds bounds = actors[other].bareBounds();
    region.add(actor.bounds().overlap(bounds));
    shapes.push_back(gpu.obstacleShape(actors[other].assets().model));
    obstacles.push_back({actors[other].mesh().buffers(), *shapes.back(), bounds.longestSide()});
  }
  // No finer than the body's own, or the band would be too thin to catch a fast obstacle.
  const float voxel = glm::max(entry.body.place().voxel, DistanceField::voxelFor(region, side));
  entry.obstacles.cover(region, voxel);
  if (rounds.size() < obstacles.size()) rounds.resize(obstacles.size());
  for (std::size_t i = 0; i < obstacles.size(); ++i) {
    rounds[i].push_back(
        FieldJob::ofObstacle(entry.obstacles, obstacles[i], actor.bareBounds().centre(), i > 0));
  }
  entry.shapes = std::move(shapes);
  entry.builtFrom = std::move(seen);
  entry.builtReach = actor.pelt().reach();
}

Colliders SceneColliders::of(std::size_t actor) const {
  if (actor >= entries_.size() || entries_[actor].surfels == nullptr) return {};
  const Entry& entry = entries_[actor];
  return {&entry.body, entry.builtFrom.empty() ? nullptr : &entry.obstacles};
}

}  // namespace pelage
