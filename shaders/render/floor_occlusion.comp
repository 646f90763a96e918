// Darkens the floor by the share of the fill lights that an atlas's bodies hide. A thread a light.
#include "render/volume_march.glsl"

layout(local_size_x = kFloorGroup, local_size_y = kFloorGroup, local_size_z = kFillLights) in;
layout(std140, binding = kPassBlock) uniform PatchBlock { FloorPatches patches; };
layout(binding = 0, rgba16f) restrict uniform image2D openFloor;

shared float seenShares[kFillLights][kFloorGroup][kFloorGroup];

// Three cones to a light, or on so plain a surface each light's shadow would show as a blot.
float fillOnFloor(vec3 from, int index) {
  const float kOffAxis = 0.65;     // of the light's radius
  const float kSpread = 0.45;
  const float kLowestSine = 0.3;  // a lower cone is not followed to the top of the volume
  const mat2 kThirdOfATurn = mat2(-0.5, 0.866, -0.866, -0.5);
  vec3 axis = light.fillDirections[index].xyz;
  vec3 side = perpendicular(axis);
  vec2 offset = vec2(kOffAxis * fillRadius(index), 0);
  vec2 sum = vec2(0, 1e-6);
  for (int i = 0; i < 3; ++i) {
    vec3 way = normalize(axis + offset.x * side + offset.y * cross(axis, side));
    offset = kThirdOfATurn * offset;
    if (way.y <= 0.0) continue;
    float top = (float(volume.used.y) - from.y) / max(way.y, kLowestSine);
    vec2 shares = traceShadow(from, way, kSpread, vec2(0, top * (1.0 + kSpread)));
    // What fur scatters forward lands elsewhere, so it hides more here than within a coat.
    sum += way.y * vec2(shares.x * pow(shares.y, kFurPenetration), 1);
  }
  return sum.x / sum.y;
}

vec2 placeOf(vec2 texel) {
  return light.floorArea.xy + texel / vec2(imageSize(openFloor)) / light.floorArea.zw;
}

// Of all the fills, as the group's threads have found them.
vec3 shareSeen(ivec2 local) {
  vec3 seen = vec3(1e-6), whole = vec3(1e-6);
  for (int i = 0; i < kFillLights; ++i) {
    vec3 irradiance = light.fillIrradiances[i].rgb * max(light.fillDirections[i].y, 0.0);
    seen += irradiance * seenShares[i][local.y][local.x];
    whole += irradiance;
  }
  return seen / whole;
}

void main() {
  const float kFadeFrom = 0.5;  // of the way to the patch's edge
  ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
  ivec3 local = ivec3(gl_LocalInvocationID);
  vec2 place = placeOf(vec2(texel) + 0.5);
  vec2 groupFirst = placeOf(vec2(gl_WorkGroupID.xy * kFloorGroup));
  vec2 groupEnd = placeOf(vec2((gl_WorkGroupID.xy + 1) * kFloorGroup));
  bool lit = light.fillDirections[local.z].y > 0.0 && light.fillIrradiances[local.z].rgb != vec3(0);
  vec3 open = vec3(1);
  for (int cell = 0; cell < atlas.count; ++cell) {
    vec4 area = patches.areas[cell];
    if (length((clamp(area.xy, groupFirst, groupEnd) - area.xy) * area.zw) >= 1.0) continue;
    volume = atlas.cells[cell];
    float strength = 1.0 - smoothstep(kFadeFrom, 1.0, length((place - area.xy) * area.zw));
    // From a little under the floor, so that a sole on it is met.
    vec3 from = (vec3(place.x, -0.5 * volume.voxel, place.y) - volume.origin) / volume.voxel;
    seenShares[local.z][local.y][local.x] = strength > 0.0 && lit ? fillOnFloor(from, local.z) : 1.0;
    barrier();
    if (local.z == 0) open *= mix(vec3(1), shareSeen(local.xy), strength);
    barrier();
  }
  if (local.z == 0 && all(lessThan(texel, imageSize(openFloor))))
    imageStore(openFloor, texel, imageLoad(openFloor, texel) * vec4(open, 1));
}
