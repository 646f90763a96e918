#include "body/collider.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/packing.hpp>
#include <numeric>

#include "gpu/commands.h"
#include "gpu/profiler.h"
#include "gpu/program.h"

namespace pelage {
namespace {

constexpr int kColliderSide = 128;
constexpr int kColliderBorder = 3;  // voxels of air round the body
constexpr double kSurfelsPerVoxelFace = 1.4;
constexpr double kMostSurfels = 300'000;

// The voxel that fits a body of this size. It changes in steps, and so seldom.
float voxelFor(const Bounds& bounds, int side) {
  const float least = glm::max(bounds.longestSide(), 1e-6f) / (side - 2 * kColliderBorder - 1);
  return std::exp2(std::ceil(8 * std::log2(least)) / 8);
}

// Point `index` of Roberts's R2 sequence, folded into a triangle.
std::uint32_t surfelWeights(std::size_t index) {
  const glm::vec2 p(
      glm::fract(0.5 + static_cast<double>(index) * glm::dvec2(0.75487767, 0.56984029)));
  return glm::packUnorm2x16(p.x + p.y > 1 ? 1.f - p : p);
}

}  // namespace

Collider::Collider(const Model& model, const std::vector<bool>& furredParts) {
  const std::vector<glm::vec3> points = poseMesh(model, restPose(model)).positions;
  Bounds bounds;
  for (const glm::vec3& point : points) bounds.add(point);
  const float voxel = voxelFor(bounds, kColliderSide);
  std::vector<float> areas;  // in voxel faces
  areas.reserve(model.triangles.size());
  for (const glm::uvec3& t : model.triangles) {
    areas.push_back(0.5f * glm::length(glm::cross((points[t.y] - points[t.x]) / voxel,
                                                  (points[t.z] - points[t.x]) / voxel)));
  }
  const double total = std::accumulate(areas.begin(), areas.end(), 1e-9);
  const double density = std::min(kSurfelsPerVoxelFace, kMostSurfels / total);

  std::vector<Surfel> surfels;
  double owed = 0.5;
  for (const bool furred : {true, false}) {
    grid_.firstBald = surfels.size();
    for (std::size_t p = 0; p < model.parts.size(); ++p) {
      if (furredParts[p] != furred) continue;
      const Part& part = model.parts[p];
      for (std::uint32_t t = part.firstTriangle; t < part.firstTriangle + part.triangleCount; ++t) {
        for (owed += density * areas[t]; owed >= 1; owed -= 1) {
          surfels.push_back({t, surfelWeights(surfels.size())});
        }
      }
    }
  }
  grid_.surfels = surfels.size();
  grid_.side = kColliderSide;
  surfels_ = Buffer<Surfel>(surfels);
  nearest_ = Buffer<std::uint32_t>(std::size_t{2} * kColliderSide * kColliderSide * kColliderSide);
  nearest_.fill(~0U);
  field_ = Texture::volume(GL_RGBA16F, glm::ivec3(kColliderSide));
  field_.clear({0, 0, 0, glsl::kColliderBand});
}

void Collider::build(const Body& body, const Bounds& bounds, bool coarse) {
  const Pass pass("fur collider");
  grid_.voxel = voxelFor(bounds, coarse ? kColliderSide / 2 : kColliderSide);
  grid_.stride = coarse ? 3 : 1;
  grid_.origin = (glm::floor(bounds.min / grid_.voxel) - float{kColliderBorder}) * grid_.voxel;
  grid_.used = glm::min(glm::ivec3((bounds.max - grid_.origin) / grid_.voxel) + kColliderBorder + 1,
                        kColliderSide);
  grid_.lastVoxel = (glm::vec3(grid_.used) - 0.5f) / float{kColliderSide};
  grid_.extent = kColliderSide * grid_.voxel;
  follow(glm::mat4(1));
  grid_.mirrored = body.mirrored() ? 1 : 0;
  setUniforms(glsl::kColliderBlock, grid_);
  body.bind();
  surfels_.bind(glsl::kSurfelBuffer);
  nearest_.bind(glsl::kNearestSurfelBuffer);
  field_.bindImage(0);
  useProgram("body/collider_splat.comp");
  dispatch(std::size_t{4} * (grid_.surfels / grid_.stride + 1), glsl::kLineGroup);
  useProgram("body/collider_resolve.comp");
  dispatchGroups((grid_.used + glm::ivec3(7, 3, 3)) / glm::ivec3(8, 4, 4));
}

void Collider::follow(const glm::mat4& builtFromStage) {
  const glm::mat4 rows =
      glm::transpose(glm::translate(glm::mat4(1), -grid_.origin) * builtFromStage) / grid_.extent;
  grid_.alongX = rows[0];
  grid_.alongY = rows[1];
  grid_.alongZ = rows[2];
}

void Collider::bind() const {
  setUniforms(glsl::kColliderBlock, grid_);
  field_.bind(glsl::kColliderUnit);
}

}  // namespace pelage
