// The sky: what it looks like, the light that it gives, and the air below it.
#include "render/light.glsl"

vec3 skyRadiance(vec3 direction) {
  float up = pow(saturate(direction.y), 0.45);
  return light.skyLight * mix(vec3(0.8, 0.7, 0.6), vec3(0.15, 0.3, 0.65), up);
}

// The mean radiance that reaches a surface facing `normal`: a white one looks like this.
vec3 ambientLight(vec3 normal) {
  bool outdoors = light.backdrop == kBackdropSky;
  vec3 above = light.skyLight * (outdoors ? vec3(0.34, 0.42, 0.6) : vec3(0.44, 0.47, 0.53));
  vec3 groundAlbedo = outdoors ? vec3(0.13, 0.14, 0.05) : vec3(0.17);
  vec3 below = groundAlbedo * (above + light.sunColour * saturate(light.toSun.y) / kPi);
  return mix(below, above, 0.5 + 0.5 * normal.y);
}

// What becomes of the light leaving `position` on its way to the eye.
struct Haze {
  vec3 glow;
  float clarity;
};
Haze hazeAt(vec3 position) {
  if (light.haze == 0.0) return Haze(vec3(0), 1.0);
  vec3 ray = position - view.eye;
  float clarity = exp(-light.haze * length(ray));
  return Haze((1.0 - clarity) * skyRadiance(unit(vec3(ray.x, 0, ray.z))), clarity);
}
vec3 throughHaze(vec3 colour, Haze haze) { return colour * haze.clarity + haze.glow; }
