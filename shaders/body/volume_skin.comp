// Puts a body's surfels into a light volume.
#include "body/field.h"
#include "body/mesh.glsl"
#include "render/volume_splat.glsl"

layout(local_size_x = kLineGroup) in;
layout(std140, binding = kPassBlock) uniform SplatBlock { SkinSplat splat; };
layout(std430, binding = kRestBuffer) readonly buffer Rest { PosedVertex rest[]; };
layout(std430, binding = kSurfelBuffer) restrict readonly buffer Surfels { uvec2 surfels[]; };

void main() {
  if (threadIndex() >= splat.count) return;
  uvec2 surfel = surfels[threadIndex() * splat.stride];
  uvec3 c = triangleCorners(surfel.x);
  mat3 points = mat3(posed[c.x].position, posed[c.y].position, posed[c.z].position);
  vec3 first = rest[c.x].position;
  float atRest = length(cross(rest[c.y].position - first, rest[c.z].position - first));
  if (!(atRest > 0.0)) return;
  vec3 area = cross(points[1] - points[0], points[2] - points[0]) * (splat.areaEach / atRest);
  splatMatter(points * cornerWeights(surfel.y), area, 0.25 * length(area));
}
