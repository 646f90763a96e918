// Each surfel offers itself to the 4x4x4 voxels round it: one thread for each slice of them.
#include "body/surfels.glsl"

layout(local_size_x = kLineGroup) in;

void main() {
  uint index = threadIndex() / 4 * grid.stride;
  if (index >= grid.surfels) return;
  uvec3 corner = triangleCorners(surfels[index].triangle);
  PosedVertex a = posed[corner.x];
  mat3 points = mat3(a.position, posed[corner.y].position, posed[corner.z].position);
  vec3 point = (points * cornerWeights(surfels[index].weights) - grid.origin) / grid.voxel;
  int slice = int(threadIndex() % 4);
  if (slice == 0) {
    vec3 normal = unit(cross(points[1] - points[0], points[2] - points[0]) / square(grid.voxel));
    if (grid.mirrored != 0) normal = -normal;
    surfels[index].plane = vec4(normal, -dot(normal, point));
  }

  ivec3 first = ivec3(floor(point - 1.5));
  if (any(lessThan(first, ivec3(0))) || any(greaterThan(first + 4, grid.used))) return;
  for (int i = 0; i < 16; ++i) {
    ivec3 voxel = first + ivec3(slice, i & 3, i >> 2);
    vec3 apart = vec3(voxel) + 0.5 - point;
    if (dot(apart, apart) > square(kColliderBand + 0.2)) continue;
    uint key = (uint(dot(apart, apart) * 300.0) << kSurfelBits) | index;
    atomicMin(nearest[voxelSlot(voxel) + (index >= grid.firstBald ? 1 : 0)], key);
  }
}
