// The sway mask after its falloff: dark blue is pinned, and red through yellow is ever more free.
#include "body/mesh.glsl"
#include "body/swayed.glsl"
#include "fur/mark.glsl"

void main() {
  float weight = swayFalloff(maskOfVertex(gl_VertexID, skinVertex(gl_VertexID)).w);
  const vec3 kBlue = vec3(0.06, 0.08, 0.35), kRed = vec3(0.85, 0.2, 0.25);  // sRGB
  const vec3 kYellow = vec3(1, 0.95, 0.45);
  const float kBrightness = 1.5;  // makes up for tone mapping
  vec3 low = mix(kBlue, kRed, saturate(2.0 * weight));
  markColour = kBrightness * linearFromSrgb(mix(low, kYellow, saturate(2.0 * weight - 1.0)));
  gl_Position = view.clipFromWorld * vec4(posed[gl_VertexID].position, 1);
}
