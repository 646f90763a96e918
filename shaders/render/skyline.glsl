// The outdoor backdrop: sun, clouds and mountain ranges, all infinitely far away.
#include "render/noise.glsl"
#include "render/sky.glsl"

vec3 sunDisc(vec3 direction) {
  const float kBrightness = 12.0;  // far less than the truth, which would flood the bloom
  float radius = clamp(0.5 * light.softness, 0.006, 0.03);
  float inside = (radius - distance(direction, light.toSun)) * view.focal;
  return kBrightness * light.sunColour * saturate(0.5 + 0.5 * inside);
}

// Where a ray meets a layer that curves with the earth, in units of the layer's height.
vec2 onLayer(vec3 direction, out float blur) {
  float reach = 2.0 / (direction.y + sqrt(square(direction.y) + 0.012));
  blur = 0.35 * reach * reach / view.focal;
  return direction.xz * reach;
}

// Thin streaks, far above the rest. Premultiplied.
vec4 cirrus(vec3 direction) {
  float blur;
  vec2 p = onLayer(direction, blur);
  vec4 broad = noiseAt(0.035 * p + 0.3, 0.035 * blur + 0.004);
  vec2 combed = mat2(0.03, 0.13, 0.022, -0.17) * p + 0.22 * broad.rg;
  float streaks = noiseAt(combed, 0.15 * blur).g;
  float cover = 0.6 * smoothstep(0.0, 0.45, 0.6 * streaks + broad.r - 0.95 + 0.45 * light.clouds);
  float sunward = dot(direction, light.toSun);
  vec3 colour = 0.7 * zenithColour() + light.sunColour * (0.11 + 0.035 * forwardScatter(sunward, 0.6));
  return vec4(skyBrightness() * colour, 1) * cover * smoothstep(0.0, 0.15, light.clouds);
}

// Above 0 within a cloud.
float cloudDepth(vec2 p, float blur) {
  p.x -= 0.004 * view.time;
  vec4 broad = noiseAt(0.045 * p + vec2(0.13, 0.57), 0.045 * blur);
  vec4 fine = noiseAt(0.21 * p + 0.1 * broad.gr, 0.21 * blur);
  return broad.r + 0.3 * (broad.a - 0.5) + 0.17 * (fine.a - 0.5) - mix(0.82, 0.25, light.clouds);
}

// A deck of heaped cloud, as a stack of slices that each shrink toward the top. Premultiplied.
vec4 cumulus(vec3 direction) {
  const int kSlices = 10;
  const float kThickness = 0.22;  // of the deck, in units of its height
  float blur;
  vec2 base = onLayer(direction, blur);
  float sunward = dot(direction, light.toSun);
  vec3 sun = light.sunColour * (0.2 + 0.06 * forwardScatter(sunward, 0.65));
  vec3 shade = 0.55 * zenithColour() + 0.24 * horizonColour(sunward);
  vec4 sum = vec4(0);
  for (int i = 0; i < kSlices && sum.a < 0.99; ++i) {
    float rise = (float(i) + 0.5) / float(kSlices);
    vec2 p = base * (1.0 + kThickness * rise);
    float inset = 0.2 * square(rise - 0.2);
    float depth = cloudDepth(p, blur) - inset;
    if (depth <= 0.0) continue;
    float before = cloudDepth(p + 0.16 * light.toSun.xz, blur + 0.02) - inset - 0.1 * light.toSun.y;
    float lit = exp(-22.0 * max(before, 0.0)) * (0.35 + 0.65 * rise) + 0.1 * exp(-5.0 * depth);
    vec3 colour = shade * (0.8 + 0.5 * rise) + sun * lit;
    sum += (1.0 - sum.a) * (1.0 - exp(-11.0 * depth)) * vec4(skyBrightness() * colour, 1);
  }
  return sum;
}

// The slope up to the crest of a range, where the compass points along `bearing`.
float crestSlope(vec2 bearing, float range) {
  vec2 p = bearing * (0.34 - 0.04 * range) + range * vec2(0.37, 0.61);
  vec4 broad = noiseAt(p);
  float peaks = broad.b * (0.3 + 1.4 * broad.g) + 0.035 * noiseAt(5.0 * p).b;
  return 0.012 + 0.008 * range + (0.03 + 0.022 * range) * peaks;
}

// Ranges one behind another, each paler, with mist in the valleys between.
vec3 overMountains(vec3 sky, vec3 direction) {
  const int kRanges = 4;
  vec2 bearing = unit(direction.xz);
  float slope = direction.y / max(length(direction.xz), 1e-4);
  if (slope > 0.2) return sky;
  vec3 haze = hazeColour(direction);
  vec3 mist = mix(haze, clearSky(unit(vec3(bearing.x, 0.03, bearing.y))), 0.6);
  for (float range = float(kRanges - 1); range >= 0.0; --range) {
    float crest = crestSlope(bearing, range);
    float cover = saturate(0.5 + (crest - slope) * view.focal);
    if (cover == 0.0) continue;
    // Spurs run down from the crest, and catch the sun on one side.
    vec2 p = bearing * (1.0 + 1.1 * slope) * 1.15 + range * 0.29;
    float facing = noiseAt(p).b - noiseAt(p + 0.005 * light.toSun.xz).b;
    float lit = saturate(0.15 + 9.0 * facing - 0.3 * dot(bearing, light.toSun.xz));
    vec3 land = skyBrightness() * (0.45 * zenithColour() + light.sunColour * lit * vec3(0.05, 0.045, 0.03));
    vec3 colour = mix(land, haze, 0.36 + 0.14 * range);
    colour = mix(colour, mist, (0.45 + 0.12 * range) * square(saturate(1.0 - slope / crest)));
    sky = mix(sky, colour, cover);
  }
  return mix(sky, haze, 1.0 - smoothstep(0.0, 0.012, slope));
}

vec3 skyRadiance(vec3 direction) {
  vec3 clear = clearSky(direction);
  vec3 sky = clear + sunDisc(direction);
  if (direction.y > 0.0 && light.clouds > 0.0) {
    vec4 low = cumulus(direction);
    vec4 clouds = low + (1.0 - low.a) * cirrus(direction);
    float clarity = smoothstep(0.0, 0.2, direction.y);
    sky = (1.0 - clouds.a) * sky + mix(clouds.a * clear, clouds.rgb, clarity);
  }
  return overMountains(sky, direction);
}
