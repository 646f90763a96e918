// Strands on the ground, which is at y = 0.
#include "fur/follicle.glsl"

// The share of `margin` metres that a strand has room to keep from the ground. Under a sole it is
// pressed flat, halfway between the two.
float headroom(Follicle f, float margin) {
  const float kSoleSharpness = 1.6;  // skin is wholly a sole once its normal's y is below -1 / this
  return saturate(0.5 * max(f.root.y, 0.0) / margin + saturate(1.0 + kSoleSharpness * f.face.y));
}

// The solver keeps the points above the ground at each step. This keeps the whole curve there, and
// between steps too: a spline dips below its points by at most an eighth of a link's fall.
void keepAboveGround(Follicle f, inout mat3 links, inout float curl) {
  const float kOutOfReach = 9.0;  // links: three times the strand's length
  const float kClearance = 0.05;  // links
  const float kSplineDip = 0.14;  // that eighth, with some to spare
  if (coat.hasGround == 0 || coat.collide == 0) return;
  if (f.root.y < 0.0 || f.root.y > kOutOfReach * f.link) return;
  vec3 rises = vec3(links[0].y, links[1].y, links[2].y);
  float steepest = max(abs(rises.x), max(abs(rises.y), abs(rises.z)));
  float margin = curl + kClearance * f.link + kSplineDip * steepest;
  float squash = headroom(f, margin);
  vec3 heights = f.root.y + squash * vec3(rises.x, rises.x + rises.y, rises.x + rises.y + rises.z);
  heights = max(heights, squash * margin);
  links[0].y = heights.x - f.root.y;
  links[1].y = heights.y - heights.x;
  links[2].y = heights.z - heights.y;
  curl *= squash;
}
