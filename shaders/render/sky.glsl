// The sky's colour, the ambient light and aerial perspective. This is no physical model: every
// colour (linear RGB) and weight is chosen by eye, and follows the sun's height.
#include "render/light.glsl"

// 1 with the sun on the horizon, and 0 once it is high.
float goldenHour() { return 1.0 - smoothstep(0.1, 0.7, light.toSun.y); }

float skyBrightness() {
  const float kNight = 0.08;
  const vec2 kTwilight = vec2(-0.18, 0.16);  // sines of the sun's elevation
  return light.skyLight * mix(kNight, 1.0, smoothstep(kTwilight.x, kTwilight.y, light.toSun.y));
}

// Henyey and Greenstein's (1941) phase function, with a mean of 1.
float forwardScatter(float cosine, float g) {
  float perDistance = inversesqrt(1.0 + g * g - 2.0 * g * cosine);
  return (1.0 - g * g) * perDistance * perDistance * perDistance;
}

vec3 zenithColour() {
  const vec3 kNoon = vec3(0.07, 0.2, 0.58), kSunset = vec3(0.04, 0.11, 0.25);
  return mix(kNoon, kSunset, goldenHour());
}

// `sunward` is the cosine of the angle from the sun.
vec3 horizonColour(float sunward) {
  const vec3 kNoon = vec3(0.6, 0.72, 0.88);
  const vec3 kOppositeSunset = vec3(0.7, 0.52, 0.36), kSunset = vec3(1.18, 0.55, 0.09);
  return mix(kNoon, mix(kOppositeSunset, kSunset, smoothstep(-0.9, 0.7, sunward)), goldenHour());
}

// Sunlight on the clouds and the far air, which has lost more blue on its longer path.
vec3 lowSunColour() {
  const vec3 kSunsetTint = vec3(1.05, 1.04, 0.7);
  return light.sunColour * mix(vec3(1), kSunsetTint, goldenHour());
}

// Mie scattering round the sun: a broad glow and a tight aureole.
vec3 sunGlow(float sunward) {
  const float kGlow = 0.032, kGlowSharpness = 7.0;
  const float kAureole = 0.002, kAureoleAnisotropy = 0.88;
  return lowSunColour() * (kGlow * pow(saturate(0.5 + 0.5 * sunward), kGlowSharpness) +
                           kAureole * forwardScatter(sunward, kAureoleAnisotropy));
}

// The sky with no cloud or land in it.
vec3 clearSky(vec3 direction) {
  float up = max(direction.y, 0.0);
  float sunward = dot(direction, light.toSun);
  // The horizon's share of each channel: its blue reaches highest, and its red least high.
  const vec3 kHorizonFalloff = vec3(5.8, 4.5, 3.6);
  vec3 thickness = exp(-up * kHorizonFalloff * (1.0 - 0.15 * sunward));
  // Gold and blue would mix to grey. A real sky passes through a pale turquoise between them.
  const vec3 kLowTurquoise = vec3(0, 0.34, 0.68), kHighTurquoise = vec3(0.3, 1, 1.6);
  float between = thickness.b * (1.0 - thickness.b);
  float near = max(sunward, 0.0);
  vec3 pale =
      between * (kLowTurquoise * thickness.b * (1.0 - pow(near, 6.0)) +
                 kHighTurquoise * (1.0 - thickness.b) * square(near) * (1.0 - pow(near, 3.0)));
  return skyBrightness() * (mix(zenithColour(), horizonColour(sunward), thickness) + pale +
                            sunGlow(sunward) * (0.3 + 0.9 * thickness.b));
}

// About the mean of the sky, clouds included, over the part that a surface faces.
vec3 skyAmbient(vec3 normal) {
  float sunward = dot(normal, light.toSun);
  const vec3 kCloudGrey = vec3(0.36, 0.38, 0.46);
  const float kSunOnCloud = 0.04, kMostCloud = 0.7, kMeanGlow = 0.008;
  float horizonShare = 0.36 - 0.14 * normal.y;
  vec3 clear = mix(zenithColour(), horizonColour(0.7 * sunward), horizonShare);
  vec3 cloud = kCloudGrey + kSunOnCloud * light.sunColour;
  return skyBrightness() * (mix(clear, cloud, kMostCloud * light.clouds) +
                            light.sunColour * kMeanGlow * square(1.0 + sunward));
}

// The mean radiance that reaches a surface facing `normal`: a white one looks like this.
vec3 ambientLight(vec3 normal) {
  const vec3 kStudioLight = vec3(0.4, 0.42, 0.47);
  const vec3 kGrassAlbedo = vec3(0.2, 0.19, 0.07), kFloorAlbedo = vec3(0.17);
  bool outdoors = light.backdrop == kBackdropSky;
  vec3 above = outdoors ? skyAmbient(normal) : light.skyLight * kStudioLight;
  vec3 groundAlbedo = outdoors ? kGrassAlbedo : kFloorAlbedo;
  vec3 below = groundAlbedo * (above + light.sunColour * saturate(light.toSun.y) / kPi);
  return mix(below, above, 0.5 + 0.5 * normal.y);
}

// The colour that far land fades to: the horizon's, but bluer, for nearer air has reddened less.
vec3 hazeColour(vec3 direction) {
  float sunward = dot(direction, light.toSun);
  const vec3 kBlueHaze = vec3(0.15, 0.29, 0.42);
  float horizonShare = 0.13 + 0.37 * pow(max(sunward, 0.0), 3.0);
  return skyBrightness() *
         (mix(kBlueHaze, horizonColour(sunward), horizonShare) + 0.7 * sunGlow(sunward));
}

// Exponential height fog between `position` and the eye.
struct Haze {
  vec3 glow;      // in-scattered radiance
  float clarity;  // transmittance
};
Haze hazeAt(vec3 position) {
  const float kThinning = 1.0 / 60.0;  // 1 over the haze's scale height in metres
  if (light.haze == 0.0) return Haze(vec3(0), 1.0);
  vec3 ray = position - view.eye;
  vec2 heights = max(vec2(view.eye.y, position.y), 0.0) * kThinning;
  float climb = max(abs(heights.x - heights.y), 0.01);
  float meanDensity = exp(-min(heights.x, heights.y)) * (1.0 - exp(-climb)) / climb;
  float clarity = exp(-light.haze * meanDensity * length(ray));
  return Haze((1.0 - clarity) * hazeColour(unit(ray)), clarity);
}
vec3 throughHaze(vec3 colour, Haze haze) { return colour * haze.clarity + haze.glow; }
