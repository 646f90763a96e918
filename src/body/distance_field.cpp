#include "body/distance_field.h"

#include <bit>
#include <glm/gtc/matrix_transform.hpp>

#include "gpu/commands.h"

namespace pelage {
namespace {

constexpr int kBorder = 3;  // voxels of air: the band, and one more to filter with

}  // namespace

float DistanceField::voxelFor(const Bounds& bounds, int side) {
  constexpr float kSizesAnOctave = 8;
  const float least =
      glm::max(bounds.longestSide(), 1e-6f) / static_cast<float>(side - 2 * kBorder - 1);
  return std::exp2(std::ceil(kSizesAnOctave * std::log2(least)) / kSizesAnOctave);
}

void DistanceField::cover(const Bounds& bounds, float voxel) {
  const glm::vec3 origin = (glm::floor(bounds.min / voxel) - float{kBorder}) * voxel;
  const glm::ivec3 used = glm::clamp(glm::ivec3((bounds.max - origin) / voxel) + kBorder + 1,
                                     2 * kBorder, kLargestSide);
  // Powers of two scale coordinates exactly, so a texture that has grown gives the same values.
  glm::ivec3 size = texture_.extent();
  for (int axis = 0; axis < 3; ++axis) {
    size[axis] = glm::max(size[axis], static_cast<int>(std::bit_ceil<unsigned>(used[axis])));
  }
  if (size != texture_.extent()) texture_ = Texture::volume(GL_RGBA16F, size);
  origin_ = origin;
  place_ = {.lastVoxel = (glm::vec3(used) - 0.5f) / glm::vec3(size),
            .voxel = voxel,
            .extent = glm::vec3(size) * voxel,
            .used = used};
  move(glm::mat4(1));
}

void DistanceField::move(const glm::mat4& builtFromStage) {
  const glm::mat4 rows = glm::transpose(glm::translate(glm::mat4(1), -origin_) * builtFromStage);
  place_.alongX = rows[0] / place_.extent.x;
  place_.alongY = rows[1] / place_.extent.y;
  place_.alongZ = rows[2] / place_.extent.z;
}

std::size_t DistanceField::voxels() const {
  return static_cast<std::size_t>(place_.used.x) * place_.used.y * place_.used.z;
}

void Colliders::bind() const {
  glsl::ColliderFields fields{};
  if (body != nullptr) {
    fields.body = body->place();
    body->texture().bind(glsl::kBodyFieldUnit);
    // A sampler that is never read still needs a texture of its own kind.
    (obstacles != nullptr ? obstacles : body)->texture().bind(glsl::kObstacleFieldUnit);
  }
  if (obstacles != nullptr) fields.obstacles = obstacles->place();
  setUniforms(glsl::kColliderBlock, fields);
}

}  // namespace pelage
