// Each triangle offers itself to the voxels round it. Its threads share out the columns of voxels
// that run most nearly along its normal.
#include "body/obstacle.glsl"

layout(local_size_x = kLineGroup) in;

void offer(Triangle t, uint index, ivec3 voxel) {
  // At an edge two triangles are equally near. The one that faces the voxel knows its side.
  const float kFacingBonus = 0.1;
  vec3 offset = offsetFrom(t, vec3(voxel) + 0.5);
  if (length(offset) > kSplatReach) return;
  float nearness = length(offset) - kFacingBonus * abs(dot(offset, t.normal));
  const float kKeySteps = 254.0;  // fits the key's 8 bits, and is never kNoKey
  uint key = (uint(kKeySteps / kSplatReach * nearness) << kTriangleBits) | index;
  atomicMin(nearest[keySlot(voxel)], key);
}

void main() {
  uint index = threadIndex() / pass.threadsATriangle;
  if (index >= pass.count) return;
  Triangle t = triangleAt(index);
  vec3 low = min(t.corners[0], min(t.corners[1], t.corners[2])) - kSplatReach;
  vec3 high = max(t.corners[0], max(t.corners[1], t.corners[2])) + kSplatReach;
  ivec3 first = ivec3(clamp(low + 0.5, vec3(0), vec3(pass.used)));
  ivec3 end = ivec3(clamp(high + 0.5, vec3(0), vec3(pass.used)));
  if (any(greaterThanEqual(first, end)) || t.normal == vec3(0)) return;

  vec3 n = abs(t.normal);
  ivec3 along = n.x > max(n.y, n.z) ? ivec3(1, 0, 0) : n.y > n.z ? ivec3(0, 1, 0) : ivec3(0, 0, 1);
  ivec3 size = end - first;
  int across = int(dot(vec3(size), along.zxy));
  int columns = across * int(dot(vec3(size), along.yzx));
  float facing = dot(t.normal, along);
  for (int i = int(threadIndex() % pass.threadsATriangle); i < columns;
       i += int(pass.threadsATriangle)) {
    ivec3 foot = first + i % across * along.zxy + i / across * along.yzx;
    float crossing = dot(t.corners[0] - (vec3(foot) + 0.5), t.normal) / facing;
    float reach = kSplatReach / abs(facing);
    float last = min(crossing + reach, dot(vec3(size), along) - 1.0);
    for (float k = max(ceil(crossing - reach), 0.0); k <= last; ++k)
      offer(t, index, foot + int(k) * along);
  }
}
