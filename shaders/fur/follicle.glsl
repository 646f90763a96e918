// Everything about a strand but its motion, from its root and the settings. Finding it afresh in
// each kernel costs less than reading it from memory, and lets any setting change at once.
// The constants that shape the groom are chosen by eye.
#include "body/mesh.glsl"
#include "fur/paint.glsl"

layout(std430, binding = kRestBuffer) readonly buffer Rest { PosedVertex rest[]; };

struct Follicle {
  uvec3 corners;
  vec3 weights;
  vec3 root;
  vec3 normal;   // smooth
  vec3 face;     // the triangle's own normal
  mat3 groomed;  // each link's direction with no force on it
  float link;    // m: a third of the length
  float height;  // its length, as a share of the coat's there
  float thickness;  // optical depth of the coat there, as a share of a full one's
  float width;   // m; 0 if it is shaved
  mat3 gather;   // what clumping and frizz add to each link, on top of the simulation
  vec3 outward;  // from the middle of its clump, across the skin; at most 1 long
  float curl;    // m
  vec3 curlSide;
  float firmness;  // times the coat's
  // Random bits of the strand: length, guard hair or not, scruff's direction and size.
  uint own;
  // Those of its clump: length, shade, scruff's two components.
  uint lock;
};

// The nearest Voronoi site of a jittered grid with cells of `size`, and its random `bits`.
vec3 nearestSite(vec3 point, float size, uint salt, out uint bits) {
  vec3 p = point / size;
  vec3 first = floor(p - 0.5);
  float best = 1e9;
  vec3 site = p;
  bits = 0;
  for (int i = 0; i < 8; ++i) {
    ivec3 corner = ivec3(i & 1, (i >> 1) & 1, i >> 2);
    uint h = (hash(ivec3(first) + corner) ^ salt) * 0x9e3779b1u;
    vec3 candidate = first + vec3(corner) + random3(h);
    float apart = dot(candidate - p, candidate - p);
    if (apart < best) {
      best = apart;
      site = candidate;
      bits = h;
    }
  }
  return site * size;
}

// Columns X, Y and normal of the frame that a root's comb is given in.
mat3 skinFrame(PosedVertex a, PosedVertex b, PosedVertex c, vec3 weights) {
  vec3 normal = unit(mat3(unpackSnorm3(a.smoothNormal), unpackSnorm3(b.smoothNormal),
                          unpackSnorm3(c.smoothNormal)) * weights + vec3(0, 1e-6, 0));
  vec3 x = unit(reject(b.position - a.position, normal));
  if (dot(x, x) < 0.5) x = perpendicular(normal);
  return mat3(x, cross(normal, x), normal);
}

// How far the strand's tip moves to join its clump and that clump's tuft, in the skin's frame.
// The vertices are those of the rest pose, and `gathering` is how far it joins each.
vec2 findLock(inout Follicle f, PosedVertex a, PosedVertex b, PosedVertex c, vec2 gathering) {
  f.lock = f.own;
  if (gathering.x + gathering.y == 0.0) return vec2(0);
  vec3 point = coat.restScale * (mat3(a.position, b.position, c.position) * f.weights);
  uint tuftBits;
  vec3 clump = nearestSite(point, coat.clumpSize, coat.seed, f.lock);
  vec3 tuft = nearestSite(clump, coat.tuftSize, ~coat.seed, tuftBits);
  // Half of a clump's randomness is its tuft's.
  f.lock = ((hash(f.lock) >> 1) & 0x7f7f7f7fu) + ((hash(tuftBits) >> 1) & 0x7f7f7f7fu);
  vec3 toward = gathering.x * (clump - point) + gathering.y * (tuft - clump);
  return (toward * skinFrame(a, b, c, f.weights)).xy;
}

float squaredSize(PosedVertex a, PosedVertex b, PosedVertex c) {
  vec3 ab = b.position - a.position, ac = c.position - a.position;
  return dot(ab, ab) + dot(ac, ac);
}

