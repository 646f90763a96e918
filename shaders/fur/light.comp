// Lights the points of each span that shows: four to each of its style.litParts.
#include "fur/lighting.glsl"
#include "strands/emit.glsl"

// Each piece of a span lights one part in each run of threads over the items, and pass.first counts
// the runs of earlier dispatches. A loop over parts would take twice the time on NVIDIA's driver,
// which hoists more from it than its registers hold.
void main() {
  if (threadIndex() >= threadsAnItem() * counters.items) return;
  uint run = threadIndex() / counters.items;
  if (pass.first + run >= style.litParts) return;
  uint item = items[threadIndex() - run * counters.items];
  uint pieces = 1u << findMSB(item >> kBatchBits);
  uint part = (pass.first + run) * pieces + (item >> kBatchBits) - pieces;
  if (part >= style.litParts) return;
  uint slot = item & (kBatchSlots - 1u);
  Span span = unpackSpan(spanStarts[slot], spanShapes[slot]);
  ShadingInputs inputs = unpackShadingInputs(spanColours[firstColours(slot) + part]);
  spanColours[firstColours(slot) + part] = packLit(lightPart(inputs, span, part), span);
}
