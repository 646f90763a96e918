// For tools/fit-light: the points of every span in a batch, each with its radius.
#include "fur/fit.h"
#include "strands/batch.glsl"

layout(local_size_x = kLineGroup) in;
layout(std140, binding = kFitBlock) uniform FitBlock { FitPass fit; };
layout(std430, binding = kFitOutputBuffer) writeonly buffer Points { vec4 points[]; };

void main() {
  uint slot = threadIndex() / fit.points;
  if (slot >= style.slots) return;
  Span span = unpackSpan(spanStarts[slot], spanShapes[slot]);
  float t = float(threadIndex() % fit.points) / float(fit.points - 1);
  vec3 tangent;
  vec3 point = curvePoint(curveOf(span), t, tangent);
  points[threadIndex()] =
      spanStarts[slot].w == 0 ? vec4(0) : vec4(point, 0.5 * widthAt(span.width, t));
}
