// Keeps a link out of its own body, out of other objects and above the ground, by turning it: its
// length never changes. Link k starts at `start`, from the root, as it is drawn. The functions that
// turn a direction `d` return by about how much, in radians.
#include "body/field.glsl"
#include "fur/ground.glsl"

// What a strand's three links share.
struct ContactContext {
  float perLink;    // 1/m
  float clearance;  // links that it keeps from the skin, for each link of its length
  float curl;       // links
  float rootError;  // voxels: what the body's field reads at the root, where it should read 0
};

ContactContext contactContextOf(Follicle f) {
  // Strands keep different distances, so that a coat lying flat still has depth.
  const vec2 kClearances = vec2(0.12, 0.3);
  // The field rounds off creases by about this much. Any more, and the root is in another part.
  const vec2 kRootErrors = vec2(-0.2, 0.6);
  float perLink = 1.0 / f.link;
  float error = fields.body.voxel > 0.0 ? fieldAt(bodyField, fields.body, f.root).w : 0.0;
  return ContactContext(perLink, mix(kClearances.x, kClearances.y, random4(f.own >> 13).x),
                        f.curl * perLink, clamp(error, kRootErrors.x, kRootErrors.y));
}

// The share of a curl's radius that has opened by the end of the first link: see curvePoint().
const float kCurlAtFirstPoint = 0.55;

// Turns `d` as little as gives it a component of `least` along the unit vector `up`.
float raiseTo(inout vec3 d, vec3 up, float least) {
  const float kSteepest = 0.98;  // short of upright, so that it keeps the way that it leans
  least = min(least, kSteepest);
  float lacking = least - dot(d, up);
  if (lacking <= 0.0) return 0.0;
  d = up * least + unit(reject(d, up) + vec3(1e-5, 0, 1e-5)) * sqrt(1.0 - least * least);
  return lacking;
}

float leaveGround(Follicle f, ContactContext c, int k, vec3 start, inout vec3 d) {
  const float kLevelSole = 0.02;  // a squared sine: such skin has no way out along the ground
  const float kOverhangClearance = 0.3;  // of the usual, since there is little room
  if (coat.hasGround == 0) return 0.0;
  float margin = f.link * c.clearance + f.curl;
  float lacking = margin * headroom(f, margin) - (f.root.y + start.y + f.gather[k].y);
  float pushed = raiseTo(d, vec3(0, 1, 0), lacking * c.perLink);
  if (pushed == 0.0) return 0.0;
  // Where the skin overhangs, that may have turned it inward. It swings out along the ground.
  float overhang = dot(f.face.xz, f.face.xz);
  if (overhang < kLevelSole || f.face.y > 0.0) return pushed;
  float run = length(d.xz);
  float least = -(dot(start + f.gather[k], f.face) * c.perLink + d.y * f.face.y) +
                kOverhangClearance * c.clearance * overhang;
  vec3 level = vec3(d.x, 0, d.z) / run;
  pushed += raiseTo(level, unit(vec3(f.face.x, 0, f.face.z)), least * inversesqrt(overhang) / run);
  d.xz = run * level.xz;
  return pushed;
}

