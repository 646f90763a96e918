// The filmic curve: a sigmoid in each channel, with the primaries drawn in toward white first, so
// that bright colours fade to white and keep their hue (the idea of Sobotka's AgX).
#include "gpu/math.glsl"

const float kToneContrast = 1.4;
const float kToneKnee = 0.36;  // leaves middle grey at 0.2
const float kToneInset = 0.14;

vec3 drawIn(vec3 c) { return mix(c, vec3(c.r + c.g + c.b) / 3.0, kToneInset); }
vec3 drawOut(vec3 c) { return (c - kToneInset * (c.r + c.g + c.b) / 3.0) / (1.0 - kToneInset); }

vec3 filmic(vec3 radiance) {
  vec3 x = pow(max(drawIn(radiance), 0.0), vec3(kToneContrast));
  return clamp(drawOut(x / (x + kToneKnee)), 0.0, 1.0);
}

// The radiance that filmic() shows as `shown`.
vec3 radianceShownAs(vec3 shown) {
  vec3 y = min(drawIn(shown), 0.997);
  return drawOut(pow(kToneKnee * y / (1.0 - y), vec3(1.0 / kToneContrast)));
}
