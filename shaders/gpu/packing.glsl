// Compact forms of directions and colours.
#include "gpu/math.glsl"

// Octahedral coordinates in [-1, 1] (Cigolle et al. 2014).
vec2 octFromDirection(vec3 d) {
  vec2 p = d.xy / max(abs(d.x) + abs(d.y) + abs(d.z), 1e-30);
  vec2 side = mix(vec2(-1), vec2(1), greaterThanEqual(p, vec2(0)));
  return d.z >= 0.0 ? p : (1.0 - abs(p.yx)) * side;
}

vec3 directionFromOct(vec2 p) {
  vec3 d = vec3(p, 1.0 - abs(p.x) - abs(p.y));
  float fold = max(-d.z, 0.0);
  d.xy += mix(vec2(fold), vec2(-fold), greaterThanEqual(p, vec2(0)));
  return normalize(d);
}

// The signed integers in the low bits of `words`, whose sign bits are `signs`. As the mantissa of
// 2^23 they need no conversion.
vec3 signedFields(uvec3 words, uvec3 signs) {
  precise vec3 fields = uintBitsToFloat((words & (2u * signs - 1u)) ^ (signs | 0x4b000000u)) -
                        vec3(signs + 0x800000u);
  return fields;
}

// The same bits as packSnorm2x16 gives.
uint packDirection(vec3 d) {
  vec2 p = 32767.0 * octFromDirection(d);
  return (uint(nearestInt(p.x)) & 0xffffu) | (uint(nearestInt(p.y)) << 16);
}
vec3 unpackDirection(uint bits) {
  return directionFromOct(signedFields(uvec3(bits, bits >> 16, 0), uvec3(0x8000)).xy *
                          (1.0 / 32767.0));
}

// A vector within [-1, 1] in 11, 11 and 10 bits.
const vec3 kSnormSteps = vec3(1023, 1023, 511);
uint packSnorm3(vec3 v) {
  uvec3 q = uvec3(nearestInt(clamp(v, -1.0, 1.0) * kSnormSteps)) & uvec3(2047, 2047, 1023);
  return q.x | (q.y << 11) | (q.z << 22);
}
vec3 unpackSnorm3(uint bits) {
  return signedFields(uvec3(bits, bits >> 11, bits >> 22), uvec3(1024, 1024, 512)) *
         (1.0 / kSnormSteps);
}

// 2 to a whole power.
float powerOfTwo(int exponent) { return intBitsToFloat((exponent + 127) << 23); }

// A vector in three signed 9-bit mantissas and a shared 5-bit exponent: 2^-23 to 2^8.
uint packShared(vec3 v) {
  float largest = max(abs(v.x), max(abs(v.y), abs(v.z)));
  int exponent = clamp((floatBitsToInt(largest) >> 23) - 126, -23, 8);
  uvec3 q = uvec3(nearestInt(clamp(v * powerOfTwo(8 - exponent), -255.0, 255.0))) & 511u;
  return q.x | (q.y << 9) | (q.z << 18) | (uint(exponent + 23) << 27);
}
vec3 unpackShared(uint bits) {
  return signedFields(uvec3(bits, bits >> 9, bits >> 18), uvec3(256)) *
         powerOfTwo(int(bits >> 27) - 31);
}
