// Traces a ray from each pixel to the ground. It needs no mesh, so it is the very surface that the
// blades stand on, at any distance.
#include "grass/land.glsl"
#include "grass/leaf.glsl"
#include "grass/trample.glsl"
#include "render/traced_texel.glsl"

layout(local_size_x = kPixelGroup, local_size_y = kPixelGroup) in;
layout(binding = 0, rg32ui) writeonly uniform uimage2D land;

// Distances along a ray, in metres; 0 is none.
struct Trace {
  float hit;
  float crest;  // one that the ray clears by less than a pixel
  float crestCover;
};

// The ground's curvature is bounded, so a parabola bounds how soon the ray can reach it. Each step
// goes to that parabola's root: far when the gap is large, and as Newton's method does near a hit.
Trace traceGround(vec3 direction) {
  const int kMostSteps = 80;
  const float kFarthest = 2500.0;  // m, on the level
  const float kHitPixels = 0.1;    // a gap this small is a hit
  // Far off, the short swells are only a pixel or two high, and may be stepped through.
  const float kLeastStep = 4e-5;  // 1/m, times the distance squared
  Trace trace = Trace(0.0, 0.0, 0.0);
  float top = kHighestSwell * meadow.hills;
  float bend = kSharpestBend * meadow.hills * dot(direction.xz, direction.xz) + 1e-12;
  float away = 0.0;
  float toLevel = view.eye.y / max(-direction.y, 1e-9);
  if (length(view.eye.xz) < meadow.level) {
    away = min(toLevel, (meadow.level - length(view.eye.xz)) / max(length(direction.xz), 1e-9));
  }
  vec2 nearest = vec2(1, 0);  // pixels from the ground, and where
  for (int i = 0; i < kMostSteps; ++i) {
    vec3 p = view.eye + away * direction;
    if (direction.y >= 0.0 && (p.y > top || away > kFarthest)) break;
    Ground ground = groundAt(p.xz);
    float gap = p.y - ground.height;
    float climb = dot(direction, ground.normal) / ground.normal.y;
    float pixels = gap * view.focal / max(away, 1e-3);
    if (pixels < kHitPixels || away > kFarthest || i == kMostSteps - 1) {
      trace.hit = pixels < kHitPixels ? away : direction.y < 0.0 ? max(away, toLevel) : 0.0;
      break;
    }
    if (pixels < nearest.x) nearest = vec2(pixels, away);
    if (climb > 0.0 && nearest.x < 1.0 && trace.crest == 0.0)
      trace = Trace(0.0, nearest.y, 1.0 - nearest.x);
    float root = sqrt(climb * climb + 2.0 * bend * gap);
    away += max(climb < 0.0 ? 2.0 * gap / (root - climb) : (root + climb) / bend,
                kLeastStep * min(away, kFarthest) * away);
  }
  return trace;
}

// A brightness near 1 for fallen straw: ridged noise, stretched in two directions. By eye.
float thatch(vec2 p, float blur) {
  const mat2 kStretch = mat2(1.5, 0.07, -0.5, 0.21);
  p /= 2.0 * meadow.height;
  blur *= 0.5 / meadow.height;
  return 0.1 +
         1.5 * max(noiseAt(kStretch * p, 0.7 * blur).b, noiseAt(kStretch * p.yx, 0.7 * blur).b);
}

// Under dense blades the ground is lit as the bottom of the sward. Where they thin out it is shaded
// as the grass that it stands in for, nearer the tips the more the view slants. By eye.
vec3 groundRadiance(vec3 direction, float away) {
  vec3 position = view.eye + away * direction;
  vec3 normal = groundAt(position.xz).normal;
  float steepness = clamp(-dot(direction, normal), 0.01, 1.0);
  // A pixel's footprint is 1 / steepness times as long as it is wide. The filter is isotropic, so
  // it takes about the geometric mean.
  const float kFootprintPower = -0.55;
  float blur = away / view.focal * pow(steepness, kFootprintPower);  // m
  vec4 drift = noiseAt(driftUv(position.xz), blur / kDriftTile);
  vec4 tussock = noiseAt(tussockUv(position.xz), blur / (kTussockTile * meadow.height));
  const float kAlongBlade = 0.8;  // the part whose colour the ground takes
  const float kGustShare = 0.7;   // of a blade's change of colour; less where it would alias
  vec3 albedo = grassAlbedo(dryness(drift, tussock), kAlongBlade) * (0.45 + tussock.a) *
                thatch(position.xz, blur);
  albedo =
      mix(albedo, windblown(albedo, windTurn(position, vec2(0))), kGustShare / (1.0 + blur * blur));

  vec2 outward;
  float far = smoothstep(0.3 * meadow.reach, 0.9 * meadow.reach, away);
  float sparse = exp(-1.3 * meadow.height * bladesMet(away));
  float standIn = max(far, max(sparse, trampledAt(position.xz, outward)));
  const float kFloorDepth = 0.9, kTipDepth = 0.1, kDeeperFromAbove = 0.2;  // grass heights
  float depth = mix(kFloorDepth, kTipDepth + kDeeperFromAbove * steepness, standIn);
  float sun = sunInSward(depth, normal) * sunThroughClouds(position.xz) *
              sunOnMeadow(position + vec3(0, 0.5 * meadow.height, 0));
  vec2 sides = meanCosines(-direction);
  return leafRadiance(albedo, sunlitLeaf(albedo, sides.x, sides.y, 0.0, -direction), sun,
                      skyInSward(depth) * skyOnLeaves());
}

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, imageSize(land)))) return;
  vec3 direction = normalize(rayThrough(vec2(pixel) + 0.5));
  Trace trace = Trace(0.0, 0.0, 0.0);
  // From beneath, the ground hides nothing.
  if (view.eye.y > groundAt(view.eye.xz).height) trace = traceGround(direction);

  vec2 aways = vec2(trace.hit, trace.crest);
  vec2 shares = vec2(trace.hit > 0.0 ? 1.0 - trace.crestCover : 0.0, trace.crestCover);
  vec3 colour = vec3(0);
  for (int i = 0; i < 2; ++i) {
    if (shares[i] > 0.0) colour += shares[i] * groundRadiance(direction, aways[i]);
  }
  float cover = shares.x + shares.y;
  float perCover = 1.0 / max(cover, 1e-6);
  float depth = dot(shares, aways) * perCover * dot(direction, view.ahead);
  imageStore(land, pixel, packTraced(colour * perCover, depth, saturate(cover)));
}
