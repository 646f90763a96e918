// Keeps a link out of the body and above the ground, by turning it: its length never changes.
#include "body/collider.glsl"
#include "fur/ground.glsl"

// A kernel for short links and no ground needs far fewer registers, and so runs twice as fast.
#ifdef SIMPLE
const bool kSimple = true;
#else
const bool kSimple = false;
#endif

bool collides() {
#ifdef FREE
  return false;
#else
  return kSimple || coat.collide != 0;
#endif
}

// What a strand's three links share.
struct Berth {
  float perLink;  // 1/m
  float voxel;    // links
  float voxels;   // in a link
  float loft;     // links that it rises for each link of its length
  float curl;     // links
  float error;    // voxels: what the collider reads at the root, where it should read 0
};

Berth berthOf(Follicle f) {
  float perLink = 1.0 / f.link;
  // Strands keep different distances, so that a coat lying flat still has depth.
  float loft = 0.12 + 0.18 * random4(f.own >> 13).x;
  float error = collides() ? clamp(colliderAt(f.root).w, -0.2, 0.6) : 0.0;
  return Berth(perLink, grid.voxel * perLink, f.link / grid.voxel, loft, f.curl * perLink, error);
}

// Turns `d` as little as gives it a component of `least` along the unit vector `up`. These
// functions return by about how much, in radians.
float raiseTo(inout vec3 d, vec3 up, float least) {
  least = min(least, 0.98);
  float lacking = least - dot(d, up);
  if (lacking <= 0.0) return 0.0;
  d = up * least + unit(reject(d, up) + vec3(1e-5, 0, 1e-5)) * sqrt(1.0 - least * least);
  return lacking;
}

// Link k starts at `start`, from the root, as it is drawn.
float leaveGround(Follicle f, Berth b, int k, vec3 start, inout vec3 d) {
  if (kSimple || coat.hasGround == 0) return 0.0;
  float margin = f.link * b.loft + f.curl;
  float lacking = margin * headroom(f, margin) - (f.root.y + start.y + f.gather[k].y);
  float pushed = raiseTo(d, vec3(0, 1, 0), lacking * b.perLink);
  if (pushed == 0.0) return 0.0;
  // Where the skin overhangs, that may have turned it inward. It swings out along the ground.
  float overhang = dot(f.face.xz, f.face.xz);
  if (overhang < 0.02 || f.face.y > 0.0) return pushed;
  float run = length(d.xz);
  float least =
      -(dot(start + f.gather[k], f.face) * b.perLink + d.y * f.face.y) + 0.3 * b.loft * overhang;
  vec3 level = vec3(d.x, 0, d.z) / run;
  pushed += raiseTo(level, unit(vec3(f.face.x, 0, f.face.z)), least * inversesqrt(overhang) / run);
  d.xz = run * level.xz;
  return pushed;
}

// Looks at the share `t` of the link's length.
float probe(Follicle f, Berth b, int k, float t, vec3 start, inout vec3 d) {
  vec4 field = colliderAt(f.root + start + t * (f.link * d + f.gather[k]));
  float along = float(k) + t;  // links from the root
  float clearance = min((along * b.loft + b.curl * min(0.55 * along, 1.0)) * b.voxels, 1.2);
  float lacking = clearance - field.w + b.error * saturate(1.0 - 0.4 * along * b.voxels);
  if (lacking <= 0.0) return 0.0;
  vec3 aside = reject(stageFromGrid(field.xyz), d);
  float turn = min(lacking * b.voxel / (t * max(dot(aside, aside), 0.25)), 1.2);
  d = normalize(d + turn * aside);
  return turn;
}

float leaveBody(Follicle f, Berth b, int k, vec3 start, inout vec3 d) {
  float pushed = 0.0;
  if (kSimple) {
    pushed = probe(f, b, k, 1.0, start, d);
  } else {
    // From the start outward, so that a long link stays on the side that it starts on. The end is
    // looked at again if it had far to go.
    float stride = clamp(kProbeStride * b.voxel, 0.17, 1.0);
    for (float t = stride; t < 0.999 + 2.0 * stride; t += stride) {
      float turn = probe(f, b, k, min(t, 1.0), start, d);
      pushed += turn;
      if (t >= 1.0 && turn < 0.15) break;
    }
  }

  // Finer than a voxel, the skin is its own triangle's plane, curving away no faster than this.
  float along = float(k + 1);
  float sag = k == 0 ? 0.0 : 0.25 * along * along * b.voxels;
  float height = along * b.loft + b.curl * (k == 0 ? 0.55 : 1.0) - sag;
  return pushed + raiseTo(d, f.face, height - dot(start + f.gather[k], f.face) * b.perLink);
}

// Takes a link that was at `from` and would go to `d` as far as it can. Where it is pushed, it also
// rubs, by Coulomb's law: so a coat that lies on something stops dead. Returns whether it touches.
bool collideLink(Follicle f, Berth b, int k, vec3 start, float grip, vec3 from, inout vec3 d) {
  if (!collides()) return false;
  vec3 unhindered = d;
  float pushed = leaveBody(f, b, k, start, d);
  pushed += leaveGround(f, b, k, start, d);
  if (pushed == 0.0) return false;
  vec3 move = d - from;
  // Only its own push counts: a limb that sweeps into it must not be resisted.
  float pressed = min(pushed, 1.4 * distance(unhindered, from) + 0.05);
  // A GPU filters the collider in steps of 1/256 of a voxel, which must not keep a link stirring.
  float slip =
      1.0 - (grip * pressed + 0.008 * min(b.voxel, 1.0)) * inversesqrt(dot(move, move) + 1e-20);
  d = slip < 0.2 ? from : unit(from + slip * move);  // it is harder to start than to keep sliding
  return true;
}
