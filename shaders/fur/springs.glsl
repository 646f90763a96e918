// One strand's motion: four points, three links of fixed length, and a spring on each link.
//
// The links are solved from the root outward, each from the end of the last ("follow the leader",
// Müller et al. 2012). Each is a damped pendulum in the frame of its root, pulled toward its
// groomed direction by the spring and aside by gravity, drag and the root's acceleration. It rests
// where it points along the sum of those pulls, whatever the step. The pull is scaled down where it
// is too strong for the step, which keeps the stiffest and shortest strands stable.
#define STATE_ACCESS
#include "fur/collide.glsl"
#include "fur/state.glsl"
#include "wind/field.glsl"

layout(local_size_x = kLineGroup) in;
layout(std430, binding = kMotionBuffer) readonly buffer Motions { VertexMotion motions[]; };

const float kGrip = 0.3;  // the coefficient of friction on skin and ground

// Gravity and linear drag, in m/s².
vec3 outerPull(Follicle f, vec3 rootVelocity) {
  // Each clump has 0.55 to 1.45 times the drag, so that a coat does not move as one. By eye.
  const float kLeastDrag = 0.55, kDragSpread = 0.9;
  float drag = coat.drag * (kLeastDrag + kDragSpread * random4(f.lock).y);
  return vec3(0, -coat.gravity, 0) + drag * (windAt(f.root) - rootVelocity);
}

// The spring's acceleration on link k, in m/s²:
//   g * coat.firmness * sqrt(full length / this strand's length) * kLinkFirmness[k]
// `bentBefore` is how far the link before has left its groomed direction.
vec3 springPull(Follicle f, int k, vec3 bentBefore) {
  const vec3 kLinkFirmness = vec3(2.0, 1.0, 0.6);  // a hair tapers, so its root is firmest; by eye
  const float kBendCarried = 0.6;  // 0 would aim each link alone, and 1 carry all of a bend on
  float firmness = kEarthGravity * coat.firmness * sqrt(coat.fullLength / 3.0 + 1e-11) *
                   inversesqrt(f.link) * f.firmness;
  if (k == 0) return kLinkFirmness[0] * firmness * f.groomed[0];
  return firmness * (k == 1 ? kLinkFirmness[1] : kLinkFirmness[2]) *
         unit(f.groomed[k] + kBendCarried * bentBefore);
}

// One step of a damped pendulum: new swing = keep * last swing + turn.
struct Response {
  vec3 turn;   // radians
  float keep;  // the share of the angular velocity that damping leaves
};

// With step h, damping ratio zeta and natural frequency w = sqrt(|pull| / link):
//   s = (w h)² / (1 + (w h)² / 2)
//   keep = exp(-2 zeta sqrt(s))
//   |turn| = s (1 + keep) / 2
// For a soft spring s tends to (w h)², which is plain Verlet integration. For a rigid one it tends
// to 2, within Verlet's stability limit of 4.
Response respondTo(vec3 pull, ContactContext contact) {
  pull *= pass.stepSeconds * pass.stepSeconds * contact.perLink;
  float squared = dot(pull, pull) + 1e-20;
  float strength = squared * inversesqrt(squared);  // (angular frequency × step)²
  // One inverse square root gives both sqrt(s) and the pull's scale.
  float root = inversesqrt(strength + 0.5 * squared);
  float frequency = strength * root;
  float keep = exp(-2.0 * coat.dampingRatio * frequency);
  return Response(frequency * root * (0.5 + 0.5 * keep) * pull, keep);
}

vec3 turnedBy(vec3 direction, vec3 turn) { return normalize(direction + reject(turn, direction)); }

void storeState(uint slot, StrandState s) {
  directions[slot] = uvec4(s.directions, s.swings.x);
  swings[slot] = s.swings.yz;
}
