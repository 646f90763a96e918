// One implicit step of a guide, as a chain of point masses on links that cannot stretch.
//
// Each node is first carried on at its velocity. One Newton step of backward Euler then corrects
// that. Its matrix is block tridiagonal, so it is solved exactly by one sweep from the tip and one
// back from the root, and a pull on the tip reaches the root within the step. A link's resistance
// to turning includes its tension (Tournier et al. 2015), which keeps a whip stable. Bending joins
// next-but-one nodes, so the matrix has a bound on it that is too stiff: that adds a little inertia
// to sharp bends, and does not change where the guide comes to rest.
//
// Masses are in those of a mean link. Everything is relative to the root.
#include "fur/hair/guide.glsl"

shared vec3 velocities[kGuideGroup];
shared float tensions[kGuideGroup];

// From prepareLink(): each link's direction and how far it gives aside for a unit of force; and
// how its end would like to move relative to its start.
shared vec4 axes[kGuideGroup];
shared vec3 slacks[kGuideGroup];
// From loadNode(): a node's own inertia and load. From eliminate(), in their place: its correction
// from that of the node before.
shared mat4x3 corrections[kGuideGroup];
shared vec4 forces[kGuideGroup];  // in its link, from the same

struct Rod {
  float meanLink;  // m
  float grip;      // the coefficient of friction
  float creep;     // m in a step: friction holds what would slide by less
  vec3 rootVelocity;
  Clearance clearance;
};

// What the thread of one link knows of it.
struct Link {
  int k;
  float along;   // m from the root to its start
  float beyond;  // the mass of its node and all after it
  vec4 drive;    // the acceleration of its node at rest, and its drag in 1/s
};

float massOf(Rod rod, int k) {
  const float kLightest = 0.1;
  return max(0.5 * (styled[ofLink(k)].w + (k + 1 < hair.links ? styled[ofLink(k + 1)].w : 0.0)) /
                 rod.meanLink,
             kLightest);
}

// Torque for each radian, at the joint before link k: EI / length, with EI = weight * bendLength³.
float jointStiffness(Rod rod, int k) {
  if (k >= hair.links) return 0.0;
  float between = 0.5 * (styled[ofLink(k)].w + (k > 0 ? styled[ofLink(k - 1)].w : 0.0));
  return kEarthGravity * pow(hair.bendLength, 3.0) /
         (rod.meanLink * max(between, 0.25 * rod.meanLink));
}

// Link k, once its nodes have been carried on at their velocities.
vec3 carriedLink(int k, float seconds) {
  vec3 link = positions[ofLink(k)] + seconds * velocities[ofLink(k)];
  return k > 0 ? link - (positions[ofLink(k - 1)] + seconds * velocities[ofLink(k - 1)]) : link;
}

vec3 carriedDirection(int k, float seconds) {
  return unit(carriedLink(k, seconds) + 1e-9 * styled[ofLink(k)].xyz);
}

// At the joint before link k. The style's bend there is turned with the link before, so a curl
// keeps its plane.
vec3 torqueAt(Rod rod, int k, float seconds) {
  if (k >= hair.links) return vec3(0);
  vec3 unbent = rotated(k > 0 ? rotations[ofLink(k - 1)] : kNoRotation, styled[ofLink(k)].xyz);
  return jointStiffness(rod, k) * cross(carriedDirection(k, seconds), unbent);
}

void prepareLink(Hair h, Rod rod, Link link, float seconds) {
  const float kBendBound = 2.5;  // times its two joints' stiffness; 1.5 is the least that is stable
  const float kLeastInertia = 0.02;  // of a link that turns: keeps the matrices well conditioned
  int k = link.k;
  float size = styled[ofLink(k)].w;
  vec3 d = carriedDirection(k, seconds);
  vec3 torque = torqueAt(rod, k, seconds) - torqueAt(rod, k + 1, seconds);
  vec3 hold = link.beyond * holdOn(h, k, link.along);
  float stiffness =
      (max(tensions[ofLink(k)], 0.0) + length(hold)) / size +
      kBendBound * (jointStiffness(rod, k) + jointStiffness(rod, k + 1)) / (size * size) +
      kLeastInertia / (seconds * seconds);
  axes[ofLink(k)] = vec4(d, 1.0 / stiffness);
  slacks[ofLink(k)] = d * (size - length(carriedLink(k, seconds))) +
                  (reject(hold, d) + cross(torque, d) / size) / stiffness;
}

