// Cuts a posed strand into spans, from its root on: beginSpans(), and then nextSpan() for each.
// Each link is hair.piecesALink pieces, and the last few are halved so that every span has three.
#include "fur/hair/follow.glsl"
#include "fur/pigment.glsl"
#include "strands/span.glsl"

// On the spline through the simulated points, `along` links from the root.
vec3 splinePoint(float along, out vec3 tangent) {
  int k = min(int(along), int(hair.links) - 1);
  vec3 link = strandPoints[k + 1] - strandPoints[k];
  vec3 before = k > 0 ? strandPoints[k] - strandPoints[k - 1] : link;
  vec3 after = k + 1 < hair.links ? strandPoints[k + 2] - strandPoints[k + 1] : link;
  Curve curve =
      curveOf(Span(strandPoints[k] - before, mat3(before, link, after), 0.0, 0.0, vec3(0)));
  return curvePoint(curve, (1.0 + along - float(k)) / 3.0, tangent);
}

// In links from the root.
float alongDrawn(uint point) {
  uint pieces = hair.links * hair.piecesALink;
  uint whole = 2 * pieces - 3 * (style.joints + 1);  // those that are not halved
  return (float(min(point, whole)) + 0.5 * float(point - min(point, whole))) /
         float(hair.piecesALink);
}

// Of the last point made.
uint drawnPoints;
vec3 drawnEnd;
vec3 wantedEnd;  // which it may have had to miss, to keep its length
vec3 curlSide;   // carried along the strand without twist

void beginSpans(Hair h) {
  drawnPoints = 0;
  drawnEnd = wantedEnd = h.root;
  curlSide = h.f.curlSide;
}

// From the middle of a curl to the strand, across it, `t` of the way along.
vec2 curlAcross(Hair h, float t) {
  const float kOpensBy = 0.25;  // of the strand: the root stays on the skin
  float open = min(t / kOpensBy, 1.0);
  return h.f.curl * open * (2.0 - open) * onCircle(style.curlTurns * t);
}

// The same on stage. It is kept clear as a link would be.
vec3 curlOffset(Hair h, vec3 middle, vec3 tangent, float t) {
  curlSide = unit(reject(curlSide, tangent) + 1e-6 * perpendicular(tangent));
  float radius = length(curlAcross(h, t));
  vec3 side = mat2x3(curlSide, cross(tangent, curlSide)) * unit(curlAcross(h, t));
  Clearance c = clearanceOf(h, h.root + towardLastStep);
  return radius * turnedClear(c, middle + towardLastStep, 3.0 * h.f.link * t, radius, side);
}

// A curl is longer on the outside of a bend. This is the link toward `point` with the length that
// it has on a straight strand, from `from` to `to` links along.
vec3 curledLink(Hair h, vec3 point, float from, float to) {
  float links = float(hair.links);
  float size =
      length(vec3((to - from) * distance(strandPoints[int(from)], strandPoints[int(from) + 1]),
                  curlAcross(h, to / links) - curlAcross(h, from / links)));
  vec3 d = unit(point - wantedEnd);
  d = unit(d + reject(wantedEnd - drawnEnd, d) / max(size, distance(wantedEnd, drawnEnd)));
  wantedEnd = point;
  d = turnedClear(clearanceOf(h, h.root + towardLastStep), drawnEnd + towardLastStep,
                  3.0 * h.f.link * from / links, size, d);
  return size * d;
}

vec3 nextLink(Hair h) {
  float from = alongDrawn(drawnPoints);
  float along = alongDrawn(++drawnPoints);
  vec3 point = strandPoints[int(along)];
  if (fract(along) > 0.0 || h.f.curl > 0.0) {
    vec3 tangent;
    point = splinePoint(along, tangent);
    if (h.f.curl > 0.0) {
      point += curlOffset(h, point, unit(tangent), along / float(hair.links));
      point = drawnEnd + curledLink(h, point, from, along);
    }
    if (collides() && coat.hasGround != 0 && h.root.y >= 0.0) point.y = max(point.y, 0.0);
  }
  vec3 link = point - drawnEnd;
  drawnEnd = point;
  return link;
}

// Also sets spanIndex and spanWidths.
Span nextSpan(Hair h) {
  spanIndex = drawnPoints / 3;
  vec2 widths = vec2(hairWidth(h, alongDrawn(drawnPoints), style.tip),
                     hairWidth(h, alongDrawn(drawnPoints + 3), style.tip));
  Span span = Span(drawnEnd, mat3(0), max(widths.x, widths.y), 0.0, vec3(0));
  spanWidths = widths / max(span.width, 1e-30);
  // A loop that drivers cannot unroll, since a link is a lot of code.
  for (uint last = drawnPoints + 3; drawnPoints < last;)
    span.links = mat3(span.links[1], span.links[2], nextLink(h));
  return span;
}

// A curve's own colour at its root is in the root, as the skin's would be.
Pigment hairPigment(Hair h, uint slot) {
  Pigment pigment = pigmentOf(h.f, slot);
  if (hair.ownColours == 0) return pigment;
  vec3 tip = vec3(0);
  for (int i = 0; i < 3; ++i)
    tip += h.shares[i] * linearFromSrgb(unpackUnorm4x8(curveData[h.curves[i]].x).rgb);
  float dye = coat.styled != 0 ? paintedColour(slot).a : 0.0;
  vec3 root = linearFromSrgb(unpackUnorm4x8(roots[slot].w).rgb);
  vec3 shifted = sqrt(pigment.ends[1]) + (1.0 - dye) * h.uncut * (sqrt(tip) - sqrt(root));
  pigment.ends[1] = pow(clamp(shifted, 1e-4, 1.0), vec3(2));
  return pigment;
}
