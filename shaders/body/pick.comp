// One thread a triangle tests one ray (Möller and Trumbore 1997).
#include "body/mesh.glsl"
#include "body/pick.h"
#include "gpu/math.glsl"

layout(local_size_x = kLineGroup) in;
layout(std140, binding = kPassBlock) uniform PassBlock { PickPass ray; };
layout(std430, binding = kPickBuffer) buffer Results { PickResults results; };

void main() {
  uint triangle = threadIndex();
  if (triangle >= ray.triangles) return;
  uvec3 corner = triangleCorners(triangle);
  vec3 first = posed[corner.x].position;
  vec3 edge1 = posed[corner.y].position - first;
  vec3 edge2 = posed[corner.z].position - first;
  vec3 toOrigin = ray.origin - first;
  vec3 p = cross(ray.direction, edge2);
  vec3 q = cross(toOrigin, edge1);
  float volume = dot(edge1, p);
  if (volume == 0.0) return;
  vec3 solution = vec3(dot(toOrigin, p), dot(ray.direction, q), dot(edge2, q)) / volume;
  vec3 weights = vec3(1.0 - solution.x - solution.y, solution.xy);
  const float kOverlap = 1e-4;  // so that rounding lets no ray through an edge
  if (!all(greaterThanEqual(weights, vec3(-kOverlap))) || !(solution.z > 0.0)) return;

  uint nearness = ~floatBitsToUint(solution.z);
  if (atomicMax(results.nearness, nearness) > nearness) return;
  results.hits[atomicAdd(results.count, 1u) % kPickHits] =
      PickHit(weights, triangle, solution.z, 0u, 0u, 0u);
}
