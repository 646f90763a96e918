// The outdoor backdrop: sun, clouds and mountain ranges, all infinitely far away.
// The shapes and colours are chosen by eye. Offsets into the noise only pick a pleasing part of it.
#include "render/noise.glsl"
#include "render/sky.glsl"

vec3 sunDisc(vec3 direction) {
  const float kBrightness = 12.0;  // far less than the truth, which would flood the bloom
  const float kLeastRadius = 0.006, kMostRadius = 0.03;  // radians
  float radius = clamp(0.5 * light.softness, kLeastRadius, kMostRadius);
  float inside = (radius - distance(direction, light.toSun)) * view.focal;
  return kBrightness * light.sunColour * saturate(0.5 + 0.5 * inside);
}

// Where a ray meets a cloud layer, which is a plane at `roundness` 0 and more of a dome above that.
// `blur` is about a pixel's footprint there.
vec2 onDome(vec3 direction, float roundness, out float blur) {
  float reach = 1.0 / (direction.y + roundness);
  blur = 0.7 * reach * reach / view.focal;
  return direction.xz * reach;
}

// Thin streaks, far above the rest. Premultiplied.
vec4 cirrus(vec3 direction) {
  const float kRoundness = 0.1, kPatchScale = 0.05, kMostCover = 0.55;
  const mat2 kStretch = mat2(0.05, 0.23, 0.04, -0.27);  // draws the noise out into streaks
  const float kWarp = 0.3;                              // bends them
  float blur;
  vec2 p = onDome(direction, kRoundness, blur);
  vec4 broad = noiseAt(kPatchScale * p + 0.3, kPatchScale * blur + 0.003);
  float streaks = noiseAt(kStretch * p + kWarp * broad.rg, 0.25 * blur).g;
  float cover = kMostCover * smoothstep(0.0, 0.6, streaks + broad.r - 1.15 + 0.45 * light.clouds);
  float sunward = dot(direction, light.toSun);
  vec3 colour = 0.7 * light.zenith + lowSunColour() * (0.1 + 0.02 * forwardScatter(sunward, 0.6));
  return vec4(light.skyBrightness * colour, 1) * cover * smoothstep(0.0, 0.15, light.clouds);
}

// Above 0 within a cloud: three octaves of noise, each warped by the last, less a threshold.
float cloudDepth(vec2 p, float blur) {
  const float kDrift = 0.003;  // a second
  const vec3 kScales = vec3(0.11, 0.53, 1.9), kWeights = vec3(0.42, 0.22, 0.075);
  const float kClearThreshold = 0.85, kOvercastThreshold = 0.2;
  p.x -= kDrift * view.time;
  vec4 broad = noiseAt(kScales[0] * p + vec2(0.43, 0.17), kScales[0] * blur);
  vec4 fine = noiseAt(kScales[1] * p + 0.15 * broad.gr, kScales[1] * blur);
  float wisps = noiseAt(kScales[2] * p + 0.3 * fine.rg, kScales[2] * blur).a - 0.5;
  return broad.r + kWeights[0] * (broad.a - 0.5) + kWeights[1] * (fine.a + 0.7 * fine.r - 0.85) +
         kWeights[2] * wisps - mix(kClearThreshold, kOvercastThreshold, light.clouds);
}

// The share of the sun's colour that a cloud shows, with the depth `before` toward the sun.
float sunOnCloud(float before, float billow, float sunward) {
  // Multiple scattering is isotropic, and reaches deeper than single scattering.
  const float kSingleExtinction = 8.0, kMultipleExtinction = 3.0;
  float single = (0.22 + 0.1 * forwardScatter(sunward, 0.6)) * exp(-kSingleExtinction * before);
  float multiple = 0.07 * exp(-kMultipleExtinction * before);
  float crown = 0.04 * smoothstep(-0.08, 0.4, billow);
  float daylight = 0.07 * (1.0 - light.goldenHour);
  return single + multiple + crown + daylight;
}

// Skylight on a cloud, which is darker where it is thick.
vec3 skyOnCloud(float depth, float sunward) {
  const vec3 kGrey = vec3(0.06, 0.09, 0.09);
  return (kGrey + 0.55 * light.zenith + 0.1 * horizonColour(sunward) + 0.3 * sunGlow(sunward)) *
         (0.75 + 0.45 * exp(-6.0 * depth));
}

// Heaped clouds, painted on a dome. Each point is shaded by the cloud that lies toward the sun and
// above it in the picture, which gives bright crowns and dark bases. Premultiplied.
vec4 cumulus(vec3 direction) {
  const float kRoundness = 0.16;
  const float kSoftEdge = 0.09;  // the depth at which a cloud is opaque
  float blur;
  vec2 p = onDome(direction, kRoundness, blur);
  // The scene is sunlit, so the clouds part round the sun.
  float sunward = dot(direction, light.toSun);
  const float kGapDepth = 0.3, kGapSharpness = 55.0;  // about 11 degrees in radius
  float parting = kGapDepth * exp(kGapSharpness * (sunward - 1.0));
  float depth = cloudDepth(p, blur) - parting;
  if (depth <= 0.0) return vec4(0);
  vec2 toLight = light.toSun.xz - 1.1 * unit(p);
  float before = 0.3 * depth;
  float billow = 0.0;  // how far this point stands out from the cloud on its sunny side
  // Four samples toward the light, each twice as far as the last.
  for (float reach = 0.035; reach < 0.4; reach *= 2.0) {
    float there = cloudDepth(p + reach * toLight, blur + 0.1 * reach) - parting;
    before += max(there, 0.0);
    billow += (depth - there) * (0.1 / (reach + 0.05));
  }
  vec3 colour = skyOnCloud(depth, sunward) + lowSunColour() * sunOnCloud(before, billow, sunward);
  return vec4(light.skyBrightness * colour, 1) * smoothstep(0.0, kSoftEdge, depth);
}

