// One strand's motion: four points, three links of fixed length, and a spring on each link.
//
// The links are solved from the root outward, each from the end of the last ("follow the leader",
// Müller et al. 2012). Each is a damped pendulum in the frame of its root, pulled toward its
// groomed direction by the spring and aside by gravity, drag and the root's acceleration. It rests
// where it points along the sum of those pulls, whatever the step. The pull is scaled down where it
// is too strong for the step, which keeps the stiffest and shortest strands stable.
#define STATE_ACCESS
#include "fur/collide.glsl"
#include "wind/field.glsl"

layout(local_size_x = kLineGroup) in;
layout(std430, binding = kMotionBuffer) readonly buffer Motions { VertexMotion motions[]; };

const float kEarthGravity = 9.81;
const float kGrip = 0.3;  // the coefficient of friction on skin and ground

// Gravity and drag, in m/s². Clumps catch the wind differently.
vec3 outerPull(Follicle f, vec3 rootVelocity) {
  float drag = coat.drag * (0.55 + 0.9 * random4(f.lock).y);
  return vec3(0, -coat.gravity, 0) + drag * (windAt(f.root) - rootVelocity);
}

// The spring's pull, in m/s². It follows the link before, as a bent hair does. A hair is firmest at
// its root, and a short one is firmer than a long one.
vec3 springPull(Follicle f, int k, vec3 bentBefore) {
  float firmness =
      kEarthGravity * coat.firmness * sqrt(coat.fullLength / 3.0 + 1e-11) * inversesqrt(f.link);
  if (k == 0) return 2.0 * firmness * f.groomed[0];
  return firmness * (k == 1 ? 1.0 : 0.6) * unit(f.groomed[k] + 0.6 * bentBefore);
}

// How a link answers to its pull, in one step.
struct Response {
  vec3 turn;   // radians
  float keep;  // the share of its swing that is left
};

Response respondTo(vec3 pull, ContactContext contact) {
  pull *= pass.stepSeconds * pass.stepSeconds * contact.perLink;
  float squared = dot(pull, pull) + 1e-20;
  float strength = squared * inversesqrt(squared);  // (angular frequency × step)²
  // The pull is eased by 1 / (1 + strength / 2). One root gives that and the new frequency.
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
