// The twelve edges of an object's culling bounds.
#include "stage/stroke.glsl"
#include "stage/wind_marks.h"

layout(std140, binding = kPassBlock) uniform BoxBlock { BoxPass box; };

void main() {
  int edge = gl_VertexID / 6;
  int axis = edge / 4;
  vec3 corner = vec3(0);
  corner[(axis + 1) % 3] = float(edge & 1);
  corner[(axis + 2) % 3] = float((edge >> 1) & 1);
  vec3 from = mix(box.lowest.xyz, box.highest.xyz, corner);
  vec3 to = from;
  to[axis] = box.highest[axis];
  const float kPixels = 3.0;
  const vec3 kOrange = vec3(1.2, 0.5, 0.0);
  placeStroke(from, to, vec2(kPixels), kOrange, gl_VertexID % 6);
}
