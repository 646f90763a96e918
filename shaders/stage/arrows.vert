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
  // It never reaches the next arrow, and at 5 m/s goes half of the way.
  vec3 shaft = air * arrows.spacing / (speed + 5.0);
  vec3 colour = mix(vec3(0.0, 0.06, 0.6), vec3(1.1, 0.1, 0.0),
                    smoothstep(0.6, 1.4, speed / max(wind.strength, 1e-3)));

  float pixels = length(shaft) * view.focal / distance(view.eye, tail) * 1080.0 / view.size.y;
  int corner = gl_VertexID % kArrowCorners;
  vec3 neck = tail + 0.7 * shaft;
  if (corner < 6) {
    placeStroke(tail, neck, vec2(0.045 * pixels), colour, corner);
  } else {
    placeStroke(neck, tail + shaft, vec2(0.2 * pixels, 0), colour, corner - 6);
  }
}
