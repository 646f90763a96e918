// Gathers the glow of the skin and fur round each voxel, from eight cones with a thread each.
#include "render/volume_march.glsl"

layout(local_size_x = kLineGroup) in;
layout(binding = kGlowUnit) uniform sampler3D glowLevels;
layout(binding = 0, rgba16f) writeonly uniform image3D slabs;

shared vec4 glows[kLineGroup];

// The glow that a cone meets, with the share of it that met anything.
vec4 traceGlow(vec3 from, vec3 way) {
  const float kSpread = 0.55;  // wider cones would meet the body that they leave
  const float kWidest = 5.0;   // voxels: a wider cone mixes the lit and the dark side of a limb
  const float kOpaque = 0.02;
  vec3 glow = vec3(0);
  float clear = 1.0;
  float solid = 0.0;
  float end = coneEnd(from, way, kSpread);
  for (float away = 0.0; away < end && clear > kOpaque;) {
    float width = clamp(away * kSpread, 1.0, kWidest);
    vec3 at = from + (away + 0.5 * width) * way;
    away += width;
    vec4 met = width * levelAt(matterLevels, at, width);
    if (met.w == 0.0) continue;
    // Skin hides a share of the whole cone, and fur a share of what is left.
    float entered = clamp(-dot(met.xyz, way), 0.0, 1.0 - solid);
    float stopped = clear * (1.0 - (1.0 - entered / (1.0 - solid)) * exp(-extinctionOf(met)));
    vec4 lit = levelAt(glowLevels, at, width);
    glow += stopped * lit.rgb / max(lit.a, 1e-6);
    clear -= stopped;
    solid += entered;
  }
  return vec4(glow, 1.0 - clear);
}

vec3 coneOf(uint index) { return normalize(vec3(index & 1, (index >> 1) & 1, index >> 2) - 0.5); }

void main() {
  // Threads that run together trace one cone from neighbouring voxels.
  const uint kVoxels = kLineGroup / kBounceCones;
  uint local = gl_LocalInvocationID.x;
  volume = atlas.cells[gl_WorkGroupID.y];
  ivec3 voxel;
  bool used = voxelOfIndex(gl_WorkGroupID.x * kVoxels + local % kVoxels, voxel);
  vec3 at = vec3(voxel) + 0.5;
  bool near = used && isNearMatter(at);
  glows[local] = near ? traceGlow(at, coneOf(local / kVoxels)) : vec4(0);
  barrier();
  if (local >= kVoxels || !used) return;
  vec3 normal = near ? normalAt(at) : vec3(0);
  vec4 around = vec4(0), facing = vec4(0);
  float weights = 1e-6;
  for (uint i = 0; i < kBounceCones; ++i) {
    float weight = saturate(dot(coneOf(i), normal));
    around += glows[local + i * kVoxels] / float(kBounceCones);
    facing += weight * glows[local + i * kVoxels];
    weights += weight;
  }
  imageStore(slabs, texelOf(voxel, kAroundSlab), around);
  imageStore(slabs, texelOf(voxel, kFacingSlab), facing / weights);
}
