// Grows and bends one of a plant's eight blades. A plant is a tuft of leaves, or a stalk whose
// other seven blades are its seeds or its petals. All proportions are chosen by eye, and
// mix(a, b, random) gives the range of each.
#include "grass/leaf.glsl"
#include "grass/plant.glsl"
#include "grass/trample.glsl"

struct Blade {
  Span span;      // as wide as the blade looks from the eye
  float width;    // m, face on
  vec3 side;      // across it
  mat2x3 albedo;  // at the root and the tip
  float scatter;  // 0 for a flat leaf, and 1 for a fluffy thing that is lit from any side
  float sward;    // grass heights: the top of the grass between it and the sun
  float shadeJitter;  // random, in [0, 1]: varies its depth in the shade, for dappled light
};

// What is the same for all of a plant.
struct Site {
  vec4 drift;    // noise at driftUv()
  float height;  // in grass heights
  float dry;
  float trampled;
  vec2 fallen;  // the way that trampled blades lie
  vec2 blown;   // from windTurn()
  vec2 slope;   // of the tussock: leaves arch down it
};

vec2 compass(float turns) { return vec2(cos(2.0 * kPi * turns), sin(2.0 * kPi * turns)); }

// Straight up, turned toward `turn` by about its length in radians, but never far below level.
vec3 leaning(vec2 turn) {
  const float kMostTurn = 2.3;  // radians
  float angle = length(turn);
  angle *= inversesqrt(1.0 + square(angle / kMostTurn));
  return vec3(unit(turn) * sin(angle), cos(angle)).xzy;
}

// Three links of one length, so that no wind can stretch a blade.
mat3 bendBlade(float extent, vec2 tilt, vec2 arch, vec2 blown, Site site) {
  vec3 weights = vec3(swayFalloff(1.0 / 3.0), swayFalloff(2.0 / 3.0), 1);
  vec3 give = 3.0 * (weights - vec3(0, weights.xy));  // each link's share of the wind's turn
  const vec3 kArch = vec3(0.1, 0.45, 1);    // and of the arch
  const vec3 kFall = vec3(1.5, 1.95, 2.1);  // its turn in radians when trampled
  mat3 links;
  for (int i = 0; i < 3; ++i) {
    vec2 standing = tilt + kArch[i] * arch + give[i] * blown;
    links[i] = extent / 3.0 * leaning(mix(standing, kFall[i] * site.fallen, site.trampled));
  }
  return links;
}

void growLeaf(Plant plant, Site site, uint seed, inout Blade blade) {
  vec4 r = random4(seed);
  vec4 s = random4(hash(seed));
  vec4 tuft = random4(hash(plant.seed + 1));
  vec2 outward = compass(r.x);
  // Tufts of sparser layers spread wider, to cover the ground between them.
  const float kWidestTuft = 1.2;  // grass heights
  float radius = min(plant.spacing * (0.22 + 0.3 * plant.spacing), kWidestTuft * meadow.height);
  vec2 place = outward * sqrt(r.y) * radius;
  blade.span.root = plant.foot + vec3(place.x, 0, place.y);
  blade.span.root.y -= dot(place, plant.groundNormal.xz);

  const float kTuftLean = 1.2;  // how far a tuft's leaves favour one direction
  const float kTwist = 0.9;     // how far a leaf's face turns from its heading
  float extent = site.height * mix(0.55, 1.25, r.z) * mix(0.85, 1.15, tuft.x);
  vec2 heading = unit(outward + site.slope + kTuftLean * (tuft.yz - 0.5));
  vec2 tilt = heading * mix(0.03, 0.4, r.w);  // radians
  vec2 arch = heading * mix(0.25, 2.1, square(s.z));
  blade.span.links =
      bendBlade(extent * meadow.height, tilt, arch, site.blown * mix(0.7, 1.2, r.z), site);
  vec2 across = unit(vec2(-heading.y, heading.x) + kTwist * (s.yx - 0.5));
  blade.side = vec3(across.x, 0, across.y);
  blade.width = meadow.width * mix(0.6, 1.35, s.w);

  const float kDeadDryness = 2.5;  // past 1, so that it is dry nearly to the root
  const vec3 kBluer = vec3(0.8, 1, 1.25), kYellower = vec3(1.15, 1, 0.8);
  bool dead = s.x < 0.05 + 0.1 * site.dry;
  float dry = dead ? kDeadDryness : site.dry + 0.5 * (tuft.w - 0.5);
  vec3 shade = mix(0.75, 1.25, s.y) * mix(kBluer, kYellower, tuft.y);
  blade.albedo = mat2x3(shade * grassAlbedo(dry, 0.0), shade * grassAlbedo(dry, 1.0));
  blade.scatter = 0.3;
}

