// Strands as one long triangle strip: each vertex samples the spline at its V coordinate and steps
// aside to face the camera. A strand's first and last vertices are doubled, to join it to the next
// by triangles without area.
#include "strands/batch.glsl"

layout(location = 0) centroid out vec3 colour;
layout(location = 1) centroid out vec4 profile;  // the arguments of roundness()

void main() {
  int segments = int(style.ribbonSegments);
  int slot = gl_VertexID / (2 * segments + 4);
  int vertex = clamp(gl_VertexID % (2 * segments + 4) - 1, 0, 2 * segments + 1);
  uvec4 root = spanStarts[slot];
  if (root.w == 0) {
    colour = vec3(0);
    profile = vec4(0);
    gl_Position = vec4(0, 0, -1, 1);
    return;
  }
  Span span = unpackSpan(root, spanShapes[slot]);
  float v = float(vertex / 2) / float(segments);
  float across = (vertex & 1) == 0 ? -1.0 : 1.0;
  vec3 tangent;
  vec3 point = curvePoint(curveOf(span), v, tangent);
  vec3 side = unit(cross(unit(tangent), point - view.eye));
  float width = widthAt(span.width, v);

  gl_Position = view.clipFromWorld * vec4(point + 0.5 * across * width * side, 1);
  colour = litColour(uint(slot), v);
  profile = vec4(across, viewDirection(view, side).xy,
                 width * pixelsPerMetre(max(gl_Position.w, view.nearPlane)));
}