// A cushion over the nearest surface, which bears a node before it must be turned clear.
struct Cushion {
  vec3 normal;
  float gap;      // m; negative once it is pressed
  float give;     // m that it sinks under its own weight
  vec3 velocity;  // of the surface
};

Cushion cushionOn(vec4 found, FieldPlace place, float clearance, vec3 velocity) {
  const float kGive = 0.05;  // voxels
  const float kKnown = kFieldBand - 0.25;     // voxels: nearer the band's edge, it reads too little
  float gap = found.w < kKnown ? max(found.w - clearance - kCushion, -2.0 * kCushion) : 1e6;
  return Cushion(unit(stageFromGrid(place, found.xyz)), gap * place.voxel, kGive * place.voxel,
                 velocity);
}

// `body` is what its own field reads there.
Cushion cushionAt(Rod rod, int k, vec3 point, vec4 body, float along) {
  const float kGroundGive = 0.01;  // links
  Cushion nearest = Cushion(vec3(0, 1, 0), 1e9, kGroundGive * rod.meanLink, -rod.rootVelocity);
  if (coat.hasGround != 0) {
    float cushion = fromCurves() ? 0.0 : 4.0 * nearest.give;
    nearest.gap = point.y - groundClearanceAt(rod.clearance, along) - cushion;
  }
  if (fields.obstacles.voxel > 0.0) {
    Cushion other = cushionOn(fieldAt(obstacleField, fields.obstacles, point), fields.obstacles,
                              rod.clearance.others, -rod.rootVelocity);
    if (other.gap < nearest.gap) nearest = other;
  }
  if (fields.body.voxel > 0.0) {
    float clearance = clearanceAt(forLink(rod.clearance, k), along, fields.body.voxel);
    Cushion own = cushionOn(body, fields.body, clearance, vec3(0));
    if (own.gap < nearest.gap) nearest = own;
  }
  return nearest;
}

// What a contact adds to a node's equation, for each unit of its mass: a matrix, and a load.
// Friction is Coulomb's, as the viscosity that gives its force at the present speed.
mat4x3 contactTerms(Rod rod, Cushion cushion, vec3 velocity, float seconds) {
  const float kFirmest = 100.0;  // keeps the matrices well conditioned
  float depth = -(cushion.gap + seconds * dot(velocity, cushion.normal));
  if (depth <= 0.0) return mat4x3(0);
  // It hardens as it is pressed, so that it also bears a whole lock that hangs over an edge.
  float hardening = 0.25 * square(depth / cushion.give);
  float stiffness =
      min(kEarthGravity * seconds * seconds / cushion.give * (1.0 + 3.0 * hardening), kFirmest);
  float push = stiffness * depth * (1.0 + hardening) / (1.0 + 3.0 * hardening);
  vec3 slide = seconds * reject(velocity - cushion.velocity, cushion.normal);
  float viscosity = min(rod.grip * push / max(length(slide), rod.creep), kFirmest);
  mat3 matrix =
      mat3(viscosity) + (stiffness - viscosity) * outerProduct(cushion.normal, cushion.normal);
  return mat4x3(matrix[0], matrix[1], matrix[2], push * cushion.normal - viscosity * slide);
}

// A node bears its links too, a third of the way along each, since an edge may lie between nodes.
mat4x3 contactsNear(Hair h, Rod rod, int k, float along, float seconds) {
  int last = min(k + 1, int(hair.links) - 1);
  vec3 own = h.root + positions[ofLink(k)];
  mat3 points = mat3(own + (linkStart(k) - positions[ofLink(k)]) / 3.0, own,
                     own + (positions[ofLink(last)] - positions[ofLink(k)]) / 3.0);
  // Read together, since a thread mostly waits for them.
  mat3x4 body = mat3x4(0);
  if (!collides()) return mat4x3(0);
  if (fields.body.voxel > 0.0) {
    body = mat3x4(fieldAt(bodyField, fields.body, points[0]),
                  fieldAt(bodyField, fields.body, points[1]),
                  fieldAt(bodyField, fields.body, points[2]));
  }
  mat4x3 sum = mat4x3(0);
  for (int other = k - 1; other <= last; ++other) {
    Cushion cushion = cushionAt(rod, max(k, other), points[0], body[0],
                                along + float(other - k) * distance(points[0], own));
    points = mat3(points[1], points[2], points[2]);
    body = mat3x4(body[1], body[2], body[2]);
    sum += contactTerms(rod, cushion, velocities[ofLink(k)], seconds);
  }
  return sum / 3.0;
}

