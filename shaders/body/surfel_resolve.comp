// Each voxel takes its distance from the plane of its nearest surfel.
#include "body/surfels.glsl"

layout(local_size_x = 8, local_size_y = 4, local_size_z = 4) in;  // kFieldGroup
layout(binding = 0, rgba16f) writeonly uniform image3D field;

void main() {
  const float kSurfelRadius = 0.9;  // voxels: about the widest gap between surfels
  ivec3 voxel = ivec3(gl_GlobalInvocationID);
  if (any(greaterThanEqual(voxel, pass.used))) return;
  vec4 best = kAir;
  for (uint slot = keySlot(voxel); slot < keySlot(voxel) + 2; ++slot) {
    uint key = nearest[slot];
    if (key == kNoKey) continue;
    nearest[slot] = kNoKey;
    vec4 plane = planes[pass.firstPlane + (key & ((1u << kSurfelBits) - 1u))];
    float height = dot(plane, vec4(vec3(voxel) + 0.5, 1));
    // Off the edge of a sheet or past a corner, the plane runs on but the surface does not.
    float sideways = sqrt(max(float(key >> kSurfelBits) / kSquareSteps - height * height, 0.0));
    height += max(sideways - kSurfelRadius, 0.0);
    if (height < best.w) best = vec4(plane.xyz, height);
  }
  imageStore(field, voxel, best);
}
