// Each vertex's velocity and acceleration. A negative step leaves no acceleration.
#include "body/motion.glsl"

vec3 atMost(vec3 v, float most) { return v * min(1.0, most / max(length(v), 1e-20)); }

void main() {
  // More than a creature can do: keyframes that snap must not whip the fur.
  const float kFastest = 40.0;   // m/s
  const float kHardest = 300.0;  // m/s²
  uint vertex = threadIndex();
  if (vertex >= pass.vertices) return;
  vec3 position = posed[vertex].position;
  vec3 velocity = atMost((position - motions[vertex].position.xyz) / pass.stepSeconds, kFastest);
  vec3 acceleration = vec3(0);
  if (pass.stepSeconds > 0.0)
    acceleration = atMost((velocity - motions[vertex].velocity.xyz) / pass.stepSeconds, kHardest);
  motions[vertex].position = vec4(position, 0);
  motions[vertex].velocity = vec4(velocity, 0);
  motions[vertex].acceleration = vec4(acceleration, 0);
}
