#include "model/analysis/extent.h"

#include <algorithm>
#include <optional>

#include "core/parallel.h"
#include "model/analysis/analysis.h"
#include "model/analysis/probes.h"
#include "model/animator.h"
#include "model/geometry.h"

namespace pelage {

// What one cycle of a clip shows, wherever in it time 0 is.
struct ClipScan {
  std::optional<Probes> probes;
  double largestSpan = 0;  // as Probes::Reading::span
  double lastSpan = 0;
  double largestAt = 0;  // s into the cycle
  double lastAt = 0;
  Footing footing;
  std::vector<std::uint32_t> anchors;
  glm::vec3 followed{0};
  std::vector<glm::vec3> outline;  // less pathAt()
};

namespace {

constexpr double kPosesASecond = 60;
constexpr double kFewestPoses = 12;
constexpr double kMostPosedPoints = 200'000;  // over all poses, which takes some 20 ms
constexpr std::size_t kOutlinePoints = 1024;
constexpr std::size_t kMostCached = 256;  // a slider on model.start makes one a frame

// Shares of the largest span. Bending changes the span by less than the first, and a body that
// pops into being overshoots by less than the second.
constexpr double kGrownAtStart = 0.9;
constexpr double kGrownAtEnd = 0.75;

// In longest sides: a camera follows a body that ranges farther along the ground, or up and down.
constexpr float kMostRoaming = 0.6f;
constexpr float kMostLeaping = 1.5f;

glm::vec3 meanOf(const Model& model, const Pose& pose, std::span<const std::uint32_t> vertices) {
  glm::vec3 sum(0);
  for (const std::uint32_t v : vertices) sum += posedPosition(model, pose, v);
  return sum / static_cast<float>(std::max<std::size_t>(vertices.size(), 1));
}

// Where a following camera has got to, but for a constant.
glm::vec3 pathAt(glm::vec3 anchor, glm::vec3 rootTravel, glm::vec3 followed) {
  return glm::mix(rootTravel, anchor, followed);
}

// An even sample of the points, and the outermost along each axis.
std::vector<glm::vec3> thinned(std::span<const glm::vec3> points) {
  std::vector<glm::vec3> some;
  for (std::size_t i = 0; i < points.size(); i += points.size() / kOutlinePoints + 1) {
    some.push_back(points[i]);
  }
  for (int axis = 0; axis < 3; ++axis) {
    const auto ends = std::ranges::minmax(points, {}, [&](const glm::vec3& p) { return p[axis]; });
    some.insert(some.end(), {ends.min, ends.max});
  }
  return some;
}

// The farthest point from the middle in each texel of a cube map: nearly their convex hull.
std::vector<glm::vec3> outermost(std::span<const glm::vec3> points) {
  constexpr int kSide = 12;
  const Bounds box = boundsOf(points);
  const glm::vec3 half = glm::max(0.5f * box.size(), std::numeric_limits<float>::min());
  std::vector<std::pair<float, glm::vec3>> texels(std::size_t{6} * kSide * kSide);
  for (const glm::vec3 point : points) {
    const glm::vec3 offset = (point - box.centre()) / half;
    const glm::vec3 reach = glm::abs(offset);
    const int axis = reach.x > std::max(reach.y, reach.z) ? 0 : reach.y > reach.z ? 1 : 2;
    if (!(reach[axis] > 0 && reach[axis] < 2)) continue;  // the middle itself, or overflow
    const glm::ivec3 cell =
        glm::min(glm::ivec3((offset / reach[axis] + 1.f) * (kSide / 2.f)), kSide - 1);
    const int face = 2 * axis + (offset[axis] < 0 ? 1 : 0);
    auto& texel = texels[(face * kSide + cell[(axis + 1) % 3]) * kSide + cell[(axis + 2) % 3]];
    if (reach[axis] > texel.first) texel = {reach[axis], point};
  }
  std::vector<glm::vec3> kept;
  for (const auto& [reach, point] : texels) {
    if (reach > 0) kept.push_back(point);
  }
  return kept;
}

struct Sample {
  double time = 0;
  Probes::Reading reading;
  glm::vec3 anchor{0};
  glm::vec3 rootTravel{0};
};

// From the start of a cycle to its end, at even times.
std::vector<Sample> sampleCycle(const Model& model, const ClipScan& scan, Animator& animator,
                                bool rootMotion) {
  constexpr double kJustBefore = 1 - 1e-6;  // the end of the cycle, and not the next one's start
  constexpr std::size_t kCycles = 32;       // root motion may turn the body a little in each
  const double period = animator.period();
  const auto work = static_cast<double>(scan.probes->size() + model.nodes.size());
  const double steps =
      std::floor(std::max(std::min(period * kPosesASecond, kMostPosedPoints / work), kFewestPoses));
  std::vector<Sample> samples(static_cast<std::size_t>(steps) + 1);
  std::vector<Pose> poses;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    samples[i].time = period * kJustBefore * static_cast<double>(i) / steps;
    const auto cycle = static_cast<double>(rootMotion ? i % kCycles : 0);
    const Pose& pose = animator.poseAt(samples[i].time + cycle * period);
    poses.push_back({{}, pose.modelFromBind, pose.morphWeights, pose.travel});
  }
  const auto measure = [&](std::size_t i) {
    samples[i] = {samples[i].time, scan.probes->read(poses[i]),
                  meanOf(model, poses[i], scan.anchors), poses[i].travel};
  };
  parallelFor(samples.size(), measure, 4);
  return samples;
}

std::shared_ptr<const ClipScan> scanClip(const Model& model, const ModelSettings& settings,
                                         Animator& animator) {
  const double period = animator.period();
  auto scan = std::make_shared<ClipScan>();
  const Shells& shells = model.analysis->shells;
  if (period == 0 && shells.list.size() == 1) return scan;
  scan->probes.emplace(model, shells);
  if (period == 0) return scan;
  scan->anchors = scan->probes->anchors();

  const glm::vec3 up = upVector(settings.up);
  const std::vector<Sample> samples =
      sampleCycle(model, *scan, animator, !settings.rootMotion.empty());
  const Sample& largest =
      *std::ranges::max_element(samples, {}, [](const Sample& s) { return s.reading.span; });
  scan->largestSpan = largest.reading.span;
  scan->largestAt = largest.time;
  scan->lastSpan = samples.back().reading.span;
  scan->lastAt = samples.back().time;

  Bounds roamed;
  for (const Sample& sample : samples) roamed.add(sample.anchor - sample.rootTravel);
  const float side = boundsOf(largest.reading.points).longestSide();
  if (glm::length(roamed.size() * (1.f - up)) > kMostRoaming * side) scan->followed += 1.f - up;
  if (glm::dot(roamed.size(), up) > kMostLeaping * side) scan->followed += up;

  std::vector<float> bottoms;
  for (const Sample& sample : samples) {
    // What has shrunk to a point is not seen, and may be parked anywhere.
    const Sample& seen = sample.reading.span > 0 ? sample : largest;
    bottoms.push_back(glm::dot(boundsOf(seen.reading.points).min, up));
  }
  scan->footing = Footing(bottoms, glm::dot(shells.bounds().min, up), side,
                          !animator.jumpsBetween(scan->lastAt, period));

  std::vector<glm::vec3> seen;
  for (const Sample& sample : samples) {
    const glm::vec3 shift = up * scan->footing.liftAt(sample.time / period) -
                            pathAt(sample.anchor, sample.rootTravel, scan->followed);
    for (const glm::vec3 point : sample.reading.points) seen.push_back(point + shift);
  }
  scan->outline = outermost(seen);
  return scan;
}

// The time whose pose sets the size: `start`, unless the body is yet to grow then.
double grownAt(const ClipScan& scan, Animator& animator, double start) {
  if (scan.largestSpan == 0 ||
      scan.probes->read(animator.poseAt(start)).span >= kGrownAtStart * scan.largestSpan) {
    return start;
  }
  return scan.lastSpan >= kGrownAtEnd * scan.largestSpan ? scan.lastAt : scan.largestAt;
}

// The vertices that count as body in this pose.
std::vector<glm::vec3> bodyPoints(const Model& model, const ClipScan& scan, const Pose& pose) {
  const Shells& shells = model.analysis->shells;
  std::vector<bool> leftOut(shells.list.size());
  if (scan.probes) {
    for (const std::uint32_t shell : scan.probes->read(pose).shellsLeftOut) leftOut[shell] = true;
  }
  std::vector<glm::vec3> points = posedPositions(model, pose);
  std::size_t kept = 0;
  for (std::size_t v = 0; v < points.size(); ++v) {
    const std::uint32_t shell = shells.ofVertex[v];
    if (shell != Shells::kNone && !leftOut[shell]) points[kept++] = points[v];
  }
  points.resize(kept);
  return points;
}

// Converters often leave a change of units in the clips alone. It is told by the median edge, which
// no pose changes by much.
float playedScaleOf(const Model& model, const Pose& pose) {
  constexpr std::size_t kEdges = 64;
  constexpr float kLeastChange = 3;
  const Pose rest = restPose(model);
  std::vector<float> scales;
  for (std::size_t t = 0; t < model.triangles.size(); t += model.triangles.size() / kEdges + 1) {
    const auto lengthIn = [&](const Pose& in) {
      return glm::distance(posedPosition(model, in, model.triangles[t].x),
                           posedPosition(model, in, model.triangles[t].y));
    };
    const float scale = lengthIn(pose) / lengthIn(rest);
    if (std::isnormal(scale)) scales.push_back(scale);
  }
  if (scales.empty()) return 1;
  std::ranges::sort(scales);
  const float median = scales[scales.size() / 2];
  // Fur still shows on a body that is scaled up, so that is corrected only with model.guess.
  const bool guessed = model.analysis && model.analysis->guessed;
  return median < 1 / kLeastChange || (guessed && median > kLeastChange) ? median : 1;
}

// `points` are the body's in `pose`.
BodyExtent extentOf(const Model& model, const Pose& pose, std::span<const glm::vec3> points,
                    UpAxis up) {
  BodyExtent extent{.playedScale = playedScaleOf(model, pose), .outline = thinned(points)};
  extent.start = boundsOf(extent.outline);
  extent.floor = glm::dot(extent.start.min, upVector(up));
  // A groom with no body floats a little, or the floor would bend the strands that just reach it.
  constexpr float kGroomLift = 0.002f;
  if (!model.groomFile.empty()) extent.floor -= kGroomLift * extent.start.longestSide();
  return extent;
}

BodyExtent extentOverClip(const Model& model, const ModelSettings& settings, const ClipScan& scan,
                          Animator& animator) {
  const double grown = grownAt(scan, animator, settings.start);
  const Pose& pose = animator.poseAt(grown);
  BodyExtent extent = extentOf(model, pose, bodyPoints(model, scan, pose), settings.up);
  if (extent.start.longestSide() == 0) {  // nothing ever grows it
    const Pose rest = restPose(model);
    return extentOf(model, rest, bodyPoints(model, scan, rest), settings.up);
  }
  if (scan.outline.empty()) return extent;
  extent.grows = grown != settings.start;
  extent.footing = scan.footing;
  extent.lifted = scan.footing.lifts() ||
                  scan.footing.level() < extent.floor - kFloorSlack * extent.start.longestSide();
  if (extent.lifted) extent.floor = scan.footing.level();
  extent.anchors = scan.anchors;
  extent.followed = scan.followed;
  extent.travels = scan.followed != glm::vec3(0) || !settings.rootMotion.empty();
  extent.anchorAtStart = meanOf(model, pose, scan.anchors);
  const glm::vec3 travelled = extent.travel(model, pose);
  for (glm::vec3& point : extent.outline) point -= travelled;
  for (const glm::vec3 point : scan.outline) {
    extent.outline.push_back(point + extent.anchorAtStart * extent.followed);
  }
  return extent;
}

// `make` runs unlocked, since it waits on other threads, which may come here too.
template <class Map, class Make>
auto cached(std::mutex& mutex, Map& map, const typename Map::key_type& key, const Make& make) {
  std::unique_lock lock(mutex);
  if (const auto found = map.find(key); found != map.end()) return found->second;
  lock.unlock();
  const typename Map::mapped_type made = make();
  lock.lock();
  if (map.size() >= kMostCached) map.clear();
  return map.try_emplace(key, made).first->second;
}

}  // namespace

glm::vec3 BodyExtent::travel(const Model& model, const Pose& pose) const {
  if (followed == glm::vec3(0)) return pose.travel;
  return pathAt(meanOf(model, pose, anchors) - anchorAtStart, pose.travel, followed);
}

std::shared_ptr<const BodyExtent> measureExtent(const Model& model, const ModelSettings& settings) {
  ExtentCache unshared;
  ExtentCache& cache = model.analysis ? model.analysis->extents : unshared;
  const ExtentCache::Playback playback{settings.clip, settings.sequence, settings.blend,
                                       settings.rootMotion, settings.up};
  return cached(cache.mutex, cache.extents, {playback, settings.start}, [&] {
    Animator animator(model, settings);
    if (!model.analysis || !model.analysis->guessed) {
      const Pose& pose = animator.poseAt(settings.start);
      return std::make_shared<const BodyExtent>(
          extentOf(model, pose, posedPositions(model, pose), settings.up));
    }
    const auto scan = cached(cache.mutex, cache.scans, playback,
                             [&] { return scanClip(model, settings, animator); });
    return std::make_shared<const BodyExtent>(extentOverClip(model, settings, *scan, animator));
  });
}

}  // namespace pelage
