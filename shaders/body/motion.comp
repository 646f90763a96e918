// Each captured vertex's velocity and acceleration. The capture cannot find them itself: GL may
// run a vertex shader twice on one vertex, and the second run would see no motion.
#include "body/mesh.glsl"

layout(local_size_x = kLineGroup) in;
layout(std140, binding = kPassBlock) uniform MotionBlock { MotionPass pass; };
layout(std430, binding = kMotionBuffer) buffer Motions { VertexMotion motions[]; };

vec3 atMost(vec3 v, float most) { return v * min(1.0, most / max(length(v), 1e-20)); }

void main() {
  // More than a creature can do: keyframes that snap must not whip the fur.
  const float kFastest = 40.0;   // m/s
  const float kHardest = 300.0;  // m/s²
  if (threadIndex() >= pass.vertices) return;
  vec3 position = posed[threadIndex()].position;
  VertexMotion last = motions[threadIndex()];
  vec3 velocity = atMost((position - last.position.xyz) / pass.step, kFastest);
  vec3 acceleration = vec3(0);
  if (pass.step > 0.0) acceleration = atMost((velocity - last.velocity.xyz) / pass.step, kHardest);
  motions[threadIndex()] =
      VertexMotion(vec4(position, 0), vec4(velocity, 0), vec4(acceleration, 0));
}
