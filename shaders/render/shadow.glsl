// How much of the sun reaches a point: past solid things, and through the coats.
#include "render/light.glsl"
#include "render/slabs.glsl"

layout(binding = kNearShadowUnit) uniform sampler2DShadow nearShadowMap;
layout(binding = kFarShadowUnit) uniform sampler2DShadow farShadowMap;
layout(binding = kNearDepthsUnit) uniform sampler2D nearDepths;
layout(binding = kFarDepthsUnit) uniform sampler2D farDepths;
// See render/shadow_fronts.comp.
layout(binding = kNearFrontsUnit) uniform usampler2D nearFronts;
layout(binding = kFarFrontsUnit) uniform usampler2D farFronts;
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

// In texels of a shadow map. The least hides their steps. Beyond the most, taps show one by one.
const float kLeastPenumbra = 1.2, kMostPenumbra = 28.0;

// The radius of the penumbra that many metres behind a caster, in texels of `sun`.
float penumbra(View sun, float behind) { return light.penumbraSlope * behind * sun.focal; }

// Points that cover the unit disc evenly: Vogel's (1979) spiral, turning by the golden angle.
struct Spiral {
  vec2 heading;
  float area, step;
};
Spiral spiralOf(int count) {
  return Spiral(vec2(0.6, 0.8), 0.5 / float(count), 1.0 / float(count));
}
vec2 nextPoint(inout Spiral spiral) {
  const mat2 kGoldenTurn = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689);
  vec2 point = spiral.heading * sqrt(spiral.area);
  spiral.heading = kGoldenTurn * spiral.heading;
  spiral.area += spiral.step;
  return point;
}

// The penumbra at `c`, from the mean distance of the casters that hide some of the light's disc.
// `slope` is the change of the surface's own stored depth for each texel. It is 0 where every tap
// out to `widest` is blocked, since no light is left to filter.
float searchedPenumbra(sampler2D depths, View sun, vec3 c, vec2 slope, float widest) {
  const int kFewestTaps = 3, kMostTaps = 12;
  float perDepth = penumbra(sun, sun.range);
  vec2 sum = vec2(0);
  bool umbra = true;
  int taps = clamp(int(0.7 * widest), kFewestTaps, kMostTaps);
  Spiral spiral = spiralOf(taps);
  for (int i = 0; i <= taps; ++i) {
    vec2 offset = i == taps ? vec2(0) : widest * nextPoint(spiral);
    float stored = textureLod(depths, c.xy + offset / sun.size, 0.0).r;
    float radius = (stored - c.z) * perDepth;
    bool blocked = stored > c.z + dot(slope, offset);
    umbra = umbra && blocked;
    if (blocked && radius >= length(offset)) sum += vec2(radius, 1);
  }
  return umbra ? 0.0 : clamp(sum.x / max(sum.y, 1.0), kLeastPenumbra, widest);
}

float filteredShadow(sampler2DShadow map, View sun, vec3 c, vec2 slope, float radius, int taps) {
  Spiral spiral = spiralOf(taps);
  float lit = 0.0;
  for (int i = 0; i < taps; ++i) {
    vec2 offset = radius * nextPoint(spiral);
    float depth = c.z + max(dot(slope, offset), 0.0);
    lit += textureLod(map, vec3(c.xy + offset / sun.size, depth), 0.0);
  }
  return lit / float(taps);
}

// Percentage-closer soft shadows (Fernando 2005). The taps never vary, so there is no noise.
float softShadow(sampler2DShadow map, sampler2D depths, usampler2D fronts, View sun, vec3 position,
                 vec3 normal, float softening) {
  const float kNormalOffset = 2.2;  // texels, against shadow acne
  const float kSteepest = 3.0;      // the tangent past which a surface is not taken to be flat
  const int kFewestTaps = 4, kMostTaps = 24;
  if (sun.size.x == 0.0) return 1.0;
  vec3 c = shadowCoordinates(sun, position + normal * kNormalOffset / sun.focal);
  if (!inMap(sun, c)) return 1.0;
  float front = uintBitsToFloat(texelFetch(fronts, ivec2(c.xy * sun.size) / kShadowTile, 0).r);
  if (front <= c.z) return 1.0;
  vec3 n = viewDirection(sun, normal);
  vec2 slope = n.xy / min(n.z, -length(n.xy) / kSteepest) / (sun.focal * sun.range);
  float widest = softening * min(penumbra(sun, (front - c.z) * sun.range), kMostPenumbra);
  float radius = kLeastPenumbra;
  if (widest > radius) radius = searchedPenumbra(depths, sun, c, slope, widest);
  if (radius == 0.0) return 0.0;
  // The usual case has constant taps.
  if (radius == kLeastPenumbra)
    return filteredShadow(map, sun, c, slope, kLeastPenumbra, kFewestTaps);
  int taps = clamp(int(3.0 * radius), kFewestTaps, kMostTaps);
  return filteredShadow(map, sun, c, slope, radius, taps);
}

