// What lighting needs to know of a strand beyond its shape. emit.comp stores it in the batch's
// colours, and light.comp replaces it with them.
#include "fur/ramp.glsl"

struct ShadingInputs {
  vec3 normal;   // of the skin
  vec3 outward;  // from the middle of its clump, across the skin; at most 1 long
  Pigment pigment;
  float height;     // its length, as a share of the coat's there
  float thickness;  // optical depth of the coat there, as a share of a full one's
};

const float kMostPackedHeight = 4.0;
const float kMostPackedThickness = 2.0;

// Colours are stored as their square roots, so that dark ones keep their precision in 8 bits.
uvec4 packShadingInputs(ShadingInputs n) {
  return uvec4(packSnorm3(n.normal), (packSnorm3(n.outward) & ~1u) | uint(n.pigment.banded),
               packUnorm4x8(vec4(sqrt(n.pigment.ends[0]), n.height / kMostPackedHeight)),
               packUnorm4x8(vec4(sqrt(n.pigment.ends[1]), n.thickness / kMostPackedThickness)));
}

ShadingInputs unpackShadingInputs(uvec4 words) {
  vec4 root = unpackUnorm4x8(words.z);
  vec4 tip = unpackUnorm4x8(words.w);
  Pigment pigment = Pigment(mat2x3(root.rgb * root.rgb, tip.rgb * tip.rgb), (words.y & 1u) != 0);
  return ShadingInputs(unpackSnorm3(words.x), unpackSnorm3(words.y & ~1u), pigment,
                       kMostPackedHeight * root.a, kMostPackedThickness * tip.a);
}