void growStalk(Plant plant, Site site, float extent, inout Blade blade) {
  vec4 r = random4(hash(plant.seed + 1));
  vec2 heading = compass(r.x);
  blade.span.root = plant.foot;
  const float kMostTilt = 0.2, kMostArch = 0.5;     // radians
  const float kWindShare = 0.7, kWidthShare = 0.4;  // stiffer and thinner than a leaf
  blade.span.links = bendBlade(extent * meadow.height, kMostTilt * r.y * heading,
                               kMostArch * r.z * heading, kWindShare * site.blown, site);
  blade.side = unit(cross(blade.span.links[1], plant.foot - view.eye));
  blade.width = kWidthShare * meadow.width;
  blade.albedo = mat2x3(meadow.lush, mix(meadow.lush, meadow.dry, 0.7));
  blade.scatter = 1.0;
}

// Replaces a stalk by one of the sprigs that make its plume.
void growSeeds(uint part, uint seed, inout Blade blade) {
  vec4 r = random4(seed);
  mat3 stalk = blade.span.links;
  vec3 along = unit(stalk[2]);
  float below = float(part - 1) / 6.0;
  vec3 aside = unit(reject(r.xyz - 0.5, along));
  const float kPlumeTop = 0.97, kPlumeLength = 0.42;  // of the stalk's last link
  const vec3 kSplay = vec3(0.15, 0.35, 0.55);         // of each link, away from the stalk
  blade.span.root += stalk[0] + stalk[1] + stalk[2] * (kPlumeTop - kPlumeLength * below);
  blade.span.links =
      meadow.height * mix(0.03, 0.05, r.w) *
      mat3(along + kSplay[0] * aside, along + kSplay[1] * aside, 0.9 * along + kSplay[2] * aside);
  blade.width = 0.42 * meadow.width;
  blade.albedo = mat2x3(0.6 * meadow.dry, 0.85 * meadow.dry + 0.05);
}

// Replaces a stalk by one of its petals, or by the flower's centre.
void growPetal(Plant plant, Site site, uint part, inout Blade blade) {
  const vec3 kViolet = vec3(0.32, 0.2, 0.75), kWhite = vec3(0.8, 0.8, 0.78);
  const vec3 kYellow = vec3(0.8, 0.55, 0.03);
  const float kSunFacing = 0.6, kFaceJitter = 1.2;
  vec4 r = random4(hash(plant.seed + 2));
  float kind = site.drift.b + 0.35 * (r.x - 0.5);
  vec3 colour = kind < 0.36 ? kViolet : kind < 0.66 ? kWhite : kYellow;
  mat3 stalk = blade.span.links;
  vec3 face = unit(unit(stalk[2]) + kSunFacing * light.toSun + kFaceJitter * (r.yzw - 0.5));
  vec3 first = perpendicular(face);
  vec3 outward = mat2x3(first, cross(face, first)) * compass(float(part) / 6.0);
  float size = meadow.height * mix(0.012, 0.018, r.w) * sqrt(wideningAt(plant.away));
  blade.span.root += stalk[0] + stalk[1] + stalk[2];
  blade.span.links = size * mat3(outward + 0.5 * face, outward + 0.25 * face, outward);
  blade.side = cross(face, outward);
  blade.width = min(2.2 * size / wideningAt(plant.away), 2.0 * meadow.width);
  blade.albedo = mat2x3(0.8 * colour, colour);
  if (part < kBladesAPlant - 1) return;
  // The last blade lies across the middle, a little above the petals.
  blade.span.root += size * (0.7 * face - 0.75 * outward);
  blade.span.links = 0.5 * size * mat3(outward, outward, outward);
  blade.albedo = mat2x3(kYellow, kYellow);
}

