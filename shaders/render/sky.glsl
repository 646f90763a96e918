// The sky's colour, the ambient light and aerial perspective. This is no physical model: every
// colour (linear RGB) and weight is chosen by eye, and follows the sun's height.
#include "render/light.glsl"

// Henyey and Greenstein's (1941) phase function, with a mean of 1.
float forwardScatter(float cosine, float g) {
  float perDistance = inversesqrt(1.0 + g * g - 2.0 * g * cosine);
  return (1.0 - g * g) * perDistance * perDistance * perDistance;
}

// `sunward` is the cosine of the angle from the sun.
vec3 horizonColour(float sunward) {
  return mix(light.horizonOpposite, light.horizonSunward, smoothstep(-0.9, 0.7, sunward));
}

// Sunlight on the clouds and the far air, which has lost more blue on its longer path.
vec3 lowSunColour() {
  const vec3 kSunsetTint = vec3(1.05, 1.04, 0.7);
  return light.sunColour * mix(vec3(1), kSunsetTint, light.goldenHour);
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
  return light.skyBrightness * (mix(light.zenith, horizonColour(sunward), thickness) + pale +
                            sunGlow(sunward) * (0.3 + 0.9 * thickness.b));
}

// The mean radiance that reaches a surface facing `n`, from all but the key light: a white one
// looks like this (Ramamoorthi and Hanrahan 2001).
vec3 ambientLight(vec3 n) {
  vec4 sum = light.ambient[0] + light.ambient[1] * n.x + light.ambient[2] * n.y +
             light.ambient[3] * n.z + light.ambient[4] * (n.x * n.y) +
             light.ambient[5] * (n.y * n.z) + light.ambient[6] * (n.z * n.x) +
             light.ambient[7] * (n.x * n.x - n.z * n.z) +
             light.ambient[8] * (3.0 * n.y * n.y - dot(n, n));
  return max(sum.rgb, 0.0);
}

// The colour that far land fades to: the horizon's, but bluer, for nearer air has reddened less.
vec3 hazeColour(vec3 direction) {
  if (light.hasEnvironment != 0) return ambientLight(direction);
  float sunward = dot(direction, light.toSun);
  const vec3 kBlueHaze = vec3(0.15, 0.29, 0.42);
  float horizonShare = 0.13 + 0.37 * pow(max(sunward, 0.0), 3.0);
  return light.skyBrightness *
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
