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

// `inertia` is 1 in motion, and 0 to creep toward rest.
void stepStrand(Follicle f, vec3 outer, float error, float inertia, inout StrandState s) {
  vec3 start = vec3(0);
  vec3 bent = vec3(0);
  vec3 jolt = vec3(0);  // how the links before have changed this one's start's velocity
  for (int k = 0; k < 3; ++k) {
    vec3 last = s.directions[k];
    vec3 pull = (outer + springPull(f, k, bent)) * (pass.step * pass.step / f.link);
    float strength = length(pull);  // (angular frequency × step)²
    float ease = 1.0 / (1.0 + 0.5 * strength);
    float keep = inertia * exp(-2.0 * coat.dampingRatio * sqrt(strength * ease));
    vec3 unhindered = normalize(last + reject(keep * (s.swings[k] - 0.35 * jolt) + ease * pull * (0.5 + 0.5 * keep), last));
    vec3 d = coat.collide != 0 ? collideLink(f, error, k, start, unhindered) : unhindered;
    // Being pushed out of the body throws nothing.
    vec3 swing = d - last;
    vec3 outward = unit(d - unhindered);
    swing -= outward * max(dot(swing, outward), 0.0);
    if (d != unhindered) swing *= 0.7;
    jolt += swing - s.swings[k];
    s.directions[k] = d;
    s.swings[k] = swing;
    bent = d - f.groomed[k];
    start += f.link * d + f.gather[k];
  }
}

float largestColumn(mat3 m) { return sqrt(max(dot(m[0], m[0]), max(dot(m[1], m[1]), dot(m[2], m[2])))); }

void storeState(uint slot, StrandState s) {
  directions[slot] = uvec4(packDirection(s.directions[0]), packDirection(s.directions[1]),
                           packDirection(s.directions[2]), packShared(s.swings[0]));
  swings[slot] = uvec2(packShared(s.swings[1]), packShared(s.swings[2]));
}
