// The outdoor backdrop: sun, clouds and mountain ranges, all infinitely far away.
#include "render/noise.glsl"
#include "render/sky.glsl"

vec3 sunDisc(vec3 direction) {
  const float kBrightness = 12.0;  // far less than the truth, which would flood the bloom
  float radius = clamp(0.5 * light.softness, 0.006, 0.03);
  float inside = (radius - distance(direction, light.toSun)) * view.focal;
  return kBrightness * light.sunColour * saturate(0.5 + 0.5 * inside);
}

// Where a ray meets a dome of cloud. The less its `roundness`, the more it shrinks to the horizon.
vec2 onDome(vec3 direction, float roundness, out float blur) {
  float reach = 1.0 / (direction.y + roundness);
  blur = 0.7 * reach * reach / view.focal;
  return direction.xz * reach;
}

// Thin streaks, far above the rest. Premultiplied.
vec4 cirrus(vec3 direction) {
  float blur;
  vec2 p = onDome(direction, 0.1, blur);
  vec4 broad = noiseAt(0.05 * p + 0.3, 0.05 * blur + 0.003);
  vec2 combed = mat2(0.05, 0.23, 0.04, -0.27) * p + 0.3 * broad.rg;
  float streaks = noiseAt(combed, 0.25 * blur).g;
  float cover = 0.55 * smoothstep(0.0, 0.6, streaks + broad.r - 1.15 + 0.45 * light.clouds);
  float sunward = dot(direction, light.toSun);
  vec3 colour = 0.7 * zenithColour() + lowSunColour() * (0.1 + 0.02 * forwardScatter(sunward, 0.6));
  return vec4(skyBrightness() * colour, 1) * cover * smoothstep(0.0, 0.15, light.clouds);
}

// Above 0 within a cloud.
float cloudDepth(vec2 p, float blur) {
  p.x -= 0.003 * view.time;
  vec4 broad = noiseAt(0.11 * p + vec2(0.43, 0.17), 0.11 * blur);
  vec4 fine = noiseAt(0.53 * p + 0.15 * broad.gr, 0.53 * blur);
  float wisps = noiseAt(1.9 * p + 0.3 * fine.rg, 1.9 * blur).a - 0.5;
  return broad.r + 0.42 * (broad.a - 0.5) + 0.22 * (fine.a + 0.7 * fine.r - 0.85) + 0.075 * wisps -
         mix(0.85, 0.2, light.clouds);
}

// Heaped clouds, painted on a dome. Each point is shaded by the cloud that lies toward the sun and
// above it in the picture, which gives bright crowns and dark bases. Premultiplied.
vec4 cumulus(vec3 direction) {
  float blur;
  vec2 p = onDome(direction, 0.16, blur);
  // The scene is sunlit, so the clouds part round the sun.
  float sunward = dot(direction, light.toSun);
  float parting = 0.3 * exp(55.0 * (sunward - 1.0));
  float depth = cloudDepth(p, blur) - parting;
  if (depth <= 0.0) return vec4(0);
  vec2 toLight = light.toSun.xz - 1.1 * unit(p);
  float before = 0.3 * depth;
  float billow = 0.0;  // how far this point stands out from the cloud on its sunny side
  for (float reach = 0.035; reach < 0.4; reach *= 2.0) {
    float there = cloudDepth(p + reach * toLight, blur + 0.1 * reach) - parting;
    before += max(there, 0.0);
    billow += (depth - there) * (0.1 / (reach + 0.05));
  }
  // Light that has scattered many times gets deeper, and has lost its direction.
  float lit = (0.22 + 0.1 * forwardScatter(sunward, 0.6)) * exp(-8.0 * before) +
              0.07 * exp(-3.0 * before) + 0.04 * smoothstep(-0.08, 0.4, billow) +
              0.07 * (1.0 - goldenHour());
  vec3 shade = (vec3(0.06, 0.09, 0.09) + 0.55 * zenithColour() + 0.1 * horizonColour(sunward) +
                0.3 * sunGlow(sunward)) *
               (0.75 + 0.45 * exp(-6.0 * depth));
  return vec4(skyBrightness() * (shade + lowSunColour() * lit), 1) * smoothstep(0.0, 0.09, depth);
}

// The mountains are a ring of land round the eye, in units of its outer radius.
const float kFoothills = 0.25;

float mountainHeight(vec2 p) {
  vec4 noise = noiseAt(0.6 * p + vec2(0.21, 0.68));
  return 0.155 * (0.12 + noise.b) * (0.35 + 0.75 * noise.g) *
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
  float snow = smoothstep(0.084, 0.092, height + 0.04 * (crags.b + normal.y - 1.1));
  vec3 albedo = mix(mix(vec3(0.06, 0.08, 0.04), vec3(0.17, 0.16, 0.13), saturate(25.0 * height)),
                    vec3(0.75), snow);
  float shadow = saturate(
      1.0 + 150.0 * (height + 0.04 * light.toSun.y - mountainHeight(p + 0.04 * light.toSun.xz)));
  vec3 lit = albedo * (skyAmbient(normal) + skyBrightness() * light.sunColour * shadow *
                                                saturate(dot(normal, light.toSun)) / kPi);
  // Mist lies in the valleys, so each ridge stands out from the foot of the next.
  float clarity = exp(-0.95 * length(p)) * (1.0 - 0.9 * exp(-28.0 * height));
  return mix(mix(hazeColour(direction), clearSky(direction), 0.25 * dot(p, p)), lit, clarity);
}

vec3 overMountains(vec3 sky, vec3 direction) {
  const float kSteepest = 0.2;
  const float kStride = 1.04;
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
    float clarity = smoothstep(-0.03, 0.2, direction.y);
    sky = (1.0 - clouds.a) * sky + mix(clouds.a * clear, clouds.rgb, clarity);
  }
  return overMountains(sky, direction);
}
