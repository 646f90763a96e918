// The sway mask after its falloff: dark blue is pinned, and red through yellow is ever more free.
#include "body/mesh.glsl"
#include "body/swayed.glsl"
#include "fur/mark.glsl"

void main() {
  float weight = swayFalloff(maskOfVertex(gl_VertexID, skinVertex(gl_VertexID)).w);
  vec3 low = mix(vec3(0.06, 0.08, 0.35), vec3(0.85, 0.2, 0.25), saturate(2.0 * weight));
  markColour = 1.5 * linearFromSrgb(mix(low, vec3(1, 0.95, 0.45), saturate(2.0 * weight - 1.0)));
  gl_Position = view.clipFromWorld * vec4(posed[gl_VertexID].position, 1);
}
