// As fur/sample.comp, for long strands.
#include "fur/hair/drawn.glsl"
#include "fur/samples.glsl"

void main() {
  uint strand = pass.first + threadIndex();
  if (strand >= pass.end) return;
  uint segments = style.segments == 0 ? hair.links : style.segments;
  uint first = threadIndex() * (segments + 1);
  samples[first] = vec4(0);
  if (isShaved(roots[slotOfStrand(strand)])) return;
  Hair h = hairOf(strand);
  poseStrand(h, strand);
  writeColours(hairPigment(h, slotOfStrand(strand)), segments);
  if (style.segments == 0) {
    for (uint i = 0; i <= segments; ++i)
      samples[first + i] = vec4(strandPoints[i], hairWidth(h, float(i), style.tip));
    return;
  }
  beginSpans(h);
  Span span = nextSpan(h);
  for (uint i = 0; i <= segments; ++i) {
    float at = float(i * (style.joints + 1)) / float(segments);  // spans
    while (spanIndex < min(uint(at), style.joints)) span = nextSpan(h);
    float t = at - float(spanIndex);
    vec3 tangent;
    samples[first + i] = vec4(curvePoint(curveOf(span), t, tangent), widthAt(span.width, t));
  }
}
