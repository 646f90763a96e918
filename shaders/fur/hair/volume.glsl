// A grid of how much hair is where, and how it moves, through which guides feel each other (after
// Petrovic et al. 2005). Places and velocities are relative to the anchor, so that it travels with
// the body. Its sums are integers, and so do not depend on their order.
#include "fur/hair/style.glsl"

layout(std430, binding = kVolumeBuffer) restrict buffer Volume { int volume[]; };

const float kDensityUnits = 1024.0;  // for one node: all the nodes there can be fit in 31 bits
const float kVelocityUnits = 128.0;  // for 1 m/s
const float kFastestFlow = 30.0;     // m/s: likewise

uint wrappedIndex(ivec3 cell, uint side) {
  uvec3 wrapped = uvec3(cell) & (side - 1);
  return (wrapped.z * side + wrapped.y) * side + wrapped.x;
}

uint flowIndex(vec3 place) {
  return kVolumeCells + 4 * wrappedIndex(ivec3(floor(place / (2.0 * hair.cell))), kVolumeSide / 2);
}

void addToVolume(vec3 place, vec3 velocity) {
  vec3 at = place / hair.cell;
  for (int i = 0; i < 8; ++i) {
    ivec3 corner = ivec3(i & 1, (i >> 1) & 1, i >> 2);
    vec3 w = 1.0 - abs(fract(at) - vec3(corner));
    atomicAdd(volume[wrappedIndex(ivec3(floor(at)) + corner, kVolumeSide)],
              nearestInt(kDensityUnits * w.x * w.y * w.z));
  }
  uint flow = flowIndex(place);
  ivec3 units = nearestInt(kVelocityUnits * clamp(velocity, -kFastestFlow, kFastestFlow));
  atomicAdd(volume[flow + 3], 1);
  for (int i = 0; i < 3; ++i) {
    if (units[i] != 0) atomicAdd(volume[flow + i], units[i]);
  }
}

// The mean velocity of the hair there.
vec3 flowAt(vec3 place) {
  uint flow = flowIndex(place);
  return vec3(volume[flow], volume[flow + 1], volume[flow + 2]) /
         (kVelocityUnits * float(max(volume[flow + 3], 1)));
}

// Nodes in a cell, in w, and the gradient of that for each cell. By a quadratic B-spline, whose
// gradient is continuous: with a linear one, nodes would rattle across the cells' faces for ever.
// `stencil` is 3.
vec4 densityAt(vec3 place, int stencil) {
  vec3 at = place / hair.cell;
  vec3 middle = round(at);
  vec3 x = at - middle;
  mat3 w = mat3(0.5 * (0.5 - x) * (0.5 - x), 0.75 - x * x, 0.5 * (0.5 + x) * (0.5 + x));
  mat3 slope = mat3(x - 0.5, -2.0 * x, x + 0.5);
  vec4 sum = vec4(0);
  for (int k = 0; k < stencil; ++k) {
    for (int j = 0; j < 3; ++j) {
      vec2 row = vec2(0);  // its value and slope along X
      for (int i = 0; i < 3; ++i) {
        int units = volume[wrappedIndex(ivec3(middle) + ivec3(i, j, k) - 1, kVolumeSide)];
        row += float(units) * vec2(w[i].x, slope[i].x);
      }
      sum += row.yxxx *
             vec4(w[j].y * w[k].z, slope[j].y * w[k].z, w[j].y * slope[k].z, w[j].y * w[k].z);
    }
  }
  return sum / kDensityUnits;
}
