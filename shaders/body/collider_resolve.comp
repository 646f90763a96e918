// Each voxel takes its distance from the plane of its nearest surfel, and forgets the surfel.
#include "body/surfels.glsl"

layout(local_size_x = 8, local_size_y = 4, local_size_z = 4) in;
layout(binding = 0, rgba16f) writeonly uniform image3D field;

void main() {
  ivec3 voxel = ivec3(gl_GlobalInvocationID);
  if (any(greaterThanEqual(voxel, grid.used))) return;
  uint slot = voxelSlot(voxel);
  uvec2 keys = uvec2(nearest[slot], nearest[slot + 1]);
  if (keys == uvec2(kNoSurfel)) return;
  nearest[slot] = min(keys.x, keys.y) < kNoSurfelNow ? kNoSurfelNow : kNoSurfel;
  nearest[slot + 1] = kNoSurfel;
  vec4 best = vec4(0, 0, 0, kColliderBand);
  for (uint layer = 0; layer < 2; ++layer) {
    uint key = keys[layer];
    if (key >= kNoSurfelNow) continue;
    vec4 plane = surfels[key & ((1u << kSurfelBits) - 1u)].plane;
    float height = dot(plane, vec4(vec3(voxel) + 0.5, 1));
    // Off the edge of a sheet or past a corner, the plane runs on but the surface does not.
    float sideways = sqrt(max(float(key >> kSurfelBits) / 300.0 - height * height, 0.0));
    height += max(sideways - 0.9, 0.0);
    if (height < best.w) best = vec4(plane.xyz, height);
  }
  imageStore(field, voxel, best);
}
