// What the brushes have done to one strand, beyond what its root holds: RootStyle in groom/root.h.
// The constants that say how far a brush goes are chosen by eye.
#include "fur/coat.glsl"
#include "gpu/math.glsl"

struct Paint {
  float stretch;  // multiplies the root's length
  float trim;     // the most of that length which a cut leaves, with variation and guard hairs
  float puff;     // each from -1 to 1
  float clump;
  float curl;
};

uvec4 styleOf(uint slot) { return roots[uint(roots.length()) / 2 + slot]; }

Paint paintOf(uint slot) {
  const float kNeverCut = 1e3;
  if (coat.styled == 0) return Paint(1.0, kNeverCut, 0.0, 0.0, 0.0);
  uvec4 style = styleOf(slot);
  vec3 shape = unpackSnorm4x8(style.y).xyz;
  float cut = unpackUnorm2x16(style.z).x;
  return Paint(float(1u << (style.y >> 24)), cut > 0.0 ? max(kUncut * (1.0 - cut), 1e-3) : kNeverCut,
               shape.x, shape.y, shape.z);
}

// The painted colour, in sRGB, and its opacity.
vec4 paintedColour(uint slot) { return unpackUnorm4x8(styleOf(slot).x); }

// Where a comb has turned the middle and the tip of a long strand, in the skin's frame. The length of
// each is how far.
mat2x3 combedLinks(uint slot) {
  if (coat.styled == 0) return mat2x3(0);
  uvec4 style = styleOf(slot);
  vec4 last = unpackSnorm4x8(style.w);
  return mat2x3(vec3(unpackSnorm4x8(style.z).zw, last.x), last.yzw);
}

// Times the coat's length, with maps, fur.fit and paint, before any cut.
float localLength(uvec4 root, Paint paint) {
  return float(root.z & 255u) / float(kUnitRootLength) * paint.stretch;
}

// Puff stands a strand up, and its opposite lays it on the skin.
vec2 puffedComb(vec2 comb, float puff) {
  const float kLeastLean = 0.12;  // of the comb: fur that stands quite upright shows its skin
  const float kFlatLean = 1.35;   // radians
  if (puff >= 0.0) return comb * mix(1.0, kLeastLean, puff);
  return mix(comb, unit(comb) * kFlatLean / max(coat.lean, 0.1), -puff);
}

// Puffed fur is also firmer, or gravity would lay it down again.
float puffedFirmness(float puff) {
  const float kMostFirmness = 5.0;
  return 1.0 + (kMostFirmness - 1.0) * max(puff, 0.0);
}

// How far tips gather into clumps, and into tufts.
vec2 paintedGathering(float clump) {
  const vec2 kTightest = vec2(0.95, 0.75);
  vec2 own = vec2(coat.clump, coat.tuft);
  return clump > 0.0 ? mix(own, max(own, kTightest), clump) : own;
}

// The share of that which a root takes.
float paintedClumpMap(float map, float clump) { return mix(map, step(0.0, clump), abs(clump)); }

float paintedCurl(float curl) {
  return curl > 0.0 ? coat.curl + kPaintedCurl * curl : coat.curl * (1.0 + curl);
}