// The share of its size that a strand keeps. A clip hides a part by scaling it to nothing, and its
// fur must go with it; but skin that is only creased keeps all.
float shrinkOf(float posedSquaredSize, float restSquaredSize) {
  const float kCreased = 0.25;  // of a triangle's size
  return min(sqrt(posedSquaredSize / (restSquaredSize + 1e-30)) / (kCreased * coat.restScale), 1.0);
}

vec2 onCircle(float turns) { return vec2(cos(2.0 * kPi * turns), sin(2.0 * kPi * turns)); }

// Sets the strand's height, link and width, and returns its length in metres. `local` is the length
// map's factor, and `together` runs from 0 for a lone strand to 1 for one that follows its clump.
float setSize(inout Follicle f, float local, float trim, float shrink, bool guard, float together) {
  const float kGuardVariation = 0.6;  // the share of its extra length that a guard hair may lack
  const float kClumpVariation = 1.3;  // between clumps, in units of coat.lengthVariation
  float own = random4(f.own).x;
  float lacking = coat.lengthVariation * own;
  f.height = guard ? mix(coat.guardLength, 1.0, kGuardVariation * own) : 1.0 - lacking;
  f.height *= 1.0 + kClumpVariation * together * coat.lengthVariation * (random4(f.lock).x - 0.5);
  float whole = coat.fullLength * local * min(f.height, trim) * shrink;
  if (coat.styled != 0) f.height = min(f.height, trim) / min(trim, 1.0);
  f.link = max(whole, 1e-5) / 3.0;
  f.width = whole == 0.0 ? 0.0 : shrink * coat.width * (guard ? coat.guardWidth : 1.0);
  return whole;
}

// A factor from 0.7 to 1.3, from a random number in [0, 1].
float varied(float random) { return 0.7 + 0.6 * random; }

// A random tilt in radians, in the skin's frame: between the strand's own and its clump's.
vec2 scruffOf(Follicle f, bool guard, float together) {
  const float kClumpScruff = 4.0;   // a clump's numbers are means of two, so they spread less
  const float kGuardFollows = 0.6;  // guard hairs stand out from their clumps
  vec2 own = random4(f.own).zw;
  return coat.scruff * mix(onCircle(own.x) * varied(own.y),
                           kClumpScruff * (random4(f.lock).zw - 0.5),
                           together * (guard ? kGuardFollows : 1.0));
}

mat3 groomedLinks(mat3 frame, vec2 comb, vec2 scruff, float height, bool guard) {
  const float kGuardTilt = 0.85;  // guard hairs stand more upright
  // Radians from the normal. The first link stays off the skin, and later ones may curve back.
  const float kMostTilt = 1.4, kMoreTiltALink = 0.25;
  mat3 links;
  for (int k = 0; k < 3; ++k) {
    vec2 tilt = comb * (coat.lean + 0.5 * float(k) * coat.bend * min(height, 1.0)) *
                    (guard ? kGuardTilt : 1.0) +
                scruff;
    float angle = min(length(tilt), kMostTilt + kMoreTiltALink * float(k));
    links[k] = frame * vec3(unit(tilt) * sin(angle), cos(angle));
  }
  return links;
}

// What clumping adds to each link. A clump is a cone, so a short strand gathers less.
mat3 clumpOffsets(mat3 frame, vec2 toLock, float amount, float whole, bool guard, float random) {
  const float kGuardGathers = 0.5;
  const float kMostStray = 0.7, kStrayRarity = 6.0;  // a few strands gather up to 70% less
  const float kMostGather = 0.6;                     // of the strand's length
  const vec3 kLinkShares = vec3(0.36, 0.38, 0.26);   // they add up to 1
  toLock *= amount * (guard ? kGuardGathers : 1.0 - kMostStray * pow(random + 1e-6, kStrayRarity));
  toLock *= min(1.0, kMostGather * whole / max(length(toLock), 1e-9));
  vec3 inward = frame * vec3(toLock, 0);
  return mat3(kLinkShares[0] * inward, kLinkShares[1] * inward, kLinkShares[2] * inward);
}

// The share of its own frizz and curl phase that a strand keeps within its clump.
float independence(float together) { return 1.0 - 0.85 * together; }

