// Keeps the links of a long strand out of bodies and above the ground, by turning them. A field is
// known only near its surface, so a link is probed from its start outward: then none can cross it.
#include "fur/collide.glsl"
#include "fur/hair/style.glsl"

// How far a strand keeps from things.
struct Clearance {
  float body;    // voxels
  float others;  // voxels, from other objects
  float atRoot;  // voxels: what the body's field reads there, which may be below 0
  float slope;   // at which it must rise from there
  float ground;  // m
};

bool collides() { return coat.collide != 0; }

// Grown strands keep different distances, so that hair which lies on something has depth. A file's
// curves have their own already, and must stay as they are wherever they are outside.
Clearance clearanceOf(Hair h, vec3 root) {
  const vec2 kGrownVoxels = vec2(0.4, 1.0);
  const vec2 kGroundShares = vec2(0.004, 0.03);  // of its length
  const float kCurveVoxels = 0.25;
  const float kGrownSlope = 0.3, kCurveSlope = 0.1;
  float atRoot =
      collides() && fields.body.voxel > 0.0 ? fieldAt(bodyField, fields.body, root).w : 0.0;
  if (fromCurves()) return Clearance(kCurveVoxels, kCurveVoxels, atRoot, kCurveSlope, 0.0);
  float own = random4(h.f.own >> 13).x;
  float voxels = mix(kGrownVoxels.x, kGrownVoxels.y, own);
  return Clearance(voxels, voxels, atRoot, kGrownSlope,
                   3.0 * h.f.link * mix(kGroundShares.x, kGroundShares.y, own));
}

// In voxels, `along` metres from the root.
float clearanceAt(Clearance c, float along, float voxel) {
  return min(c.body, min(c.atRoot, c.body) + c.slope * along / voxel);
}

float probesOn(float size, float voxel) {
  const float kProbeStride = 1.5;  // voxels: less than the band, so that none steps over it
  const float kMostProbes = 16.0;
  return clamp(ceil(size / (kProbeStride * voxel)), 1.0, kMostProbes);
}

// The link starts `along` metres from the root, and is `size` long.
vec3 turnedOutOf(sampler3D field, FieldPlace place, Clearance c, vec3 start, float along,
                 float size, vec3 d) {
  const float kMostRounds = 3.0;
  const float kSmallTurn = 0.1;  // radians: after more, it is probed again
  float probes = probesOn(size, place.voxel);
  vec3 before = d;
  for (float probe = 1.0, left = kMostRounds * probes; left > 0.0; ++probe, --left) {
    float reach = size * probe / probes;
    vec4 found = fieldAt(field, place, start + reach * d);
    float lacking = clearanceAt(c, along + reach, place.voxel) - found.w;
    if (lacking > 0.0 && found.xyz != vec3(0)) {
      vec3 normal = unit(stageFromGrid(place, found.xyz));
      raiseTo(d, normal, dot(d, normal) + lacking * place.voxel / reach);
    }
    if (probe < probes) continue;
    if (distance(d, before) < kSmallTurn) break;
    before = d;
    probe = 0.0;
  }
  return d;
}

// The least height of a point `along` metres from the root.
float groundClearanceAt(Clearance c, float along) { return min(c.ground, c.slope * along); }

vec3 turnedClear(Clearance c, vec3 start, float along, float size, vec3 d) {
  if (!collides()) return d;
  if (fields.obstacles.voxel > 0.0) {
    Clearance own = Clearance(c.others, c.others, c.others, c.slope, c.ground);
    d = turnedOutOf(obstacleField, fields.obstacles, own, start, along, size, d);
  }
  if (fields.body.voxel > 0.0) d = turnedOutOf(bodyField, fields.body, c, start, along, size, d);
  if (coat.hasGround != 0)
    raiseTo(d, vec3(0, 1, 0), (groundClearanceAt(c, along + size) - start.y) / size);
  return d;
}
