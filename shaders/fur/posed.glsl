// A strand's shape at the time being drawn.
#include "fur/ground.glsl"
#include "fur/state.glsl"
#include "strands/span.glsl"

// The three simulated links, between the last two steps.
mat3 simulatedLinks(Follicle f, uint slot) {
  StrandState s = loadState(slot);
  mat3 d = mat3(unpackDirection(s.directions.x), unpackDirection(s.directions.y),
                unpackDirection(s.directions.z));
  if (pass.lagSteps > 0.0) {
    for (int k = 0; k < 3; ++k) d[k] = unit(d[k] - pass.lagSteps * unpackShared(s.swings[k]));
  }
  return f.link * d;
}

Span drawnSpan(Follicle f, uint slot) {
  Span span = Span(f.root, simulatedLinks(f, slot) + f.gather, f.width, f.curl, f.curlSide);
  keepAboveGround(f, span.links, span.curl);
  return span;
}
