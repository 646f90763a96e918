// The captured normals as colours: red for +X, green for +Y and blue for +Z.
#include "body/mesh.glsl"
#include "fur/mark.glsl"

layout(std430, binding = kNormalBuffer) readonly buffer Normals { uint posedNormals[]; };

void main() {
  vec3 shown = 0.5 + 0.5 * unpackDirection(posedNormals[gl_VertexID]);
  markColour = linearFromSrgb(shown);
  gl_Position = view.clipFromWorld * vec4(posed[gl_VertexID].position, 1);
}
