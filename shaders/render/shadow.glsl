// How much of the sun reaches a point: past solid things, and through the coats.
#include "render/light.glsl"
#include "render/slabs.glsl"

layout(binding = kNearShadowUnit) uniform sampler2DShadow nearShadowMap;
layout(binding = kFarShadowUnit) uniform sampler2DShadow farShadowMap;
// A deep opacity map (Yuksel and Keyser 2008): each texel's DepthRange, and its optical depth from
// the sun down to the start of each slab.
layout(binding = kCoatFrontUnit) uniform usampler2D coatRanges;
layout(binding = kCoatDepthUnit) uniform sampler3D coatDepths;

// Texture coordinates and stored depth. What lies past the map's range is behind all its casters.
vec3 shadowCoordinates(View sun, vec3 position) {
  vec3 p = viewPoint(sun, position);
  return vec3(0.5 + p.xy * sun.focal / sun.size, max(1.0 - p.z / sun.range, 1e-4));
}

bool inMap(View sun, vec3 coordinates) {
  return sun.size.x > 0.0 && max(abs(coordinates.x - 0.5), abs(coordinates.y - 0.5)) < 0.5;
}

// The penumbra's radius, in texture coordinates. There is no blocker search: every caster is taken
// to lie at one depth, and the radius grows with the distance behind it.
float penumbra(View sun, vec3 position) {
  const float kCasterDepth = 0.6;  // of the map's range
  // The least hides the texels' steps. Beyond the most, the six taps would show one by one.
  const float kLeastTexels = 1.2, kMostTexels = 12.0;
  float behind = max(viewPoint(sun, position).z - kCasterDepth * sun.range, 0.0);
  return clamp(0.5 * light.softness * behind * sun.focal, kLeastTexels, kMostTexels) / sun.size.x;
}

// Taps for percentage-closer filtering, in the unit disc: three on its rim, then three within.
const vec2 kShadowDisc[6] = vec2[](vec2(0.46, 0.71), vec2(-0.88, 0.05), vec2(0.42, -0.78),
                                   vec2(0.48, -0.02), vec2(-0.22, 0.43), vec2(-0.26, -0.41));

float softShadow(sampler2DShadow map, View sun, vec3 position, vec3 normal) {
  float radius = penumbra(sun, position);
  // A normal offset of the filter's radius and one texel prevents shadow acne.
  vec3 c = shadowCoordinates(sun, position + normal * (radius * sun.size.x + 1.0) / sun.focal);
  if (!inMap(sun, c)) return 1.0;
  float lit = 0.0;
  for (int i = 0; i < 3; ++i)
    lit += textureLod(map, vec3(c.xy + radius * kShadowDisc[i], c.z), 0.0);
  // Stop early if the rim agrees, unless the disc is so large that a shadow could fit within it.
  const float kSmallDisc = 2.0;  // texels
  if ((lit == 0.0 || lit == 3.0) && radius * sun.size.x < kSmallDisc) return lit / 3.0;
  for (int i = 3; i < 6; ++i)
    lit += textureLod(map, vec3(c.xy + radius * kShadowDisc[i], c.z), 0.0);
  return lit / 6.0;
}

float quickShadow(sampler2DShadow map, View sun, vec3 position) {
  const float kDepthBias = 2.0;  // texels
  vec3 c = shadowCoordinates(sun, position + light.toSun * kDepthBias / sun.focal);
  return inMap(sun, c) ? textureLod(map, c, 0.0) : 1.0;
}

// The optical depth of fur between the sun and a point that is in no coat.
float coatDepthBehind(vec3 position) {
  vec3 c = shadowCoordinates(light.coatShadow, position);
  if (!inMap(light.coatShadow, c)) return 0.0;
  float front =
      unpackRange(texelFetch(coatRanges, ivec2(c.xy * light.coatShadow.size), 0).xy).front;
  if (viewPoint(light.coatShadow, position).z < front) return 0.0;
  const vec2 kTap = vec2(0.4, 0.7);  // in penumbra radii, off the texel grid's axes
  vec2 spread = kTap * max(penumbra(light.nearShadow, position), 1.0 / light.coatShadow.size.x);
  return 0.5 * (textureLod(coatDepths, vec3(c.xy + spread, 1), 0.0).r +
                textureLod(coatDepths, vec3(c.xy - spread, 1), 0.0).r);
}

// The same for a point among the strands. Each texel has its own slab depths, so the bilinear
// filter is written out.
float coatDepthWithin(vec3 position) {
  View sun = light.coatShadow;
  if (sun.size.x == 0.0) return 0.0;
  vec3 p = viewPoint(sun, position);
  vec2 texel = clamp(sun.centre + p.xy * sun.focal - 0.5, vec2(0), sun.size - 1.001);
  vec2 f = fract(texel);
  float depth = 0.0;
  for (int i = 0; i < 4; ++i) {
    ivec2 corner = ivec2(i & 1, i >> 1);
    ivec2 at = ivec2(texel) + corner;
    DepthRange range = unpackRange(texelFetch(coatRanges, at, 0).xy);
    float slab = slabOf(range, min(p.z, range.limit), light.perCoatReach);
    vec2 weight = mix(1.0 - f, f, bvec2(corner));
    vec3 c = (vec3(at, slab) + 0.5) / vec3(sun.size, kSlabs);
    depth += weight.x * weight.y * textureLod(coatDepths, c, 0.0).r;
  }
  return depth;
}

// The share of the sun that passes the coats. Fur scatters some light onward, so its shadow is
// lighter than its optical depth alone would make it.
float sunThroughCoats(vec3 position) {
  const float kExtinction = 0.8;  // by eye
  return exp(-kExtinction * coatDepthBehind(position));
}

// For a surface: soft-edged.
float sunOnSurface(vec3 position, vec3 normal) {
  float lit = softShadow(nearShadowMap, light.nearShadow, position, normal);
  if (lit > 0.0) lit *= softShadow(farShadowMap, light.farShadow, position, normal);
  return lit > 0.0 ? lit * sunThroughCoats(position) : 0.0;
}

// For a point of a strand or a blade: solid things alone.
float sunOnPoint(vec3 position) {
  return quickShadow(nearShadowMap, light.nearShadow, position) *
         quickShadow(farShadowMap, light.farShadow, position);
}
