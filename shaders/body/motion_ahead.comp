// After a discontinuity: records where each vertex was heading, and takes the captured position,
// which is that of the next step, as the one to find its velocity from.
#include "body/motion.glsl"

void main() {
  uint vertex = threadIndex();
  if (vertex >= pass.vertices) return;
  VertexMotion last = motions[vertex];
  motions[vertex].expected = last.position + pass.stepSeconds * last.velocity;
  motions[vertex].position = vec4(posed[vertex].position, 0);
}
