// One strand's motion: four points, three links of fixed length, and a spring on each link.
//
// The links are solved from the root outward, each from the end of the last ("follow the leader",
// Müller et al. 2012). Each is a damped pendulum in the frame of its root, pulled toward its groomed
// direction by the spring and aside by gravity, drag and the root's acceleration. It rests where it
// points along the sum of those pulls, whatever the step. The pull is scaled down where it is too
// strong for the step, which keeps the stiffest and shortest strands stable.
#define STATE_ACCESS
#include "fur/collide.glsl"
#include "wind/field.glsl"

layout(local_size_x = kLineGroup) in;

const float kEarthGravity = 9.81;

// Gravity and drag, in m/s². Clumps catch the wind differently.
vec3 outerPull(Follicle f, vec3 rootVelocity) {
  float drag = coat.drag * (0.55 + 0.9 * random4(f.lock).y);
  return vec3(0, -coat.gravity, 0) + drag * (windAt(f.root) - rootVelocity);
}

// The spring's pull, in m/s². It follows the link before, as a bent hair does. A hair is firmest at
// its root, and a short one is firmer than a long one.
vec3 springPull(Follicle f, int k, vec3 bentBefore) {
  float firmness = coat.firmness * sqrt(coat.fullLength / (3.0 * f.link) + 1e-6) * (k == 0 ? 2.0 : k == 1 ? 1.0 : 0.6);
  return kEarthGravity * firmness * unit(f.groomed[k] + 0.6 * bentBefore);
}

// What each link hands on to the next.
struct Chain {
  vec3 start;  // from the root, as drawn
  vec3 bent;   // how far the last link is from its groomed direction
  vec3 jolt;   // how the links so far have changed the start's velocity
};

void stepLink(Follicle f, int k, vec3 outer, float error, float inertia, inout Chain chain,
              inout vec3 direction, inout vec3 swing) {
  vec3 pull = (outer + springPull(f, k, chain.bent)) * (pass.step * pass.step / f.link);
  float strength = length(pull);  // (angular frequency × step)²
  float ease = 1.0 / (1.0 + 0.5 * strength);
  float keep = inertia * exp(-2.0 * coat.dampingRatio * sqrt(strength * ease));
  vec3 move = keep * (swing - 0.35 * chain.jolt) + ease * (0.5 + 0.5 * keep) * pull;
  vec3 unhindered = normalize(direction + reject(move, direction));
  vec3 d = coat.collide != 0 ? collideLink(f, error, k, chain.start, unhindered) : unhindered;
  vec3 swung = d - direction;
  if (d != unhindered) {
    // Being pushed out of the body throws nothing, and sliding along it rubs.
    vec3 outward = unit(d - unhindered);
    swung = 0.7 * (swung - outward * max(dot(swung, outward), 0.0));
  }
  chain = Chain(chain.start + f.link * d + f.gather[k], d - f.groomed[k], chain.jolt + swung - swing);
  direction = d;
  swing = swung;
}

// `inertia` is 1 in motion, and less to creep toward rest. Written out, because a loop that drivers
// do not unroll moves the matrices from registers to memory.
void stepStrand(Follicle f, vec3 outer, float error, float inertia, inout StrandState s) {
  Chain chain = Chain(vec3(0), vec3(0), vec3(0));
  stepLink(f, 0, outer, error, inertia, chain, s.directions[0], s.swings[0]);
  stepLink(f, 1, outer, error, inertia, chain, s.directions[1], s.swings[1]);
  stepLink(f, 2, outer, error, inertia, chain, s.directions[2], s.swings[2]);
}

float largestColumn(mat3 m) { return sqrt(max(dot(m[0], m[0]), max(dot(m[1], m[1]), dot(m[2], m[2])))); }

void storeState(uint slot, StrandState s) {
  directions[slot] = uvec4(packDirection(s.directions[0]), packDirection(s.directions[1]),
                           packDirection(s.directions[2]), packShared(s.swings[0]));
  swings[slot] = uvec2(packShared(s.swings[1]), packShared(s.swings[2]));
}
