// Unit quaternions, with the real part in w.
#include "gpu/math.glsl"

const vec4 kNoRotation = vec4(0, 0, 0, 1);

vec3 rotated(vec4 q, vec3 v) { return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }

// `first`, and then `second`.
vec4 composed(vec4 second, vec4 first) {
  return vec4(second.w * first.xyz + first.w * second.xyz + cross(second.xyz, first.xyz),
              second.w * first.w - dot(second.xyz, first.xyz));
}

// The least turn from one unit vector to another.
vec4 turnBetween(vec3 from, vec3 to) {
  const float kOpposite = 1e-6;
  float w = 1.0 + dot(from, to);
  return w < kOpposite ? vec4(perpendicular(from), 0) : normalize(vec4(cross(from, to), w));
}

// Of a rotation matrix, from its largest component, which is the most precise (Shepperd 1978).
vec4 quaternionOf(mat3 m) {
  vec3 skew = vec3(m[1][2] - m[2][1], m[2][0] - m[0][2], m[0][1] - m[1][0]);
  vec3 sums = vec3(m[1][2] + m[2][1], m[2][0] + m[0][2], m[0][1] + m[1][0]);
  float trace = m[0][0] + m[1][1] + m[2][2];
  vec4 squares = vec4(1.0 + 2.0 * vec3(m[0][0], m[1][1], m[2][2]) - trace, 1.0 + trace);
  float most = max(max(squares.x, squares.y), max(squares.z, squares.w));
  return normalize(most == squares.w   ? vec4(skew, most)
                   : most == squares.x ? vec4(most, sums.z, sums.y, skew.x)
                   : most == squares.y ? vec4(sums.z, most, sums.x, skew.y)
                                       : vec4(sums.y, sums.x, most, skew.z));
}
