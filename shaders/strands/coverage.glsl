// How much of each pixel a segment covers. The kernel that includes this defines cover().
#include "strands/segments.glsl"

// Two at once, so that their reads from memory overlap.
void cover(Coverage first, Coverage second);

// Of a bar `height` thick that rises by `rise` across a column: the area below `u` from its foot.
float areaBelow(float u, float height, float rise) {
  return (u * u - square(max(u - height, 0.0)) - square(max(u - rise, 0.0))) * (0.5 / rise);
}

// Column by column along the longer axis. Within a column the strand is a slanted bar, whose area
// below any height is piecewise quadratic, so each pixel gets its exact share.
void coverThin(End a, End b) {
  vec2 delta = b.pixel - a.pixel;
  bool steep = abs(delta.y) > abs(delta.x);
  vec2 start = steep ? a.pixel.yx : a.pixel;
  vec2 size = vec2(steep ? bandSize().yx : bandSize());
  if (steep) delta = delta.yx;
  if (abs(delta.x) < 1e-5) return;
  float perRun = 1.0 / delta.x;
  float slope = abs(delta.y * perRun);
  vec2 heights = vec2(a.width, b.width) * sqrt(1.0 + slope * slope);
  // Two approximations keep the total coverage but save fragments. `style.exact` turns them off for
  // strands wide enough to show them.
  const float kThinPixels = 0.8;
  bool approximate = style.exact == 0 || a.width < kThinPixels;
  // First: a column that two segments share goes whole to one of them.
  const float kLeastRun = 3.0;  // columns: rounding would distort a shorter segment
  vec2 ends = vec2(start.x, start.x + delta.x);
  if (approximate && abs(delta.x) > kLeastRun)
    ends = mix(ends, round(ends), bvec2(a.joined, b.joined));
  float left = max(min(ends.x, ends.y), 0.0);
  float right = min(max(ends.x, ends.y), size.x);

  int column = int(left);
  for (float x = float(column); x < right; ++x, ++column) {
    float from = max(x, left);
    float along = min(x + 1.0, right) - from;
    float t = (from + 0.5 * along - start.x) * perRun;
    float height = mix(heights.x, heights.y, t);
    const float kLeastRise = 0.02;  // areaBelow() divides by it
    float rise = max(slope * along, kLeastRise);
    float bottom = start.y + t * delta.y - 0.5 * (height + rise);
    // Second: a pixel that the bar only grazes gives its sliver to the next. That saves a fifth.
    const float kSliverOfRise = 0.3, kSliverOfHeight = 0.12;
    float sliver = approximate ? kSliverOfRise * rise + kSliverOfHeight * min(height, 0.5) : 0.0;
    float top = bottom + height + rise - sliver;
    float depth = mix(a.depth, b.depth, t);
    vec3 colour = mix(a.colour, b.colour, t);
    float y = floor(bottom + sliver);
    float below = y < 0.0 ? areaBelow(min(-bottom, height + rise), height, rise) : 0.0;
    for (y = max(y, 0.0); y < min(top, size.y); y += 2.0) {
      bool two = y + 1.0 < min(top, size.y);
      float middle = y + 1.0 >= top ? height : areaBelow(y + 1.0 - bottom, height, rise);
      float above = y + 2.0 >= top ? height : areaBelow(y + 2.0 - bottom, height, rise);
      ivec2 first = ivec2(column, nearestInt(y));
      ivec2 second = first + ivec2(0, two ? 1 : 0);
      cover(Coverage(steep ? first.yx : first, depth, along, middle - below, colour),
            Coverage(steep ? second.yx : second, depth, along, two ? above - middle : 0.0, colour));
      below = above;
    }
  }
}

// Narrows the rows of column x to those where dot(normal, pixel - point) >= 0.
void keepSide(inout vec2 rows, float x, vec2 point, vec2 normal) {
  float steepness = abs(normal.y) < 1e-5 ? (normal.x < 0.0 ? -1e-5 : 1e-5) : normal.y;
  float y = point.y - (x - point.x) * (normal.x / steepness);
  rows = steepness > 0.0 ? vec2(max(rows.x, y), rows.y) : vec2(rows.x, min(rows.y, y));
}

// Where the curve turns sharply in the picture, the joint is cut square.
vec2 jointNormal(vec2 heading, vec2 direction) {
  const float kMitreLimit = 0.5;  // a cosine: 60 degrees
  return dot(unit(heading), direction) > kMitreLimit ? unit(heading) : direction;
}

Coverage wideCoverage(End a, End b, vec2 direction, float extent, vec2 centre) {
  vec2 side = vec2(-direction.y, direction.x);
  float t = saturate(dot(centre - a.pixel, direction) / extent);
  float aside = dot(centre - a.pixel, side);
  float radius = 0.5 * mix(a.width, b.width, t);
  vec2 covered = clamp(aside + vec2(-0.5, 0.5), -radius, radius);
  float across = covered.y - covered.x;
  float shade = roundness(0.5 * (covered.x + covered.y) / max(radius, 1e-6), side, 2.0 * radius);
  return Coverage(ivec2(centre), mix(a.depth, b.depth, t), 1.0, across,
                  shade * mix(a.colour, b.colour, t));
}

// A segment owns the pixels between the lines across its two ends, which its neighbours share.
// Those within `beyond` pixels of its edge are covered; a negative one leaves out the edge.
void coverWide(End a, End b, float beyond) {
  float extent = distance(a.pixel, b.pixel);
  if (extent < 1e-3) return;
  vec2 direction = (b.pixel - a.pixel) / extent;
  vec2 side = vec2(-direction.y, direction.x);
  vec2 startNormal = jointNormal(a.heading, direction);
  vec2 endNormal = jointNormal(b.heading, direction);
  float reach = 0.5 * max(a.width, b.width) + beyond;
  float spread = reach * max(abs(startNormal.y) / dot(startNormal, direction),
                             abs(endNormal.y) / dot(endNormal, direction));
  float left = max(min(a.pixel.x, b.pixel.x) - spread, 0.0);
  float right = min(max(a.pixel.x, b.pixel.x) + spread, float(bandSize().x));

  for (float x = ceil(left - 0.5) + 0.5 + stripe; x < right; x += stripes) {
    vec2 rows = vec2(0, bandSize().y);
    keepSide(rows, x, a.pixel, startNormal);
    keepSide(rows, x, b.pixel, -endNormal);
    keepSide(rows, x, a.pixel - reach * side, side);
    keepSide(rows, x, a.pixel + reach * side, -side);
    for (float y = ceil(min(rows.x, rows.y) - 0.5) + 0.5; y < rows.y; y += 2.0) {
      bool two = y + 1.0 < rows.y;
      Coverage second = wideCoverage(a, b, direction, extent, vec2(x, two ? y + 1.0 : y));
      if (!two) second.across = 0.0;
      cover(wideCoverage(a, b, direction, extent, vec2(x, y)), second);
    }
  }
}