Site siteOf(Plant plant, out float sward) {
  vec2 p = plant.foot.xz;
  Site site;
  site.drift = noiseAt(driftUv(p));
  vec4 tussock = noiseAt(tussockUv(p));
  site.height = swardHeight(site.drift, tussock);
  site.dry = dryness(site.drift, tussock);
  const float kSlopeStep = 0.25;  // grass heights, for a finite difference
  const float kSlopeGain = 7.0;
  vec2 aside = vec2(kSlopeStep * meadow.height, 0);
  vec2 beside = vec2(noiseAt(tussockUv(p + aside)).a, noiseAt(tussockUv(p + aside.yx)).a);
  site.slope = kSlopeGain * (tussock.a - beside);
  // Blades fall outward at a footprint's edge, and in swirls within it.
  const float kOutwardGain = 6.0;
  vec2 outward;
  site.trampled = trampledAt(p, outward);
  site.fallen = unit(kOutwardGain * outward + compass(2.0 * tussock.g));

  // A taller tussock on the sunny side shades this one.
  const float kNeighbourShare = 0.75, kTrampledDrop = 0.8;
  vec2 before = p + light.toSun.xz * meadow.height;
  sward = swardHeight(site.drift, noiseAt(tussockUv(before), 0.01)) - 0.5 * light.toSun.y;
  sward = mix(site.height, sward, kNeighbourShare) * (1.0 - kTrampledDrop * site.trampled);
  return site;
}

Blade growBlade(Plant plant) {
  uint part = gl_LocalInvocationIndex % kBladesAPlant;
  uint seed = hash(plant.seed + 3 + part);
  Blade blade;
  Site site = siteOf(plant, blade.sward);
  blade.shadeJitter = random1(hash(seed + 1));

  // Seed heads stand where it is dry, and flowers in drifts.
  vec2 pick = random2(hash(plant.seed - 1));
  bool seeds = pick.x < meadow.seeds * (0.15 + 2.2 * site.dry);
  bool flower = 1.0 - pick.x < meadow.flowers * 4.0 * smoothstep(0.5, 0.7, site.drift.a);
  site.blown = windTurn(plant.foot, random2(seeds || flower ? plant.seed : seed * 3) - 0.5);
  if (seeds || flower) {
    const float kShortestSeedStalk = 1.2, kShortestFlower = 0.7;  // grass heights
    float extent = 0.5 * pick.y + (seeds ? kShortestSeedStalk : kShortestFlower);
    growStalk(plant, site, mix(site.height, 1.0, 0.5) * extent, blade);
    if (part > 0 && seeds) growSeeds(part, seed, blade);
    if (part > 0 && !seeds) growPetal(plant, site, part, blade);
  } else {
    growLeaf(plant, site, seed, blade);
  }

  blade.albedo[1] = mix(windblown(blade.albedo[1], site.blown), blade.albedo[1], site.trampled);
  blade.width *= plant.presence * wideningAt(plant.away);
  vec3 facing = unit(cross(blade.span.links[1], plant.foot - view.eye));
  // A span always faces the eye, so it is narrowed as a flat leaf would be, but never to nothing.
  const float kEdgeOnWidth = 0.3, kFaceOnGain = 0.85;
  blade.span.width = blade.width * (kEdgeOnWidth + kFaceOnGain * abs(dot(facing, blade.side)));
  blade.span.curl = 0.0;
  blade.span.curlSide = vec3(0);
  return blade;
}
