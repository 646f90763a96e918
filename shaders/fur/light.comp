// Lights the points of each span that shows: four to each of its style.litParts.
#include "fur/lighting.glsl"
#include "strands/emit.glsl"

void main() {
  if (threadIndex() >= counters.items) return;
  uint item = items[threadIndex()];
  if (bitCount(item >> kBatchBits) != 1) return;  // not the span's first piece
  uint slot = item & (kBatchSlots - 1u);
  Span span = unpackSpan(spanStarts[slot], spanShapes[slot]);
  ShadingInputs inputs = unpackShadingInputs(spanColours[firstColours(slot)]);
  for (uint part = 0; part < style.litParts; ++part) {
    spanColours[firstColours(slot) + part] = packLit(lightPart(inputs, span, part), span);
  }
}
