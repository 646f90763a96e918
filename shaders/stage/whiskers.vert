// A short line along the normal of some of the vertices.
#include "body/mesh.glsl"
#include "stage/stroke.glsl"
#include "stage/wind_marks.h"

layout(std140, binding = kPassBlock) uniform WhiskersBlock { WhiskersPass whiskers; };
layout(std430, binding = kNormalBuffer) readonly buffer Normals { uint posedNormals[]; };

void main() {
  // Any one of each run of vertices: an even stride would draw stripes on a grid.
  int run = gl_VertexID / 6;
  int vertex = run * whiskers.stride + int(hash(uint(run)) % uint(whiskers.stride));
  vec3 root = posed[vertex].position;
  vec3 tip = root + whiskers.reach * unpackDirection(posedNormals[vertex]);
  placeStroke(root, tip, vec2(2, 1), vec3(2), gl_VertexID % 6);
}
