// Cuts a thread's share of a strand into straight segments in the picture. The kernel that includes
// this defines drawSegment().
#include "strands/work.glsl"

// One end of a segment.
struct End {
  vec2 pixel;  // from the band's first
  float depth;
  float width;   // pixels
  vec2 heading;  // of the curve, not of unit length
  vec3 colour;
  bool joined;  // to another segment
};

// Where a strand has more threads than segments, each takes one column in `stripes` of a segment.
float stripe = 0.0;
float stripes = 1.0;

void drawSegment(End a, End b);

// Wider segments are drawn pixel by pixel, with mitred joints.
bool isWide(End a, End b) {
  const float kWidePixels = 2.5, kWidePixelsIfExact = 1.5;
  return max(a.width, b.width) > (style.exact != 0 ? kWidePixelsIfExact : kWidePixels);
}

End endAt(vec3 point, vec3 tangent, float t, float rootWidth, uint slot) {
#ifdef COLOURED
  vec3 colour = litColour(slot, t);
#else
  vec3 colour = vec3(0);
#endif
  tangent = viewDirection(view, tangent);
  vec2 heading = view.range > 0.0 ? tangent.xy : tangent.xy - point.xy * (tangent.z / point.z);
  return End(pixelOf(point) - vec2(band.first), point.z,
             widthAt(rootWidth, t) * pixelsPerMetre(point.z), heading, colour,
             alongStrand(t) > 0.0 && alongStrand(t) < 0.999);
}

void main() {
  // Neighbouring threads take the same third of different strands: where the roots are hidden, all
  // of them stop early together.
  uint run = gl_GlobalInvocationID.x / kItemRun;
  uint index = run / kSharesAnItem * kItemRun + gl_GlobalInvocationID.x % kItemRun;
  if (index >= counters.items) return;
  Share share = firstShareOf(items[index]);
  share.index += run % kSharesAnItem;
  uint slot = share.slot;
  uvec4 shape = spanShapes[slot];
  uint segments = segmentsOf(shape);
  uint first = (share.index * segments / kSharesAnItem) >> share.pieceBits;
  uint end = ((share.index + 1) * segments / kSharesAnItem) >> share.pieceBits;
  uint threads = kSharesAnItem << share.pieceBits;
  if (threads > segments) {
    uint firstShare = (first * threads + segments - 1) / segments;
    stripe = float(share.index - firstShare);
    stripes = float(((first + 1) * threads + segments - 1) / segments - firstShare);
    end = first + 1;
  }
  uvec4 root = spanStarts[slot];

  for (uint i = first; i < end; ++i) {
    Span span = unpackSpan(root, shape);
    Curve curve = curveOf(span);
    vec2 t = vec2(i, i + 1) / float(segments);
    vec3 tangentA, tangentB;
    vec3 a = viewPoint(view, curvePoint(curve, t.x, tangentA));
    vec3 b = viewPoint(view, curvePoint(curve, t.y, tangentB));
    if (min(a.z, b.z) < view.nearPlane) {
      if (max(a.z, b.z) <= view.nearPlane) continue;
      float cut = (view.nearPlane - a.z) / (b.z - a.z);
      if (a.z < b.z) {
        a = vec3(mix(a.xy, b.xy, cut), view.nearPlane);
        t.x = mix(t.x, t.y, cut);
      } else {
        b = vec3(mix(a.xy, b.xy, cut), view.nearPlane);
        t.y = mix(t.x, t.y, cut);
      }
    }
    End from = endAt(a, tangentA, t.x, span.width, slot);
    End to = endAt(b, tangentB, t.y, span.width, slot);
    float margin = max(from.width, to.width) + 1.0;
    if (any(lessThan(max(from.pixel, to.pixel), vec2(-margin))) ||
        any(greaterThan(min(from.pixel, to.pixel), vec2(bandSize()) + margin))) {
      continue;
    }
    setDither(root, i);
    drawSegment(from, to);
  }
}
