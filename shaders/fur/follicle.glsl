// Everything about a strand but its motion, from its root and the settings. Finding it afresh in
// each kernel costs less than reading it from memory, and keeps every setting live.
#include "body/mesh.glsl"
#include "fur/coat.glsl"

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
  uint own;   // random bits of the strand
  uint lock;  // and of its clump
};

// The nearest of some points scattered through space, one to a cell of `size`.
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
// The vertices are those of the rest pose.
vec2 findLock(inout Follicle f, PosedVertex a, PosedVertex b, PosedVertex c) {
  f.lock = f.own;
  if (coat.clump + coat.tuft == 0.0) return vec2(0);
  vec3 point = coat.restScale * (mat3(a.position, b.position, c.position) * f.weights);
  uint tuftBits;
  vec3 clump = nearestSite(point, coat.clumpSize, coat.seed, f.lock);
  vec3 tuft = nearestSite(clump, coat.tuftSize, ~coat.seed, tuftBits);
  // Half of a clump's randomness is its tuft's.
  f.lock = ((hash(f.lock) >> 1) & 0x7f7f7f7fu) + ((hash(tuftBits) >> 1) & 0x7f7f7f7fu);
  vec3 toward = coat.clump * (clump - point) + coat.tuft * (tuft - clump);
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
  vec2 toLock = findLock(f, restA, restB, restC);
  vec4 own = random4(f.own);  // length, guard, scruff's direction and size
  vec4 more = random4(hash(f.own));
  vec4 lock = random4(f.lock);  // length, shade, scruff's two components

  float clumpMap = unpackUnorm4x8(root.z).y;
  float together = clumpMap * sqrt(max(coat.clump, coat.tuft));
  bool guard = own.y < coat.guard;
  float local = float(root.z & 255u) / float(kUnitRootLength);
  float lacking = coat.lengthVariation * own.x;
  f.height = guard ? mix(coat.guardLength, 1.0, 0.6 * own.x) : 1.0 - lacking;
  f.height *= 1.0 + 1.3 * together * coat.lengthVariation * (lock.x - 0.5);
  float whole = coat.fullLength * local * f.height * shrink;
  f.link = max(whole, 1e-5) / 3.0;
  f.width = whole == 0.0 ? 0.0 : shrink * coat.width * (guard ? coat.guardWidth : 1.0);
  f.thickness = local * unpackUnorm4x8(root.w).w;

  vec2 comb = unpackSnorm4x8(root.z).zw;
  vec2 scruff = coat.scruff * mix(onCircle(own.z) * (0.7 + 0.6 * own.w), 4.0 * (lock.zw - 0.5),
                                  together * (guard ? 0.6 : 1.0));
  for (int k = 0; k < 3; ++k) {
    vec2 tilt = comb * (coat.lean + 0.5 * float(k) * coat.bend * min(f.height, 1.0)) *
                    (guard ? 0.85 : 1.0) +
                scruff;
    float angle = min(length(tilt), 1.4 + 0.25 * float(k));
    f.groomed[k] = frame * vec3(unit(tilt) * sin(angle), cos(angle));
  }

  f.outward = frame * vec3(-toLock * together / (length(toLock) + 0.15 * coat.clumpSize), 0);
  // A clump is a cone, so a short strand gathers less. Some strands stray.
  toLock *= clumpMap * min(f.height, 1.0) * (guard ? 0.5 : 1.0 - 0.7 * pow(more.x + 1e-6, 6.0));
  toLock *= min(1.0, 0.6 * whole / max(length(toLock), 1e-9));
  vec3 inward = frame * vec3(toLock, 0);
  f.gather = mat3(0.36 * inward, 0.38 * inward, 0.26 * inward);
  if (coat.frizz > 0.0) {
    // A clump wavers as one, but for a few strays.
    float alone = 0.8 * (1.0 - 0.85 * together) + 5.0 * pow(more.y + 1e-6, 5.0 + 25.0 * together);
    vec2 amounts = coat.frizz * whole * vec2(alone, 2.5 * together);
    f.gather[1] +=
        frame * (mat2x3(random3(hash(f.own + 1)) - 0.5, random3(hash(f.lock + 1)) - 0.5) * amounts);
    f.gather[2] +=
        frame *
        (mat2x3(random3(hash(f.own + 2)) - 0.5, random3(hash(f.lock + 2)) - 0.5) * 2.0 * amounts);
  }
  f.curl = whole * coat.curl * (0.7 + 0.6 * more.z);
  f.curlSide = f.curl > 0.0
                   ? frame * vec3(onCircle(5.0 * lock.y + (1.0 - 0.85 * together) * more.w), 0)
                   : frame[0];
  return f;
}
