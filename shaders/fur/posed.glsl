// A strand's shape and colour at the moment being drawn.
#include "fur/ground.glsl"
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

// Linear albedo at the root and at the tip.
mat2x3 albedoOf(Follicle f, uvec4 root) {
  mat2x3 ends = mat2x3(coat.rootColour, coat.tipColour);
  if (coat.colouring != kColourFromGradient) {
    vec3 base = coat.rootColour;
    if (coat.colouring == kColourFromSurface) base *= linearFromSrgb(unpackUnorm4x8(root.w).rgb);
    // Less pigment is a lower power of the colour.
    float bleach = coat.tipLightness * (f.height > 1.0 ? 1.6 : 1.0);
    base = clamp(base, 0.004, 0.95);
    ends =
        mat2x3(pow(base, vec3(1.0 + 0.35 * bleach)), pow(base, vec3(1.0 / (1.0 + 0.8 * bleach))));
  }
  float pigment = coat.strandVariation * (random1(f.own << 5) - 0.5) +
                  2.0 * coat.clumpVariation * (random4(f.lock).y - 0.5);
  if (pigment == 0.0) return ends;
  vec3 power = vec3(exp2(1.3 * pigment));
  return mat2x3(pow(clamp(ends[0], 1e-4, 1.0), power), pow(clamp(ends[1], 1e-4, 1.0), power));
}
