// The wind on a level lattice: blue and short in a lull, orange and long in a gust.
#include "stage/stroke.glsl"
#include "stage/wind_marks.h"
#include "wind/field.glsl"

layout(std140, binding = kPassBlock) uniform ArrowsBlock { ArrowsPass arrows; };

void main() {
  int arrow = gl_VertexID / kArrowCorners;
  ivec2 cell = ivec2(arrow % kArrowsASide, arrow / kArrowsASide) - kArrowsASide / 2;
  vec3 tail = arrows.centre + arrows.spacing * vec3(cell.x, 0, cell.y);
  vec3 air = windAt(tail);
  float speed = length(air);
  const float kHalfwaySpeed = 5.0;  // m/s at which it reaches halfway to the next arrow
  const vec3 kBlue = vec3(0.0, 0.06, 0.6), kOrange = vec3(1.1, 0.1, 0.0);
  const float kLull = 0.6, kGust = 1.4;  // times the wind's strength
  vec3 shaft = air * arrows.spacing / (speed + kHalfwaySpeed);
  vec3 colour = mix(kBlue, kOrange, smoothstep(kLull, kGust, speed / max(wind.strength, 1e-3)));

  const float kNeck = 0.7, kShaftWidth = 0.045, kHeadWidth = 0.2;  // of its length
  float pixels =
      length(shaft) * view.focal / distance(view.eye, tail) * kMarkPictureHeight / view.size.y;
  int corner = gl_VertexID % kArrowCorners;
  vec3 neck = tail + kNeck * shaft;
  if (corner < 6) {
    placeStroke(tail, neck, vec2(kShaftWidth * pixels), colour, corner);
  } else {
    placeStroke(neck, tail + shaft, vec2(kHeadWidth * pixels, 0), colour, corner - 6);
  }
}
