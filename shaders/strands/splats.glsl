// Draws a strand that is well under a pixel wide as a row of points on its curve, about one to a
// column. Each gives its whole area to the pixel that it falls in. That aliases a little, and takes
// about half the time of segments. The kernel that includes this defines splat(), and kSplatPixels
// between the points.
#include "strands/work.glsl"

void splat(Coverage point);

// Its pixel, from the band's first, and its depth. The point is in the view's space.
vec3 projected(vec3 point) { return vec3(pixelOf(point) - vec2(band.first), point.z); }

// One link of a span, in the view's space.
struct Link {
  mat4x3 cubic;
  mat2x3 helix;
  float curl;   // m
  float first;  // where it starts on the span
};

vec3 pointOnLink(Link link, float u) {
  vec3 point = cubicAt(link.cubic, u);
  vec2 slope;
  if (link.curl > 0.0) point += link.helix * curlAt(link.first + u / 3.0, slope);
  return projected(point);
}

// 0 if none of them would show. `start` and `end` are projected, and `widths` are in pixels there.
float pointsFor(Link link, vec3 start, vec3 end, vec2 widths) {
  const float kBulge = 0.25;      // of the cubic's higher terms: the most that it leaves its chord
  const float kCurlAcross = 0.7;  // of a helix's girth: about what shows of it, along one axis
  const float kMostArea = 0.8;    // of a point, in pixels
  const float kMostPoints = 1024.0;
  float nearest = min(start.z, end.z);
  float scale = pixelsPerMetre(nearest);
  float bulge = kBulge * length(abs(link.cubic[2] + link.cubic[3]) + abs(link.cubic[3]));
  float stray = link.curl + bulge;
  float margin = stray * scale + 1.0;
  if (nearest < view.nearPlane || any(lessThan(max(start.xy, end.xy), vec2(-margin))) ||
      any(greaterThan(min(start.xy, end.xy), vec2(bandSize()) + margin)) ||
      isHidden(start.xy, end.xy, margin, nearest - stray)) {
    return 0.0;
  }
  float middle = link.first + 0.5 / 3.0;
  float girth = 2.0 * kPi / 3.0 * style.curlTurns * middle * (2.0 - middle) * link.curl * scale;
  float columns =
      length(vec2(max(abs(end.x - start.x), abs(end.y - start.y)), kCurlAcross * girth));
  // Sparse points must still follow a link that bends, however short its chord looks.
  if (kSplatPixels > 1.0)
    return clamp(ceil(max(columns, 4.0 * bulge * scale) / kSplatPixels), 1.0, kMostPoints);
  float each = view.range > 0.0 ? 1.0 : max(1.0, 0.5 * (widths.x + widths.y) / kMostArea);
  return clamp(round(columns * each), 1.0, kMostPoints);
}

// The points do not depend on how many shares the link has.
void drawShare(Share share, Span span, Curve curve, bool straight) {
  uint k = share.index >> share.pieceBits;
  Link link = Link(linkCubic(curve, int(k)), curve.helix, span.curl, float(k) / 3.0);
  if (straight)
    link.cubic =
        mat4x3(link.cubic[0], link.cubic[1] + link.cubic[2] + link.cubic[3], vec3(0), vec3(0));
  vec3 start = projected(link.cubic[0]), end = projected(cubicAt(link.cubic, 1.0));
  vec2 ends = link.first + vec2(0, 1.0 / 3.0);
  vec2 widths = vec2(widthAt(span.width, ends.x) * pixelsPerMetre(start.z),
                     widthAt(span.width, ends.y) * pixelsPerMetre(end.z));
  float points = pointsFor(link, start, end, widths);
  uint piece = share.index - (k << share.pieceBits);
  float first = float((piece * uint(points)) >> share.pieceBits);
  float last = float(((piece + 1) * uint(points)) >> share.pieceBits);
  if (first == last) return;

#ifdef COLOURED
  vec3 startColour = litColour(share.slot, ends.x);
  vec3 colourChange = litColour(share.slot, ends.y) - startColour;
#endif
  float stride = 1.0 / points;
  vec3 from = pointOnLink(link, first * stride);
  for (float i = first + 1.0; i <= last; ++i) {
    vec3 to = pointOnLink(link, i * stride);
    vec3 point = 0.5 * (from + to);
    float u = (i - 0.5) * stride;
    float area = distance(from.xy, to.xy) * mix(widths.x, widths.y, u);
    from = to;
    vec3 colour = vec3(0);
#ifdef COLOURED
    colour = startColour + u * colourChange;
    if (style.litParts > 1) colour = litColour(share.slot, link.first + u / 3.0);
#endif
    ivec2 pixel = ivec2(nearestInt(point.x - 0.5), nearestInt(point.y - 0.5));
    splat(Coverage(pixel, point.z, 1.0, area, colour));
  }
}

void main() {
  if (gl_GlobalInvocationID.x >= counters.items) return;
  Share share = firstShareOf(items[gl_GlobalInvocationID.x]);
  uvec4 root = spanStarts[share.slot], shape = spanShapes[share.slot];
  Span span = unpackSpan(root, shape);
  span.root = viewPoint(view, span.root);
  span.links = transpose(mat3(view.right, view.down, view.ahead)) * span.links;
  span.curlSide = viewDirection(view, span.curlSide);
  Curve curve = curveOf(span);
  setDither(root, 0);
  // Where one segment would serve a link, the points lie on that, so nothing moves as a strand
  // changes from segments to points.
  bool straight = segmentsOf(shape) == 3;
  for (uint end = share.index + kSharesAnItem; share.index < end; ++share.index)
    drawShare(share, span, curve, straight);
}
