// The captured vertices, coloured by their normals.
#include "body/mesh.glsl"
#include "fur/mark.glsl"

void main() {
  vec3 colour = 0.5 + 0.5 * unpackSnorm3(posed[gl_VertexID].smoothNormal);
  placeMark(posed[gl_VertexID].position, 3.0 * colour * colour, 5.0);
}
