// Keeps a link out of the body and above the ground, by turning it: its length never changes.
#include "body/collider.glsl"
#include "fur/follicle.glsl"

// The nearest direction to `d` whose component along the unit vector `up` is at least `least`.
vec3 raiseTo(vec3 d, vec3 up, float least) {
  if (dot(d, up) >= least) return d;
  least = min(least, 0.98);
  return up * least + unit(reject(d, up) + 1e-5 * perpendicular(up)) * sqrt(1.0 - least * least);
}

// What the collider reads at the root, where it should read 0.
float colliderError(Follicle f) {
  return clamp(colliderAt(f.root).w, -0.6 * grid.voxel, 0.6 * grid.voxel);
}

// Turns link k out of the body at the share `t` of its length. Returns by how much, in radians.
float probe(Follicle f, float error, int k, float t, vec3 start, float loft, inout vec3 d) {
  vec3 point = start + t * (f.link * d + f.gather[k]);
  float along = float(k) + t;  // links from the root
  vec4 field = colliderAt(f.root + point);
  float clearance = min(along * loft + f.curl * min(0.55 * along, 1.0), 1.2 * grid.voxel);
  float gap = field.w - error * saturate(1.0 - 0.4 * along * f.link / grid.voxel);
  if (gap >= clearance) return 0.0;
  vec3 aside = reject(field.xyz, d);
  float turn = min((clearance - gap) / (t * f.link * max(dot(aside, aside), 0.25)), 1.2);
  d = normalize(d + turn * aside);
  return turn;
}

// Link k starts at `start`, from the root, as it is drawn.
vec3 collideLink(Follicle f, float error, int k, vec3 start, vec3 d) {
  // Strands keep different distances, so that a coat lying flat still has depth.
  float loft = f.link * (0.08 + 0.22 * random1(f.own << 11));
  // From the start outward, so that a long link stays on the side that it starts on.
  float stride = max(1.6 * grid.voxel / f.link, 0.17);
  for (float t = stride; t < 1.0; t += stride) probe(f, error, k, t, start, loft, d);
  if (probe(f, error, k, 1.0, start, loft, d) > 0.15) probe(f, error, k, 1.0, start, loft, d);

  // Finer than a voxel, the skin is its own triangle's plane, curving away no faster than this.
  float away = float(k + 1) * f.link;
  float sag = k == 0 ? 0.0 : away * away / (4.0 * grid.voxel);
  float height = float(k + 1) * loft + f.curl * (k == 0 ? 0.55 : 1.0) - sag;
  d = raiseTo(d, f.face, (height - dot(start + f.gather[k], f.face)) / f.link);
  if (coat.hasGround != 0) {
    float above = f.root.y + start.y + f.gather[k].y;
    d = raiseTo(d, vec3(0, 1, 0), (loft + f.curl - above) / f.link);
  }
  return d;
}
