// Writes out strands of four points, for export.
#include "fur/posed.glsl"
#include "fur/samples.glsl"

void main() {
  uint index = pass.first + threadIndex();
  if (index >= pass.end) return;
  uint slot = slotOfStrand(index);
  Follicle f = follicleOf(roots[slot], index);
  Span span = drawnSpan(f, slot);
  if (style.segments == 0) span = Span(f.root, simulatedLinks(f, slot), f.width, 0.0, vec3(0));
  uint segments = style.segments == 0 ? 3 : style.segments;
  Curve curve = curveOf(span);
  for (uint i = 0; i <= segments; ++i) {
    float t = float(i) / float(segments);
    vec3 tangent;
    samples[threadIndex() * (segments + 1) + i] =
        vec4(curvePoint(curve, t, tangent), widthAt(f.width, t));
  }
  writeColours(pigmentOf(f, slot), segments);
}
