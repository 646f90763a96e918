// How light leaves a thin leaf, and how much of it gets down among the blades.
#include "grass/blocks.h"
#include "render/noise.glsl"
#include "render/shadow.glsl"
#include "render/sky.glsl"
#include "wind/sway.glsl"

// Past solid things and coats.
float sunOnMeadow(vec3 position) {
  return sunOnPoint(position) * exp(-0.8 * coatDepthBehind(position));
}

// Past the clouds. Their shadows keep off the level ground, whose objects know nothing of them.
float sunThroughClouds(vec2 p) {
  float cloud = noiseAt((p - vec2(1.5 * view.time, 0)) / 520.0, 0.008).g + 0.5 * light.clouds;
  float far = smoothstep(0.0, 35.0, length(p) - meadow.level - 5.0);
  return 1.0 - 0.85 * far * smoothstep(0.68, 0.78, cloud) * saturate(5.0 * light.clouds);
}

// `depth` is how far below the top of the grass a point lies, in grass heights. A low sun, or one
// that grazes a hillside, lights only the tips.
float sunInSward(float depth, vec3 groundNormal) {
  float steepness = dot(groundNormal, light.toSun);
  return smoothstep(-0.03, 0.12, steepness) *
         exp(-1.35 * max(depth, 0.0) / (0.15 + max(steepness, 0.0)));
}
float skyInSward(float depth) { return exp(-1.9 * max(depth, 0.0)); }

// Radiance in full sun. `front` and `back` are the cosines of the light on the side that is seen
// and on the other. What comes through is yellower, and keeps some of its direction.
vec3 sunlitLeaf(vec3 albedo, float front, float back, float gloss, vec3 toEye) {
  vec3 through = albedo * vec3(1.1, 1.12, 0.65) *
                 (0.75 + 0.18 * forwardScatter(-dot(toEye, light.toSun), 0.5));
  return light.sunColour * (albedo * front + through * back + gloss) / kPi;
}

// `front` and `back` averaged over leaves that face every way.
vec2 meanCosines(vec3 toEye) {
  vec2 share = 0.5 + vec2(0.5, -0.5) * dot(toEye, light.toSun);
  return 0.06 + 0.64 * share * share;
}

// A leaf is lit by the sky on both sides.
vec3 skyOnLeaves() { return 1.3 * ambientLight(vec3(0, 1, 0)); }

// `sun` is the share of it that arrives.
vec3 leafRadiance(vec3 albedo, vec3 sunlit, float sun, vec3 skylight) {
  if (light.cel != 0) return albedo * (0.3 * light.skyLight + light.sunColour * celTone(sun) / kPi);
  return sun * sunlit + albedo * skylight;
}

// The turn, in radians, that carries the tip of a blade of the usual height by the sway's offset.
// Neighbours sample the wave a little `apart`, so that they do not move as a sheet.
vec2 windTurn(vec3 foot, vec2 apart) {
  vec3 p = foot + vec3(apart.x, 0, apart.y) * meadow.height;
  vec3 offset = swayOffset(swayAir(foot), p, 1.0, sway.direction);
  return offset.xz / meadow.height + 0.15 * puffAt(foot).xz;
}

// Grass that the wind lays over shows its paler, shinier side, which is what makes a gust visible
// from afar. `turn` is from windTurn().
vec3 windblown(vec3 albedo, vec2 turn) {
  float usual = length(sway.lean) * mix(1.0, min(wind.strength / kSwayWindSpeed, 2.0), sway.wind) /
                meadow.height;
  // A sway tuned for a flag or a tree is higher and closer than a breeze, and would draw blotches.
  float frequency = length(vec2(sway.waves.x[0], sway.waves.z[0]));
  float excess = max(sway.waves.weight[0] / (0.2 * meadow.height), 1.0) * max(frequency / 1.5, 1.0);
  float laid = clamp(3.0 * (length(turn) - usual) / excess, -0.6, 1.3);
  return albedo * (1.0 + 0.45 * laid) + vec3(0.085, 0.09, 0.075) * square(max(laid, 0.0));
}