void loadNode(Hair h, Rod rod, Link link, float seconds) {
  int k = link.k;
  vec3 load = seconds * seconds * (link.drive.xyz - link.drive.w * velocities[ofLink(k)]);
  mat3 inertia = mat3(1.0 + seconds * link.drive.w);
  corrections[ofLink(k)] =
      massOf(rod, k) * (mat4x3(inertia[0], inertia[1], inertia[2], load) +
                        contactsNear(h, rod, k, link.along + styled[ofLink(k)].w, seconds));
}

// From the tip: each node takes on the inertia and the load of all beyond it, through their link.
void eliminate(float seconds) {
  mat3 inertia = mat3(0);
  vec3 load = vec3(0);
  float squared = seconds * seconds;
  for (int k = int(hair.links) - 1; k >= 0; --k) {
    inertia += mat3(corrections[ofLink(k)]);
    load += corrections[ofLink(k)][3];
    mat3 mobility = inverse(inertia);
    vec3 loose = mobility * load;  // its correction, were its link cut
    vec3 d = axes[ofLink(k)].xyz;
    inertia = inverse(mobility + (mat3(1) - outerProduct(d, d)) * (axes[ofLink(k)].w / squared));
    load = inertia * (loose - slacks[ofLink(k)]);
    mat3 follows = mobility * inertia;
    corrections[ofLink(k)] = mat4x3(follows[0], follows[1], follows[2], loose - mobility * load);
    forces[ofLink(k)] = vec4(-(inertia * d), dot(load, d)) / squared;
  }
}

// From the root: applies the corrections, restores each link's length exactly, and turns it clear.
// Being turned clear can stop a node, but never throws it.
void advance(Hair h, Rod rod, float seconds, bool clears) {
  const float kMostTension = 50.0;  // times its weight: bounds what a jolt leaves in the matrix
  const float kFastest = 40.0;      // m/s
  vec3 correction = vec3(0);
  vec3 start = vec3(0), freeStart = vec3(0);
  float along = 0.0;
  for (int k = 0; k < hair.links; ++k) {
    tensions[ofLink(k)] = min(dot(forces[ofLink(k)], vec4(correction, 1)),
                              kMostTension * kEarthGravity * float(hair.links));
    correction = corrections[ofLink(k)] * vec4(correction, 1);
    vec3 move = seconds * velocities[ofLink(k)] + correction;
    vec3 free = positions[ofLink(k)] + move;
    vec3 d = unit(free - 0.5 * (start + freeStart) + 1e-9 * styled[ofLink(k)].xyz);
    if (clears)
      d = turnedClear(forLink(rod.clearance, k), h.root + start, along, styled[ofLink(k)].w, d);
    start += styled[ofLink(k)].w * d;
    vec3 push = start - free;
    move += push * saturate(-dot(move, push) / (dot(push, push) + 1e-30));
    velocities[ofLink(k)] =
        move * min(1.0 / seconds, kFastest * inversesqrt(dot(move, move) + 1e-30));
    positions[ofLink(k)] = start;
    freeStart = free;
    along += styled[ofLink(k)].w;
  }
}

// Every thread of the group must call it. Cushions bear a guide in every substep, so only the last
// need turn it clear.
void stepRod(bool works, Hair h, Rod rod, Link link, float seconds, bool last) {
  bool leads = works && link.k == 0;
  if (works) {
    rotations[ofLink(link.k)] = vec4(carriedDirection(link.k, seconds), 0);
    loadNode(h, rod, link, seconds);
  }
  barrier();
  if (leads) carryRotations();
  barrier();
  if (works) prepareLink(h, rod, link, seconds);
  barrier();
  if (leads) {
    eliminate(seconds);
    advance(h, rod, seconds, last);
  }
  barrier();
}
