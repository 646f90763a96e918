// Each surfel offers itself to the 4x4x4 voxels round it: one thread for each slice of them.
#include "body/surfels.glsl"

layout(local_size_x = kLineGroup) in;

void main() {
  uint index = threadIndex() / 4;
  if (index >= pass.count) return;
  mat3 points = cornersOnStage(surfels[index].x);
  vec3 point = inVoxels(points * cornerWeights(surfels[index].y));
  int slice = int(threadIndex() % 4);
  if (slice == 0) {
    vec3 normal = unit(cross(points[1] - points[0], points[2] - points[0]) / square(pass.voxel));
    if (pass.mirrored != 0) normal = -normal;
    planes[pass.firstPlane + index] = vec4(normal, -dot(normal, point));
  }

  ivec3 first = ivec3(floor(point - 1.5));
  if (any(lessThan(first, ivec3(0))) || any(greaterThan(first + 4, pass.used))) return;
  for (int i = 0; i < 16; ++i) {
    ivec3 voxel = first + ivec3(slice, i & 3, i >> 2);
    vec3 apart = vec3(voxel) + 0.5 - point;
    if (dot(apart, apart) > square(kSplatReach)) continue;
    uint key = (uint(dot(apart, apart) * kSquareSteps) << kSurfelBits) | index;
    atomicMin(nearest[keySlot(voxel) + (index >= pass.firstBald ? 1 : 0)], key);
  }
}
