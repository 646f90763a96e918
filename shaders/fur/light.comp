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
  vec3 sky = skyOnFibre(inputs);
  Haze haze = hazeOnSpan(span);

  uvec4 colours = uvec4(0);
  uint links = 3 * style.litParts;
  for (uint i = 0; i <= links; ++i) {
    float t = float(i) / float(links);
    vec3 tangent;
    vec3 point = curvePoint(curveOf(span), t, tangent);
    vec3 albedo = colourAlong(inputs.pigment, alongStrand(t), 0.5 * shareOfStrand() / float(links));
    vec3 colour = lightFibre(inputs, albedo, sky, point, unit(tangent), alongStrand(t));
    // Shifting avoids a dynamic index, which would move the vector from registers to memory.
    colours = uvec4(colours.yzw, packLit(colour, haze));
    if (i > 0 && i % 3 == 0) spanColours[firstColours(slot) + i / 3 - 1] = colours;
  }
}
