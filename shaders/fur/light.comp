// Lights the points of each span that shows: four to each of its style.litParts.
#include "fur/lighting.glsl"
#include "strands/emit.glsl"

// A span has kThreadsAnItem threads for each of its pieces, and they share its parts.
void main() {
  if (counters.items == 0) return;
  uint run = threadIndex() / counters.items;
  if (run >= min(kThreadsAnItem, style.litParts)) return;
  uint item = items[threadIndex() - run * counters.items];
  uint pieces = 1u << findMSB(item >> kBatchBits);
  uint slot = item & (kBatchSlots - 1u);
  for (uint part = (run - 1u) * pieces + (item >> kBatchBits); part < style.litParts;
       part += kThreadsAnItem * pieces) {
    Span span = unpackSpan(spanStarts[slot], spanShapes[slot]);
    ShadingInputs inputs = unpackShadingInputs(spanColours[firstColours(slot) + part]);
    spanColours[firstColours(slot) + part] = packLit(lightPart(inputs, span, part), span);
  }
}
