// What a pixel sees of a surface that a kernel has traced, and the hardware has not drawn.
#include "gpu/packing.glsl"
#include "render/view.glsl"

// The depth's low 8 bits are replaced by the share of the pixel that the surface covers.
uvec4 packTraced(vec3 colour, float depth, float cover) {
  return uvec4(packShared(colour), (floatBitsToUint(depth) & ~255u) | uint(255.0 * cover), 0, 0);
}

vec3 tracedColour(uvec4 texel) { return unpackShared(texel.x); }

// For the sample that needs a cover of more than `threshold`.
float tracedDepth(uvec4 texel, float threshold) {
  return float(texel.y & 255u) > 255.0 * threshold ? uintBitsToFloat(texel.y & ~255u) : kFarAway;
}
