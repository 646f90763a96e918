// The view being drawn.
#include "gpu/math.glsl"
#include "render/view.h"

layout(std140, binding = kViewBlock) uniform ViewBlock { View view; };

const float kFarAway = 1e9;  // m: the depth of the backdrop

vec3 viewDirection(View v, vec3 d) {
  return vec3(dot(d, v.right), dot(d, v.down), dot(d, v.ahead));
}
vec3 viewPoint(View v, vec3 p) { return viewDirection(v, p - v.eye); }

float pixelsPerMetre(float depth) { return view.range > 0.0 ? view.focal : view.focal / depth; }
vec2 pixelOf(vec3 inView) { return view.centre + inView.xy * pixelsPerMetre(inView.z); }

// From the camera through a pixel, to one metre ahead.
vec3 rayThrough(vec2 pixel) {
  vec2 slope = (pixel - view.centre) / view.focal;
  return view.ahead + slope.x * view.right + slope.y * view.down;
}

// Metres ahead, from what a depth buffer holds.
float depthFromBuffer(float stored) {
  if (stored <= 0.0) return kFarAway;
  return view.range > 0.0 ? (1.0 - stored) * view.range : view.nearPlane / stored;
}
