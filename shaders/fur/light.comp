// Lights the four points of each strand that shows.
#include "fur/lighting.glsl"
#include "strands/emit.glsl"

void main() {
  if (threadIndex() >= counters.items) return;
  uint item = items[threadIndex()];
  if (bitCount(item >> kBatchBits) != 1) return;  // not the strand's first piece
  uint slot = item & (kBatchSlots - 1u);
  Span span = unpackSpan(spanStarts[slot], spanShapes[slot]);
  ShadingInputs inputs = unpackShadingInputs(spanColours[slot]);
  vec3 sky = skyOnFibre(inputs);
  Haze haze = hazeOnSpan(span);

  uvec4 colours = uvec4(0);
  vec3 point = span.root;
  mat4x3 links = mat4x3(vec3(0), span.links[0], span.links[1], span.links[2]);
  for (int i = 0; i < 4; ++i) {
    vec3 colour = lightFibre(inputs, sky, point, unit(links[0] + links[1]), float(i) / 3.0);
    // Shifting avoids a dynamic index, which would move the vectors from registers to memory.
    colours = uvec4(colours.yzw, packLit(colour, haze));
    point += links[1];
    links = mat4x3(links[1], links[2], links[3], vec3(0));
  }
  spanColours[slot] = colours;
}
