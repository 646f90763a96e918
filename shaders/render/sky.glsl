// The air: its colour, the light that it gives, and how it veils what is far away. The colours are
// chosen by eye, and follow the sun's height.
#include "render/light.glsl"

// 1 with the sun on the horizon, and 0 once it is high.
float goldenHour() { return 1.0 - smoothstep(0.1, 0.7, light.toSun.y); }
float skyBrightness() {
  return light.skyLight * mix(0.08, 1.0, smoothstep(-0.18, 0.16, light.toSun.y));
}

// Henyey and Greenstein's (1941) phase function, with a mean of 1.
float forwardScatter(float cosine, float g) {
  float perDistance = inversesqrt(1.0 + g * g - 2.0 * g * cosine);
  return (1.0 - g * g) * perDistance * perDistance * perDistance;
}

vec3 zenithColour() { return mix(vec3(0.07, 0.2, 0.58), vec3(0.04, 0.11, 0.25), goldenHour()); }

// `sunward` is the cosine of the angle from the sun.
vec3 horizonColour(float sunward) {
  vec3 golden = mix(vec3(0.7, 0.52, 0.36), vec3(1.18, 0.55, 0.09), smoothstep(-0.9, 0.7, sunward));
  return mix(vec3(0.6, 0.72, 0.88), golden, goldenHour());
}

// What lights the far air and the clouds has come a longer way, and is redder.
vec3 lowSunColour() { return light.sunColour * mix(vec3(1), vec3(1.05, 1.04, 0.7), goldenHour()); }

// Sunlight scattered forward by dust.
vec3 sunGlow(float sunward) {
  return lowSunColour() *
         (0.032 * pow(saturate(0.5 + 0.5 * sunward), 7.0) + 0.002 * forwardScatter(sunward, 0.88));
}

// The sky with no cloud or land in it.
vec3 clearSky(vec3 direction) {
  float up = max(direction.y, 0.0);
  float sunward = dot(direction, light.toSun);
  // Blue fills in first as the air thickens; red only just above the horizon.
  vec3 thickness = exp(-up * vec3(5.8, 4.5, 3.6) * (1.0 - 0.15 * sunward));
  // Gold and blue would mix to grey. A real sky passes through a pale turquoise between them.
  float between = thickness.b * (1.0 - thickness.b);
  float near = max(sunward, 0.0);
  vec3 pale =
      between * (vec3(0, 0.34, 0.68) * thickness.b * (1.0 - pow(near, 6.0)) +
                 vec3(0.3, 1, 1.6) * (1.0 - thickness.b) * square(near) * (1.0 - pow(near, 3.0)));
  return skyBrightness() * (mix(zenithColour(), horizonColour(sunward), thickness) + pale +
                            sunGlow(sunward) * (0.3 + 0.9 * thickness.b));
}

// About the mean of the sky, clouds included, over the part that a surface faces.
vec3 skyAmbient(vec3 normal) {
  float sunward = dot(normal, light.toSun);
  vec3 clear = mix(zenithColour(), horizonColour(0.7 * sunward), 0.36 - 0.14 * normal.y);
  vec3 cloud = vec3(0.36, 0.38, 0.46) + 0.04 * light.sunColour;
  return skyBrightness() *
         (mix(clear, cloud, 0.7 * light.clouds) + light.sunColour * 0.008 * square(1.0 + sunward));
}

// The mean radiance that reaches a surface facing `normal`: a white one looks like this.
vec3 ambientLight(vec3 normal) {
  bool outdoors = light.backdrop == kBackdropSky;
  vec3 above = outdoors ? skyAmbient(normal) : light.skyLight * vec3(0.4, 0.42, 0.47);
  vec3 groundAlbedo = outdoors ? vec3(0.2, 0.19, 0.07) : vec3(0.17);
  vec3 below = groundAlbedo * (above + light.sunColour * saturate(light.toSun.y) / kPi);
  return mix(below, above, 0.5 + 0.5 * normal.y);
}

// The colour that far land fades to: the horizon's, but bluer, for nearer air has reddened less.
vec3 hazeColour(vec3 direction) {
  float sunward = dot(direction, light.toSun);
  return skyBrightness() * (mix(vec3(0.15, 0.29, 0.42), horizonColour(sunward),
                                0.13 + 0.37 * pow(max(sunward, 0.0), 3.0)) +
                            0.7 * sunGlow(sunward));
}

// What becomes of the light leaving `position` on its way to the eye.
struct Haze {
  vec3 glow;
  float clarity;
};
Haze hazeAt(vec3 position) {
  const float kThinning = 1.0 / 60.0;  // of the haze, with each metre of height
  if (light.haze == 0.0) return Haze(vec3(0), 1.0);
  vec3 ray = position - view.eye;
  vec2 heights = max(vec2(view.eye.y, position.y), 0.0) * kThinning;
  float climb = max(abs(heights.x - heights.y), 0.01);
  float meanDensity = exp(-min(heights.x, heights.y)) * (1.0 - exp(-climb)) / climb;
  float clarity = exp(-light.haze * meanDensity * length(ray));
  return Haze((1.0 - clarity) * hazeColour(unit(ray)), clarity);
}
vec3 throughHaze(vec3 colour, Haze haze) { return colour * haze.clarity + haze.glow; }
