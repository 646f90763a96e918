// The captured mesh, for its edges.
#include "body/mesh.glsl"
#include "fur/mark.glsl"

void main() { placeMark(posed[gl_VertexID].position, vec3(0.01), 1.0); }