float quickShadow(sampler2DShadow map, View sun, vec3 position) {
  const float kDepthBias = 2.0;  // texels
  vec3 c = shadowCoordinates(sun, position + light.toSun * kDepthBias / sun.focal);
  return inMap(sun, c) ? textureLod(map, c, 0.0) : 1.0;
}

// The depth of the first fur at that place of the opacity map, in metres.
float coatFrontAt(vec2 uv) {
  ivec2 texel = clamp(ivec2(uv * light.coatShadow.size), ivec2(0), ivec2(light.coatShadow.size) - 1);
  return unpackRange(texelFetch(coatRanges, texel, 0).xy).front;
}

// The optical depth of fur between the sun and a point among the strands. Each texel has its
// own slab depths, so the bilinear filter is written out.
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

// The share of the sun that passes all the fur at that place of the opacity map, unscattered.
float sunThroughCoatsAt(vec2 uv) { return exp(-textureLod(coatDepths, vec3(uv, 1), 0.0).r); }

// Its mean over a disc of that radius in texels. Where fur lies deeper than `depth`, none counts.
float filteredCoats(vec2 uv, float radius, int taps, float depth) {
  Spiral spiral = spiralOf(taps);
  float lit = 0.0;
  for (int i = 0; i < taps; ++i) {
    vec2 at = uv + radius * nextPoint(spiral) / light.coatShadow.size;
    lit += depth < kFarAway && depth < coatFrontAt(at) ? 1.0 : sunThroughCoatsAt(at);
  }
  return lit / float(taps);
}

// The same for a point that is in no coat, from at most that many taps over the penumbra.
float sunThroughCoats(vec3 position, int mostTaps) {
  View sun = light.coatShadow;
  vec3 c = shadowCoordinates(sun, position);
  if (!inMap(sun, c)) return 1.0;
  float depth = viewPoint(sun, position).z, front = coatFrontAt(c.xy);
  // Beside the fur, whatever shades it is taken to lie halfway through the map.
  bool beside = front > sun.range;
  if (!beside && depth < front) return 1.0;
  float radius = penumbra(sun, depth - (beside ? 0.5 * sun.range : front));
  radius = clamp(radius, 1.0, 0.5 * float(mostTaps));
  int taps = min(int(2.0 * radius), mostTaps);
  // The usual case has constant taps.
  if (taps == 2 && !beside) return filteredCoats(c.xy, radius, 2, kFarAway);
  return filteredCoats(c.xy, radius, taps, beside ? depth : kFarAway);
}
float sunThroughCoats(vec3 position) { return sunThroughCoats(position, 2); }

// For a surface: the share that passes solids, and the share that passes fur. `softening` scales
// the widest penumbra, and so the cost, from 0 to 1.
vec2 sunOnSurface(vec3 position, vec3 normal, float softening) {
  const int kCoatTaps = 16;
  float lit = softShadow(nearShadowMap, nearDepths, nearFronts, light.nearShadow, position,
                         normal, softening);
  if (lit == 0.0) return vec2(0);
  lit *= softShadow(farShadowMap, farDepths, farFronts, light.farShadow, position, normal,
                    softening);
  if (lit == 0.0) return vec2(0);
  return vec2(lit, sunThroughCoats(position, softening > 0.0 ? kCoatTaps : 2));
}

// For a point of a strand or a blade: solid things alone.
float sunOnPoint(vec3 position) {
  return quickShadow(nearShadowMap, light.nearShadow, position) *
         quickShadow(farShadowMap, light.farShadow, position);
}
