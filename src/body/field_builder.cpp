#include "body/field_builder.h"

#include <bit>
#include <glm/gtc/packing.hpp>
#include <numeric>

#include "gpu/commands.h"
#include "gpu/program.h"
#include "model/pose.h"

namespace pelage {
namespace {

constexpr double kSurfelsPerVoxelFace = 1.4;  // the fewest that leave no voxel of the band unmet
constexpr double kMostSurfels = 300'000;      // bounds the time that a very folded body takes

// Point `index` of Roberts's R2 sequence, folded into a triangle.
std::uint32_t surfelWeights(std::size_t index) {
  const glm::vec2 p(
      glm::fract(0.5 + static_cast<double>(index) * glm::dvec2(0.75487767, 0.56984029)));
  return glm::packUnorm2x16(p.x + p.y > 1 ? 1.f - p : p);
}

// Enough for the largest triangle, as long as all of them together stay cheap.
unsigned threadsATriangle(const Obstacle& obstacle, const DistanceField& field) {
  constexpr float kColumnsAThread = 16;
  constexpr float kMostThreads = 4e6f;
  const float across = glm::min(
      obstacle.shape.longestEdge * obstacle.size / field.place().voxel + 2 * glsl::kFieldBand + 1,
      float{DistanceField::kLargestSide});
  const float most = kMostThreads / static_cast<float>(obstacle.mesh.triangles.size());
  return static_cast<unsigned>(glm::max(glm::min(across * across / kColumnsAThread, most), 1.f));
}

glsl::FieldPass passFor(const DistanceField& field, const PosedBuffers& mesh) {
  return {.origin = field.origin(),
          .voxel = field.place().voxel,
          .used = field.place().used,
          .mirrored = mesh.mirrored ? 1U : 0U};
}

std::size_t keysOf(const FieldJob& job) {
  return 2 * job.field->voxels();
}

void bind(const FieldJob& job, const glsl::FieldPass& pass) {
  setUniforms(glsl::kPassBlock, pass);
  job.mesh.bind();
  if (job.surfels != nullptr) job.surfels->points.bind(glsl::kSurfelBuffer);
}

void splat(const FieldJob& job, const glsl::FieldPass& pass) {
  constexpr std::size_t kThreadsASurfel = 4;
  const bool bySurfels = job.surfels != nullptr;
  useProgram(bySurfels ? "body/surfel_splat.comp" : "body/obstacle_splat.comp");
  bind(job, pass);
  dispatch((bySurfels ? kThreadsASurfel : pass.threadsATriangle) * pass.count, glsl::kLineGroup);
}

void resolve(const FieldJob& job, const glsl::FieldPass& pass) {
  useProgram(job.surfels != nullptr ? "body/surfel_resolve.comp" : "body/obstacle_resolve.comp");
  bind(job, pass);
  job.field->texture().bindImage(0);
  dispatchGroups((pass.used + glsl::kFieldGroup - 1) / glsl::kFieldGroup);
}

}  // namespace

Surfels::Surfels(const Model& model, const std::vector<bool>& furredParts, int side) {
  const std::vector<glm::vec3> rest = posedPositions(model, restPose(model));
  const float voxel = DistanceField::voxelFor(boundsOf(rest), side);
  std::vector<float> areas;  // in voxel faces
  areas.reserve(model.triangles.size());
  for (const glm::uvec3& t : model.triangles) {
    areas.push_back(0.5f * glm::length(glm::cross((rest[t.y] - rest[t.x]) / voxel,
                                                  (rest[t.z] - rest[t.x]) / voxel)));
  }
  const double total = std::accumulate(areas.begin(), areas.end(), 1e-9);
  const double density = std::min(kSurfelsPerVoxelFace, kMostSurfels / total);
  areaEach = static_cast<float>(voxel * voxel / density);

  std::vector<glm::uvec2> surfels;
  double owed = 0.5;
  for (const bool furred : {true, false}) {
    firstBald = surfels.size();
    for (std::size_t p = 0; p < model.parts.size(); ++p) {
      if (furredParts[p] != furred) continue;
      const Part& part = model.parts[p];
      for (std::uint32_t t = part.firstTriangle; t < part.firstTriangle + part.triangleCount; ++t) {
        for (owed += density * areas[t]; owed >= 1; owed -= 1) {
          surfels.emplace_back(t, surfelWeights(surfels.size()));
        }
      }
    }
  }
  points = Buffer<glm::uvec2>(surfels);
}

ObstacleShape::ObstacleShape(const Model& model) {
  const std::vector<glm::vec3> rest = posedPositions(model, restPose(model));
  glm::dvec3 vectorArea(0);
  double area = 0;
  for (const glm::uvec3& t : model.triangles) {
    const glm::dvec3 ab = rest[t.y] - rest[t.x];
    const glm::dvec3 ac = rest[t.z] - rest[t.x];
    vectorArea += glm::cross(ab, ac);
    area += glm::length(glm::cross(ab, ac));
    const double longest = std::max({glm::length(ab), glm::length(ac), glm::distance(ab, ac)});
    longestEdge = glm::max(longestEdge, static_cast<float>(longest));
  }
  longestEdge /= glm::max(boundsOf(rest).longestSide(), 1e-30f);
  // The normals of a closed mesh cancel, those of a hemisphere leave half, and a plane's leave all.
  constexpr double kOneSided = 0.6;
  sheet = glm::length(vectorArea) > kOneSided * area;
}

FieldJob FieldJob::ofBody(const DistanceField& field, const PosedBuffers& mesh,
                          const Surfels& surfels) {
  FieldJob job{&field, mesh, &surfels, passFor(field, mesh)};
  job.pass.count = surfels.points.size();
  job.pass.firstBald = surfels.firstBald;
  return job;
}

FieldJob FieldJob::ofObstacle(const DistanceField& field, const Obstacle& obstacle,
                              glm::vec3 furCentre, bool merges) {
  FieldJob job{&field, obstacle.mesh, nullptr, passFor(field, obstacle.mesh)};
  job.pass.outside = (furCentre - job.pass.origin) / job.pass.voxel;
  job.pass.sheet = obstacle.shape.sheet ? 1 : 0;
  job.pass.count = obstacle.mesh.triangles.size();
  job.pass.threadsATriangle = threadsATriangle(obstacle, field);
  job.pass.merges = merges ? 1 : 0;
  return job;
}

void FieldBuilder::run(std::span<const FieldJob> jobs) {
  while (!jobs.empty()) {
    std::size_t count = 1;
    for (std::size_t keys = keysOf(jobs[0]); count < jobs.size(); ++count) {
      keys += keysOf(jobs[count]);
      if (keys > kMostKeys) break;
    }
    runTogether(jobs.first(count));
    jobs = jobs.subspan(count);
  }
}

void FieldBuilder::runTogether(std::span<const FieldJob> jobs) {
  std::vector<glsl::FieldPass> passes;
  std::size_t keys = 0;
  std::size_t planes = 0;
  for (const FieldJob& job : jobs) {
    glsl::FieldPass& pass = passes.emplace_back(job.pass);
    pass.firstKey = std::exchange(keys, keys + keysOf(job));
    if (job.surfels != nullptr) pass.firstPlane = std::exchange(planes, planes + pass.count);
  }
  // Each resolve leaves the keys cleared, so only a new buffer needs it.
  if (nearest_.size() < keys) {
    nearest_.reserve(std::bit_ceil(keys));
    nearest_.fill(~0U);
  }
  planes_.reserve(planes);
  nearest_.bind(glsl::kNearestBuffer);
  planes_.bind(glsl::kSurfelPlaneBuffer);
  for (const auto& phase : {splat, resolve}) {
    const Overlap overlap;
    for (std::size_t i = 0; i < jobs.size(); ++i) phase(jobs[i], passes[i]);
  }
}

}  // namespace pelage
