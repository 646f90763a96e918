// Writes out strands in order of id, for export: style.segments + 1 points each, or with none the
// four simulated points.
#include "fur/pigment.glsl"
#include "fur/posed.glsl"

layout(local_size_x = kLineGroup) in;
layout(std430, binding = kSampleBuffer) writeonly buffer Samples { vec4 samples[]; };
layout(std430, binding = kSampleColourBuffer) writeonly buffer SampleColours {
  float sampleColours[];
};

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
  Pigment pigment = pigmentOf(f, slot);
  mat2x3 albedo = mat2x3(colourAlong(pigment, 0.0, 0.5), colourAlong(pigment, 1.0, 0.5));
  for (uint i = 0; i < 6; ++i) sampleColours[6 * threadIndex() + i] = albedo[i / 3][i % 3];
}
