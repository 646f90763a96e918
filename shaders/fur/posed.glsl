// A strand's shape and colour at the time being drawn.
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

// Absorption is exponential in the amount of pigment, so scaling the pigment raises the colour to a
// power. This darkens the root and lightens the tip in that way. The amounts are chosen by eye.
mat2x3 bleachedTip(vec3 base, float height) {
  const float kLongHairBleach = 1.6;  // for strands that stand above the coat
  const float kRootDarkening = 0.35, kTipLightening = 0.8;
  const float kDarkest = 0.004, kLightest = 0.95;  // no power would change 0 or 1
  float bleach = coat.tipLightness * (height > 1.0 ? kLongHairBleach : 1.0);
  base = clamp(base, kDarkest, kLightest);
  return mat2x3(pow(base, vec3(1.0 + kRootDarkening * bleach)),
                pow(base, vec3(1.0 / (1.0 + kTipLightening * bleach))));
}

// Linear albedo at the root and at the tip.
mat2x3 albedoOf(Follicle f, uvec4 root) {
  const float kPigmentStops = 1.3;  // between the palest and darkest strand at full variation
  mat2x3 ends = mat2x3(coat.rootColour, coat.tipColour);
  if (coat.colouring != kColourFromGradient) {
    vec3 base = coat.rootColour;
    if (coat.colouring == kColourFromSurface) base *= linearFromSrgb(unpackUnorm4x8(root.w).rgb);
    ends = bleachedTip(base, f.height);
  }
  float pigment = coat.strandVariation * (random1(f.own << 5) - 0.5) +
                  2.0 * coat.clumpVariation * (random4(f.lock).y - 0.5);
  if (pigment == 0.0) return ends;
  vec3 power = vec3(exp2(kPigmentStops * pigment));
  return mat2x3(pow(clamp(ends[0], 1e-4, 1.0), power), pow(clamp(ends[1], 1e-4, 1.0), power));
}
