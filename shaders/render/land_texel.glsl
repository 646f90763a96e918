// What a pixel sees of the meadow's ground, which is traced and not drawn by the hardware.
#include "gpu/packing.glsl"
#include "render/view.glsl"

// The last 8 bits of the depth give way to the share of the pixel that the ground covers.
uvec4 packLand(vec3 colour, float depth, float cover) {
  return uvec4(packShared(colour), (floatBitsToUint(depth) & ~255u) | uint(255.0 * cover), 0, 0);
}

vec3 landColour(uvec4 texel) { return unpackShared(texel.x); }

// For the sample that needs a cover of more than `threshold`.
float landDepth(uvec4 texel, float threshold) {
  return float(texel.y & 255u) > 255.0 * threshold ? uintBitsToFloat(texel.y & ~255u) : kFarAway;
}
