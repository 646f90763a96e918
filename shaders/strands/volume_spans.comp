// Puts a batch of spans into a light volume.
#include "render/volume_splat.glsl"
#include "strands/batch.glsl"

layout(local_size_x = kLineGroup) in;

void main() {
  const float kMeanSine = kPi / 4.0;  // of the angle between a fibre and a ray from anywhere
  uint slot = threadIndex() / 3;
  if (slot >= style.slots || spanStarts[slot].w == 0) return;
  Span span = unpackSpan(spanStarts[slot], spanShapes[slot]);
  float t = (float(threadIndex() % 3) + 0.5) / 3.0;
  vec3 tangent;
  vec3 point = curvePoint(curveOf(span), t, tangent);
  float area = kMeanSine * widthAt(span.width, t) * length(tangent) / 3.0;
  splatMatter(point, vec3(0), style.opacity * area / kFurPenetration);
}