// Random offsets for the outer two links, twice as large at the tip. A clump's strands share most
// of theirs, but for a few flyaways, which are rarer in a tight clump.
// NVIDIA's driver 580 drops the offsets if they are added through an inout Follicle.
mat3 frizzOffsets(Follicle f, mat3 frame, float whole, float together, float random) {
  const float kOwnFrizz = 0.8, kClumpFrizz = 2.5, kFlyawayFrizz = 5.0;
  const float kFlyawayRarity = 5.0, kRarityInClump = 25.0;
  float alone = kOwnFrizz * independence(together) +
                kFlyawayFrizz * pow(random + 1e-6, kFlyawayRarity + kRarityInClump * together);
  vec2 amounts = coat.frizz * whole * vec2(alone, kClumpFrizz * together);
  mat2x3 middle = mat2x3(random3(hash(f.own + 1)) - 0.5, random3(hash(f.lock + 1)) - 0.5);
  mat2x3 tip = mat2x3(random3(hash(f.own + 2)) - 0.5, random3(hash(f.lock + 2)) - 0.5);
  return mat3(vec3(0), frame * (middle * amounts), frame * (tip * 2.0 * amounts));
}

Follicle follicleOf(uvec4 root, uint strand) {
  Follicle f;
  f.corners = triangleCorners(root.x);
  f.weights = cornerWeights(root.y);
  PosedVertex a = posed[f.corners.x], b = posed[f.corners.y], c = posed[f.corners.z];
  f.root = a.position + f.weights.y * (b.position - a.position) +
           f.weights.z * (c.position - a.position);
  mat3 frame = skinFrame(a, b, c, f.weights);
  if (coat.mirrored != 0) frame[1] = -frame[1];
  f.normal = frame[2];
  f.face = cross(b.position - a.position, c.position - a.position);
  f.face = unit((coat.mirrored != 0 ? -f.face : f.face) + 1e-14 * f.normal);

  f.own = hash((pass.firstId + strand) * 0x9e3779b1u + coat.seed);
  PosedVertex restA = rest[f.corners.x], restB = rest[f.corners.y], restC = rest[f.corners.z];
  float shrink = shrinkOf(squaredSize(a, b, c), squaredSize(restA, restB, restC));
  Paint paint = paintOf(slotOfStrand(strand));
  vec2 gathering = paintedGathering(paint.clump);
  vec2 toLock = findLock(f, restA, restB, restC, gathering);
  vec4 more = random4(hash(f.own));  // straying, flyaway, curl's radius and phase

  float clumpMap = unpackUnorm4x8(root.z).y;
  vec2 comb = unpackSnorm4x8(root.z).zw;
  if (coat.styled != 0) {
    clumpMap = paintedClumpMap(clumpMap, paint.clump);
    comb = puffedComb(comb, paint.puff);
  }
  f.firmness = puffedFirmness(paint.puff);
  float together = clumpMap * sqrt(max(gathering.x, gathering.y));
  bool guard = random4(f.own).y < coat.guard;
  float local = localLength(root, paint);
  float whole = setSize(f, local, paint.trim, shrink, guard, together);
  f.thickness = local * min(paint.trim, 1.0) * unpackUnorm4x8(root.w).w;
  f.groomed = groomedLinks(frame, comb, scruffOf(f, guard, together), f.height, guard);

  const float kClumpCore = 0.15;  // of its size: `outward` fades to 0 within it
  f.outward = frame * vec3(-toLock * together / (length(toLock) + kClumpCore * coat.clumpSize), 0);
  f.gather = clumpOffsets(frame, toLock, clumpMap * min(f.height, 1.0), whole, guard, more.x);
  if (coat.frizz > 0.0) f.gather += frizzOffsets(f, frame, whole, together, more.y);

  const float kClumpPhaseTurns = 5.0;  // wraps round, so that every phase is about as likely
  float phase = kClumpPhaseTurns * random4(f.lock).y + independence(together) * more.w;
  f.curl = whole * paintedCurl(paint.curl) * varied(more.z);
  f.curlSide = f.curl > 0.0 ? frame * vec3(onCircle(phase), 0) : frame[0];
  return f;
}
