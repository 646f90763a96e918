// Each voxel takes its distance from its nearest triangle, unless an earlier obstacle is nearer.
#include "body/obstacle.glsl"

layout(local_size_x = 8, local_size_y = 4, local_size_z = 4) in;  // kFieldGroup
layout(binding = 0, rgba16f) uniform image3D field;

vec4 distanceTo(Triangle t, vec3 point) {
  // What lies beside a sheet's rim, more than behind its face, is outside. This is a cosine.
  const float kBehind = 0.5;
  bool flipped = pass.sheet != 0 ? dot(pass.outside - t.corners[0], t.normal) < 0.0
                                 : pass.mirrored != 0;
  vec3 normal = flipped ? -t.normal : t.normal;
  vec3 offset = offsetFrom(t, point);
  float side = dot(offset, normal) < -kBehind * length(offset) ? -1.0 : 1.0;
  return vec4(unit(side * offset + 1e-3 * normal), side * length(offset));
}

void main() {
  ivec3 voxel = ivec3(gl_GlobalInvocationID);
  if (any(greaterThanEqual(voxel, pass.used))) return;
  uint key = nearest[keySlot(voxel)];
  if (key == kNoKey && pass.merges != 0) return;
  vec4 best = pass.merges != 0 ? imageLoad(field, voxel) : kAir;
  if (key != kNoKey) {
    nearest[keySlot(voxel)] = kNoKey;
    vec4 found = distanceTo(triangleAt(key & ((1u << kTriangleBits) - 1u)), vec3(voxel) + 0.5);
    if (found.w < best.w) best = found;
  }
  imageStore(field, voxel, best);
}
