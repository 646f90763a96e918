// Bends a leaf-shaped strip along each near blade's curve. Toward kNearGrass it turns to face the
// eye and takes a strand's outline, so that it does not pop when far.comp takes it over.
#include "grass/blocks.h"
#include "strands/span.glsl"

layout(std430, binding = kNearBladeBuffer) restrict readonly buffer Blades { NearBlade blades[]; };

layout(location = 0) centroid out vec3 colour;
layout(location = 1) centroid out vec4 profile;  // the arguments of roundness()

void main() {
  NearBlade blade = blades[gl_VertexID / kNearVertices];
  int vertex = clamp(gl_VertexID % int(kNearVertices) - 1, 0, int(2 * kNearSegments + 1));
  float v = float(vertex / 2) / float(kNearSegments);
  float across = (vertex & 1) == 0 ? -1.0 : 1.0;
  mat3 links = mat3(blade.links[0].xyz, blade.links[1].xyz, blade.links[2].xyz);
  vec3 tangent;
  vec3 point = curvePoint(curveOf(Span(blade.root, links, 0.0, 0.0, vec3(0))), v, tangent);
  tangent = unit(tangent);

  vec3 side = unit(reject(vec3(blade.links[0].w, blade.links[1].w, blade.links[2].w), tangent));
  // A leaf widens from its root and then tapers to a point. By eye.
  const float kRootWidth = 0.55, kFlare = 2.0, kWidthScale = 0.75;
  float outline = min(kRootWidth + kFlare * v, 1.0) * (1.0 - v * v * v);
  vec3 span = mix(side * blade.width * kWidthScale * outline,
                  unit(cross(tangent, point - view.eye)) * widthAt(blade.strandWidth, v),
                  blade.strandShare);

  gl_Position = view.clipFromWorld * vec4(point + 0.5 * across * span, 1);
  colour = colourAt(blade.colours, v);
  profile = vec4(across, viewDirection(view, span).xy,
                 length(span) * pixelsPerMetre(max(gl_Position.w, view.nearPlane)));
}
