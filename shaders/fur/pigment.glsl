// Each strand's own colours.
#include "fur/follicle.glsl"
#include "fur/ramp.glsl"

// Absorption is exponential in the amount of pigment, so scaling the pigment raises the colour to a
// power. This darkens the root and lightens the tip in that way. The amounts are chosen by eye.
mat2x3 bleachedTip(vec3 base, float height) {
  const float kLongHairBleach = 1.6;  // for strands that stand above the coat
  const float kRootDarkening = 0.35, kTipLightening = 0.8;
  const float kDarkest = 0.004, kLightest = 0.95;  // no power would change 0 or 1
  float bleach = coat.tipLightness * (height > 1.0 ? kLongHairBleach : 1.0);
  if (bleach == 0.0) return mat2x3(base, base);
  base = clamp(base, kDarkest, kLightest);
  return mat2x3(pow(base, vec3(1.0 + kRootDarkening * bleach)),
                pow(base, vec3(1.0 / (1.0 + kTipLightening * bleach))));
}

// The colour brush dyes a strand, which then bleaches as any other does. It is mixed in square
// roots, in which a soft edge looks even. A ramp cannot be mixed, so it stays on some strands.
Pigment dyed(Pigment pigment, Follicle f, vec4 dye) {
  if (dye.a == 0.0) return pigment;
  mat2x3 ends = bleachedTip(linearFromSrgb(dye.rgb), f.height);
  for (int i = 0; i < 2; ++i) {
    vec3 mixed = mix(sqrt(pigment.ends[i]), sqrt(ends[i]), dye.a);
    ends[i] = mixed * mixed;
  }
  return Pigment(ends, pigment.banded && random1(hash(f.own + 4)) >= dye.a);
}

Pigment pigmentOf(Follicle f, uint slot) {
  uvec4 root = roots[slot];
  const float kPigmentStops = 1.3;  // between the palest and darkest strand at full variation
  const vec3 kGreyHair = vec3(0.62, 0.61, 0.58);
  Pigment pigment = Pigment(mat2x3(coat.rootColour, coat.tipColour), coat.hasRamp != 0);
  if (coat.grey > 0.0 && random1(hash(f.own + 3)) < coat.grey) {
    pigment = Pigment(mat2x3(kGreyHair, kGreyHair), false);
  } else if (coat.colouring != kColourFromGradient) {
    vec3 base = coat.rootColour;
    if (coat.colouring == kColourFromSurface) base *= linearFromSrgb(unpackUnorm4x8(root.w).rgb);
    pigment.ends = bleachedTip(base, f.height);
  }
  if (coat.styled != 0) pigment = dyed(pigment, f, paintedColour(slot));
  float amount = coat.strandVariation * (random1(f.own << 5) - 0.5) +
                 2.0 * coat.clumpVariation * (random4(f.lock).y - 0.5);
  if (amount == 0.0) return pigment;
  vec3 power = vec3(exp2(kPigmentStops * amount));
  pigment.ends = mat2x3(pow(clamp(pigment.ends[0], 1e-4, 1.0), power),
                        pow(clamp(pigment.ends[1], 1e-4, 1.0), power));
  return pigment;
}
