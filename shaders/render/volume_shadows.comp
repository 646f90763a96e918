// How much of each light every voxel sees.
#include "render/floor.glsl"
#include "render/volume_march.glsl"

layout(local_size_x = kLineGroup) in;
layout(binding = 0, rgba16f) writeonly uniform image3D slabs;

const float kWidestCone = 0.6;  // a wider one would meet the skin that it starts from

vec3 onStage(vec3 at) { return volume.origin + at * volume.voxel; }

// Of the key light, past other objects. The finer maps hold this body too, so they are read where
// the ray leaves its volume.
float keyPastOthers(vec3 at) {
  vec3 lifted = at + normalAt(at);
  vec3 beyond = at + light.toSun * crossingOfVolume(at, light.toSun, 0.0).y;
  float lit = 0.0;
  for (int i = 0; i < 4; ++i) {
    vec3 corner = vec3(i & 1, i >> 1, (i ^ (i >> 1)) & 1) - 0.5;
    lit += 0.25 * quickShadow(farShadowMap, light.farShadow, onStage(lifted + corner)) *
           quickShadow(nearShadowMap, light.nearShadow, onStage(beyond + corner));
  }
  return lit * exp(-coatDepthWithin(onStage(beyond)) / kFurPenetration);
}

vec4 keySlab(vec3 at) {
  vec2 fur = log(1.0 + kFurPenetration * vec2(extinctionOf(levelAt(matterLevels, at, 1.0)),
                                              extinctionOf(levelAt(matterLevels, at, 4.0))));
  if (light.nearShadow.size.x + light.farShadow.size.x == 0.0) return vec4(1, 1, fur);
  float spread = clamp(0.5 * light.softness, kNarrowestCone, kWidestCone);
  vec2 shares = traceShadow(at, light.toSun, spread, vec2(0, coneEnd(at, light.toSun, spread)));
  return vec4(shares.x > 0.0 ? shares.x * keyPastOthers(at) : 0.0, shares.y, fur);
}

// A light from below is the floor's own, which is darker in the body's shadow.
float floorBelow(vec3 position, vec3 way) {
  if (way.y >= 0.0 || light.floorArea.z == 0.0) return 1.0;
  const float kSteepening = 0.5;  // a wide cone meets much of the floor nearer than its axis does
  vec3 met = position - kSteepening * way * (max(position.y, 0.0) / min(way.y, -0.1));
  return dot(floorShadeAt(vec3(met.x, 0, met.z), max(position.y, 0.0)), vec3(1.0 / 3.0));
}

float fillSeen(vec3 at, int index) {
  if (light.fillIrradiances[index].rgb == vec3(0)) return 1.0;
  vec3 way = light.fillDirections[index].xyz;
  float spread = clamp(fillRadius(index), kNarrowestCone, kWidestCone);
  vec2 shares = traceShadow(at, way, spread, vec2(0, coneEnd(at, way, spread)));
  return shares.x > 0.0 ? shares.x * shares.y * floorBelow(onStage(at), way) : 0.0;
}

void main() {
  volume = atlas.cells[gl_WorkGroupID.y];
  ivec3 voxel;
  voxelOfIndex(gl_GlobalInvocationID.x, voxel);
  // The key's cone is the longest to trace, so it goes first.
  int slab = kKeySlab - int(gl_GlobalInvocationID.x) / voxelsInUse();
  if (slab < 0) return;
  vec3 at = vec3(voxel) + 0.5;
  vec4 seen = slab == kKeySlab ? vec4(1, 1, 0, 0) : vec4(1);
  if (isNearMatter(at)) {
    if (slab == kKeySlab) seen = keySlab(at);
    for (int i = 0; i < 4 && slab < kKeySlab; ++i)
      seen = vec4(seen.yzw, fillSeen(at, 4 * slab + i));
  }
  imageStore(slabs, texelOf(voxel, slab), seen);
}
