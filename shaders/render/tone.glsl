// The filmic curve: a sigmoid in each channel, with the primaries drawn in toward white first, so
// that bright colours fade to white and keep their hue (the idea of Sobotka's AgX).
#include "gpu/math.glsl"

const float kToneContrast = 1.4;  // the slope in the shadows, on log axes; by eye
const float kToneKnee = 0.36;     // leaves middle grey at 0.2
const float kToneInset = 0.14;    // the share by which colours are desaturated; by eye

vec3 inset(vec3 c) { return mix(c, vec3(c.r + c.g + c.b) / 3.0, kToneInset); }
vec3 outset(vec3 c) { return (c - kToneInset * (c.r + c.g + c.b) / 3.0) / (1.0 - kToneInset); }

vec3 filmic(vec3 radiance) {
  vec3 x = pow(max(inset(radiance), 0.0), vec3(kToneContrast));
  return clamp(outset(x / (x + kToneKnee)), 0.0, 1.0);
}

// The radiance that filmic() shows as `shown`.
vec3 radianceShownAs(vec3 shown) {
  const float kWhitest = 0.997;  // pure white would need infinite radiance
  vec3 y = min(inset(shown), kWhitest);
  return outset(pow(kToneKnee * y / (1.0 - y), vec3(1.0 / kToneContrast)));
}
