// How light leaves a thin leaf, and how much of it gets down among the blades.
// The constants are chosen by eye.
#include "grass/blocks.h"
#include "render/noise.glsl"
#include "render/shadow.glsl"
#include "render/sky.glsl"
#include "wind/sway.glsl"

// The share of the sun that passes solid things and coats.
float sunOnMeadow(vec3 position) { return sunOnPoint(position) * sunThroughCoats(position); }

// The share that passes the clouds. Objects receive no cloud shadows, so these fade out toward the
// level ground on which objects stand.
float sunThroughClouds(vec2 p) {
  const float kSpeed = 1.5;                 // m/s
  const float kTile = 520.0;                // m
  const float kMargin = 5.0, kFade = 35.0;  // m beyond the level ground
  const float kDarkness = 0.85;
  const vec2 kEdge = vec2(0.68, 0.78);  // the noise at which a shadow starts, and is full
  float cloud = noiseAt((p - vec2(kSpeed * view.time, 0)) / kTile, 0.008).g + 0.5 * light.clouds;
  float far = smoothstep(0.0, kFade, length(p) - meadow.level - kMargin);
  return 1.0 - kDarkness * far * smoothstep(kEdge.x, kEdge.y, cloud) * saturate(5.0 * light.clouds);
}

// Beer's law in the canopy. `depth` is how far below the top of the grass a point lies, in grass
// heights. A low sun, or one that grazes a hillside, lights only the tips.
float sunInSward(float depth, vec3 groundNormal) {
  const float kExtinction = 1.35;
  const float kLeastSine = 0.15;  // keeps a grazing ray's path finite
  const vec2 kTerminator = vec2(-0.03, 0.12);
  float steepness = dot(groundNormal, light.toSun);
  return smoothstep(kTerminator.x, kTerminator.y, steepness) *
         exp(-kExtinction * max(depth, 0.0) / (kLeastSine + max(steepness, 0.0)));
}

float skyInSward(float depth) {
  const float kExtinction = 1.9;
  return exp(-kExtinction * max(depth, 0.0));
}

// Radiance in full sun. `front` and `back` are the cosines of the light on the side that is seen
// and on the other. Transmitted light is yellower, and partly scattered forward.
vec3 sunlitLeaf(vec3 albedo, float front, float back, float gloss, vec3 toEye) {
  const vec3 kTransmittedTint = vec3(1.1, 1.12, 0.65);
  const float kDiffuse = 0.75, kForward = 0.18, kAnisotropy = 0.5;
  vec3 through = albedo * kTransmittedTint *
                 (kDiffuse + kForward * forwardScatter(-dot(toEye, light.toSun), kAnisotropy));
  return light.sunColour * (albedo * front + through * back + gloss) / kPi;
}

// A quadratic for `front` and `back`, averaged over leaves that face every way.
vec2 meanCosines(vec3 toEye) {
  vec2 share = 0.5 + vec2(0.5, -0.5) * dot(toEye, light.toSun);
  return 0.06 + 0.64 * share * share;
}

vec3 skyOnLeaves() {
  const float kBothSides = 1.3;  // a leaf also transmits the skylight on its back
  return kBothSides * ambientLight(vec3(0, 1, 0));
}

// `sun` is the share of it that arrives.
vec3 leafRadiance(vec3 albedo, vec3 sunlit, float sun, vec3 skylight) {
  const float kCelAmbient = 0.3;
  if (light.cel != 0)
    return albedo * (kCelAmbient * light.skyLight + light.sunColour * celTone(sun) / kPi);
  return sun * sunlit + albedo * skylight;
}

// The turn, in radians, that carries the tip of a blade of the usual height by the sway's offset.
// Neighbours sample the wave a little `apart`, so that they do not move as a sheet.
vec2 windTurn(vec3 foot, vec2 apart) {
  vec3 p = foot + vec3(apart.x, 0, apart.y) * meadow.height;
  vec3 offset = swayOffset(swayAir(foot), p, 1.0, sway.direction);
  const float kPuffTurn = 0.15;  // radians for each m/s
  return offset.xz / meadow.height + kPuffTurn * puffAt(foot).xz;
}

// Grass that the wind lays over shows its paler, shinier side, which is what makes a gust visible
// from afar. `turn` is from windTurn().
vec3 windblown(vec3 albedo, vec2 turn) {
  float usual = length(sway.lean) * mix(1.0, min(wind.strength / kSwayWindSpeed, 2.0), sway.wind) /
                meadow.height;
  // A sway tuned for a flag or a tree has higher, shorter waves than a breeze, which would draw
  // blotches. The effect is scaled down by as much as they exceed these.
  const float kBreezeAmplitude = 0.2;  // grass heights
  const float kBreezeFrequency = 1.5;  // rad/m
  float frequency = length(vec2(sway.waves.x[0], sway.waves.z[0]));
  float excess = max(sway.waves.weight[0] / (kBreezeAmplitude * meadow.height), 1.0) *
                 max(frequency / kBreezeFrequency, 1.0);
  const float kBrightening = 0.45;
  const vec3 kSheen = vec3(0.085, 0.09, 0.075);
  float laid = clamp(3.0 * (length(turn) - usual) / excess, -0.6, 1.3);  // below 0 in a lull
  return albedo * (1.0 + kBrightening * laid) + kSheen * square(max(laid, 0.0));
}