// The mountains are a ring of land round the eye, in units of its outer radius.
const float kFoothills = 0.25;

// Ridged noise, scaled by smooth noise into ranges, and rising from the foothills outward.
float mountainHeight(vec2 p) {
  const float kHeight = 0.155;
  vec4 noise = noiseAt(0.6 * p + vec2(0.21, 0.68));
  return kHeight * (0.12 + noise.b) * (0.35 + 0.75 * noise.g) *
         smoothstep(kFoothills, 0.95, length(p));
}

vec3 mountainColour(vec2 p, vec3 direction) {
  const vec2 kAside = vec2(0.004, 0);
  float height = mountainHeight(p);
  vec2 slope =
      (vec2(mountainHeight(p + kAside), mountainHeight(p + kAside.yx)) - height) / kAside.x;
  // Crags are finer than the land's own noise, and are laid on as if on a wall.
  vec2 wall = 3.2 * unit(p) * (1.0 + 1.3 * height / length(p)) + 0.3 * p;
  vec4 crags = noiseAt(wall);
  slope += 5.0 * (vec2(noiseAt(wall + kAside).b, noiseAt(wall + kAside.yx).b) - crags.b);
  vec3 normal = normalize(vec3(-slope, 1).xzy);
  const vec3 kForest = vec3(0.06, 0.08, 0.04), kRock = vec3(0.17, 0.16, 0.13), kSnow = vec3(0.75);
  const vec2 kSnowLine = vec2(0.084, 0.092);  // lower on crags and on level ground
  float snow = smoothstep(kSnowLine.x, kSnowLine.y, height + 0.04 * (crags.b + normal.y - 1.1));
  vec3 albedo = mix(mix(kForest, kRock, saturate(25.0 * height)), kSnow, snow);
  // One sample toward the sun stands in for a shadow ray.
  const float kShadowStep = 0.04, kShadowSharpness = 150.0;
  float clearance =
      height + kShadowStep * light.toSun.y - mountainHeight(p + kShadowStep * light.toSun.xz);
  float shadow = saturate(1.0 + kShadowSharpness * clearance);
  vec3 lit = albedo * (ambientLight(normal) + light.skyBrightness * light.sunColour * shadow *
                                                saturate(dot(normal, light.toSun)) / kPi);
  // Mist lies in the valleys, so each ridge stands out from the foot of the next.
  const float kHaze = 0.95, kMist = 0.9, kMistFalloff = 28.0;
  float clarity = exp(-kHaze * length(p)) * (1.0 - kMist * exp(-kMistFalloff * height));
  return mix(mix(hazeColour(direction), clearSky(direction), 0.25 * dot(p, p)), lit, clarity);
}

vec3 overMountains(vec3 sky, vec3 direction) {
  const float kSteepest = 0.2;  // rays that climb faster are taken to clear every peak
  const float kStride = 1.04;   // each step's distance over the last's: 38 steps at most
  vec2 bearing = unit(direction.xz);
  float slope = direction.y / max(length(direction.xz), 1e-4);
  if (slope > kSteepest) return sky;
  if (slope < 0.0) return hazeColour(direction);
  // March out to where the land first rises over the ray, or else comes nearest to that.
  float best = -1.0;
  float hit = kFoothills;
  float last = -slope;
  float pixel = 1.0 / view.focal;
  for (float away = kFoothills; away < 1.1 && best < pixel; away *= kStride) {
    float over = mountainHeight(away * bearing) / away - slope;
    if (over > best && best < 0.0) {
      hit = away * mix(1.0, 1.0 / kStride, saturate(over / max(over - last, 1e-6)));
    }
    best = max(best, over);
    last = over;
  }
  float cover = saturate(0.5 + 0.5 * best / pixel);
  return cover > 0.0 ? mix(sky, mountainColour(hit * bearing, direction), cover) : sky;
}

vec3 skyRadiance(vec3 direction) {
  vec3 clear = clearSky(direction);
  vec3 sky = clear + sunDisc(direction);
  if (direction.y > 0.0 && light.clouds > 0.0) {
    vec4 low = cumulus(direction);
    vec4 clouds = low + (1.0 - low.a) * cirrus(direction);
    // Clouds fade into the haze toward the horizon.
    float clarity = smoothstep(-0.03, 0.2, direction.y);
    sky = (1.0 - clouds.a) * sky + mix(clouds.a * clear, clouds.rgb, clarity);
  }
  return overMountains(sky, direction);
}
