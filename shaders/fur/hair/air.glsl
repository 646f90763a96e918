// The wind as long hair feels it.
#include "fur/hair/contact.glsl"
#include "wind/field.glsl"

// The share of the wind that reaches a point past a body. It looks upwind through the field.
float exposureTo(sampler3D field, FieldPlace place, vec3 point, vec3 upwind, int looks) {
  const float kStride = 2.5;  // voxels: no more than the band, inside and out
  // In strides: hair that lies on the body is not sheltered by that alone.
  const float kFirstLook = 2.0;
  const vec2 kGrazing = vec2(0.2, 1.2);  // voxels from the skin
  const float kDeepestLee = 0.85;        // of the wind is taken away, just behind the body
  float shelter = 0.0;
  vec3 stride = upwind * (kStride * place.voxel);
  for (int i = 0; i < looks; i += 4) {  // four at a time, since a thread mostly waits for them
    vec3 at = point + stride * (kFirstLook + float(i));
    float nearest = min(min(fieldAt(field, place, at).w, fieldAt(field, place, at + stride).w),
                        min(fieldAt(field, place, at + 2.0 * stride).w,
                            fieldAt(field, place, at + 3.0 * stride).w));
    float blocks = 1.0 - smoothstep(kGrazing.x, kGrazing.y, nearest);
    shelter = max(shelter, blocks * (1.0 - square(float(i) / float(looks))));
  }
  return 1.0 - kDeepestLee * shelter;
}

// `air` is the wind's velocity relative to the body.
float exposureAt(vec3 point, vec3 air, int looks) {
  const float kCalm = 0.05;  // m/s
  if (!collides() || fields.body.voxel == 0.0 || dot(air, air) < kCalm * kCalm) return 1.0;
  return exposureTo(bodyField, fields.body, point, -unit(air), looks);
}

// The air's velocity relative to a root that moves at `rootVelocity`, at `offset` from it.
// The field's eddies are larger than most hair, so they are read at a scale that puts several on a
// strand: that is what makes it ripple.
vec3 airAt(vec3 root, vec3 offset, vec3 rootVelocity) {
  const float kStrandInField = 2.5;  // m
  float magnified = max(kStrandInField / max(coat.fullLength, 1e-3), 1.0);
  vec3 anchor = posed[hair.anchor].position;
  vec3 inField = anchor + magnified * (root + offset - anchor);
  return windAt(inField) - puffAt(inField) + puffAt(root + offset) - rootVelocity;
}