// Probes the link from its start outward, so that a long one stays on the side that it starts on.
// It keeps `clearance` links from the surface for each link from the root.
float leaveField(sampler3D field, FieldPlace place, float clearance, float rootError, Follicle f,
                 ContactContext c, int k, vec3 start, inout vec3 d) {
  const float kProbeStride = 1.7;    // voxels: less than the band, so that none steps over it
  const float kLeastStride = 0.17;   // links: six probes at most
  const float kMostClearance = 1.2;  // voxels: well within the band
  const float kErrorFade = 0.4;      // of the root's error, for each voxel from the root
  const float kLeastLeverage = 0.25;  // a link that points at the surface must not be flung aside
  const float kMostTurn = 1.2;       // radians
  const float kSmallTurn = 0.15;     // radians: after more, the end is probed again
  float voxel = place.voxel * c.perLink;  // links
  float voxels = f.link / place.voxel;    // in a link
  float stride = clamp(kProbeStride * voxel, kLeastStride, 1.0);
  float pushed = 0.0;
  for (float reached = stride; reached < 0.999 + 2.0 * stride; reached += stride) {
    float t = min(reached, 1.0);
    vec4 found = fieldAt(field, place, f.root + start + t * (f.link * d + f.gather[k]));
    float along = float(k) + t;  // links from the root
    float wanted = (along * clearance + c.curl * min(kCurlAtFirstPoint * along, 1.0)) * voxels;
    float lacking = min(wanted, kMostClearance) - found.w +
                    rootError * saturate(1.0 - kErrorFade * along * voxels);
    float turn = 0.0;
    if (lacking > 0.0) {
      vec3 aside = reject(stageFromGrid(place, found.xyz), d);
      turn = min(lacking * voxel / (t * max(dot(aside, aside), kLeastLeverage)), kMostTurn);
      d = normalize(d + turn * aside);
    }
    pushed += turn;
    if (reached >= 1.0 && turn < kSmallTurn) break;
  }
  return pushed;
}

// Finer than a voxel, the skin is its own triangle's plane. With no field, the outer links have the
// plane of its smooth normal.
float leaveSkin(Follicle f, ContactContext c, int k, vec3 start, inout vec3 d) {
  const float kHalfCurvature = 0.25;  // 1/voxels: skin may fall away as a ball of two voxels does
  float along = float(k + 1);
  bool hasField = fields.body.voxel > 0.0;
  float sag = k > 0 && hasField ? kHalfCurvature * along * along * f.link / fields.body.voxel : 0.0;
  float height = along * c.clearance + c.curl * (k == 0 ? kCurlAtFirstPoint : 1.0) - sag;
  vec3 up = k == 0 || hasField ? f.face : f.normal;
  return raiseTo(d, up, height - dot(start + f.gather[k], up) * c.perLink);
}

// Takes a link that was at `from` and would go to `d` as far as it can. Where it is pushed, it also
// rubs, by Coulomb's law: so a coat that lies on something stops dead. Returns whether it touches.
bool collideLink(Follicle f, ContactContext c, int k, vec3 start, float grip, vec3 from,
                 inout vec3 d) {
  const float kObstacleClearance = 0.2;  // of that from its own skin: fur is seen to touch them
  // Friction comes from the link's own push, which is at most about its unhindered move. A limb
  // that sweeps into it pushes far more, and must not be resisted.
  const float kOwnPush = 1.4;
  const float kLeastPush = 0.05;  // radians
  // A GPU filters a field in steps of 1/256 of a voxel. Two of them must not keep a link stirring.
  const float kFilterSteps = 0.008;
  const float kSticks = 0.2;  // static friction: a link that would slide by a smaller share stays
  if (coat.collide == 0) return false;
  vec3 unhindered = d;
  float pushed = 0.0;
  // Its own body comes last, and so wins where the two press on it. This is compiled only where it
  // is needed: even skipped, it makes a step a sixth slower.
#ifdef OBSTACLES
  if (fields.obstacles.voxel > 0.0) {
    pushed = leaveField(obstacleField, fields.obstacles, kObstacleClearance * c.clearance, 0.0, f,
                        c, k, start, d);
  }
#endif
  if (fields.body.voxel > 0.0)
    pushed += leaveField(bodyField, fields.body, c.clearance, c.rootError, f, c, k, start, d);
  pushed += leaveSkin(f, c, k, start, d);
  pushed += leaveGround(f, c, k, start, d);
  if (pushed == 0.0) return false;
  vec3 move = d - from;
  float pressed = min(pushed, kOwnPush * distance(unhindered, from) + kLeastPush);
  float drag = grip * pressed + kFilterSteps * min(fields.body.voxel * c.perLink, 1.0);
  float slip = 1.0 - drag * inversesqrt(dot(move, move) + 1e-20);
  d = slip < kSticks ? from : unit(from + slip * move);
  return true;
}
