// Small functions that any shader may use.
#include "gpu/shared.h"

const float kPi = 3.14159265;

// The item of a kernel started by dispatch(items, groupSize).
#define groupIndex() (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x)
#define threadIndex() (groupIndex() * gl_WorkGroupSize.x + gl_LocalInvocationID.x)

float saturate(float x) { return clamp(x, 0.0, 1.0); }
float square(float x) { return x * x; }

// Zero stays zero, and never becomes NaN.
vec3 unit(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-30)); }
vec2 unit(vec2 v) { return v * inversesqrt(max(dot(v, v), 1e-30)); }

// The part of v perpendicular to the unit vector n.
vec3 reject(vec3 v, vec3 n) { return v - n * dot(v, n); }

// A unit vector perpendicular to the unit vector n (Duff et al. 2017).
vec3 perpendicular(vec3 n) {
  float side = n.z >= 0.0 ? 1.0 : -1.0;
  float a = -1.0 / (side + n.z);
  return vec3(n.x * n.y * a, side + n.y * n.y * a, -n.y);
}

vec3 linearFromSrgb(vec3 c) {
  return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), greaterThan(c, vec3(0.04045)));
}

vec3 srgbFromLinear(vec3 c) {
  return mix(c * 12.92, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, greaterThan(c, vec3(0.0031308)));
}

// The nearest integer to a number within 4 million of 0. Adding 1.5 x 2^23 leaves it in the low
// bits, at a fraction of the cost of a conversion.
int nearestInt(float x) {
  precise float shifted = x + 12582912.0;
  return floatBitsToInt(shifted) - 0x4b400000;
}
ivec3 nearestInt(vec3 v) { return ivec3(nearestInt(v.x), nearestInt(v.y), nearestInt(v.z)); }

// An integer mixer with the constants of Wellons's "lowbias32".
uint hash(uint x) {
  x = (x ^ (x >> 16)) * 0x7feb352du;
  x = (x ^ (x >> 15)) * 0x846ca68bu;
  return x ^ (x >> 16);
}
uint hash(ivec2 cell) { return hash(uint(cell.x) * 0x9e3779b1u + uint(cell.y) * 0x85ebca77u); }
uint hash(ivec3 cell) {
  return hash(uint(cell.x) * 0x9e3779b1u + uint(cell.y) * 0x85ebca77u + uint(cell.z) * 0xc2b2ae3du);
}

// Numbers in [0, 1) from the bits of one hash.
float random1(uint bits) { return float(bits >> 8) / 16777216.0; }
vec2 random2(uint bits) { return vec2(bits & 0xffffu, bits >> 16) / 65536.0; }
// These put the bits in the mantissa of a 1, which needs no conversion.
vec3 random3(uint bits) {
  return uintBitsToFloat((uvec3(bits << 13, bits << 3, bits >> 7) & 0x7fe000u) | 0x3f800000u) - 1.0;
}
vec4 random4(uint bits) {
  uvec4 mantissas = uvec4(bits << 15, bits << 7, bits >> 1, bits >> 9) & 0x7f8000u;
  return uintBitsToFloat(mantissas | 0x3f800000u) - 1.0;
}
