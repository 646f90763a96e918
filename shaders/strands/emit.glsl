// For a kernel that fills a batch, one thread a slot, in groups of kLineGroup:
//   pose the strand; widen it by lodWidening(); if spanShows(), light its four points;
//   then emitSpan(), which every thread of the group must reach.
#define BATCH_ACCESS
#include "render/sky.glsl"
#include "strands/batch.glsl"

layout(local_size_x = kLineGroup) in;
// The farthest opaque depth in tiles of kFrontTile pixels, and in tiles twice as wide a level up.
layout(binding = kPyramidUnit) uniform sampler2D depthPyramid;

// Level of detail: strands are dropped from the last rank down, and the rest widen to keep the
// coverage. Each narrows to nothing first, so none pops. `rank` is in [0, 1).
float lodWidening(float rank) {
  float cut = style.lodCut;
  if (cut == 0.0) return 1.0;
  float full = min((1.0 - kLodFade) * cut, 1.0);
  // The integral of the fade over all ranks.
  float kept = full + (square(cut - full) - square(max(cut - 1.0, 0.0))) / (2.0 * kLodFade * cut);
  return saturate((cut - rank) / (kLodFade * cut)) / kept;
}

bool linkShows(vec3 a, vec3 b, float margin) {
  float nearest = min(a.z, b.z) - margin;
  if (max(a.z, b.z) + margin < view.nearPlane) return false;
  if (view.range == 0.0 && nearest < view.nearPlane) {
    // It crosses the near plane and cannot be projected, so test it against the frustum's sides.
    vec4 slopes = (vec4(view.size - view.centre, view.centre) + 1.0) / view.focal;
    vec4 outside = min(vec4(a.xy, -a.xy) - slopes * a.z, vec4(b.xy, -b.xy) - slopes * b.z);
    return !any(greaterThan(outside, margin * (1.0 + slopes)));
  }
  vec2 pa = pixelOf(a);
  vec2 pb = pixelOf(b);
  // A ball looks longer away from the middle of a perspective view.
  vec2 slope =
      view.range > 0.0 ? vec2(0) : max(abs(pa - view.centre), abs(pb - view.centre)) / view.focal;
  vec2 spread = margin * pixelsPerMetre(nearest) * (1.0 + slope) + 1.0;
  vec2 low = max(min(pa, pb) - spread, vec2(0));
  vec2 high = min(max(pa, pb) + spread, view.size - 0.5);
  if (any(greaterThan(low, high))) return false;

  ivec2 extent = ivec2(high - low) / kFrontTile;
  int level = findMSB(max(extent.x, extent.y)) + 1;
  if (style.occlude == 0 || level >= kPyramidLevels) return true;
  ivec4 tiles = (ivec4(low, high) / kFrontTile) >> level;
  float farthest = max(
      max(texelFetch(depthPyramid, tiles.xy, level).r, texelFetch(depthPyramid, tiles.zy, level).r),
      max(texelFetch(depthPyramid, tiles.xw, level).r,
          texelFetch(depthPyramid, tiles.zw, level).r));
  return nearest < farthest;
}

// The most that the spline strays from its links.
float bulgeOf(Span s) {
  const float kBulge = 0.13;  // of the change between two links: an eighth, rounded up
  return kBulge * max(distance(s.links[0], s.links[1]), distance(s.links[1], s.links[2]));
}

// False only if drawing the strand would change no pixel.
bool spanShows(Span s) {
  if (!(s.width > 0.0)) return false;
  if (style.cull == 0) return true;
  // Chords cut across the links' joints unless there is a multiple of three.
  const float kBulges = 1.2, kBulgesAcrossJoints = 8.0;
  float bulges = style.segments % 3 != 0 ? kBulgesAcrossJoints : kBulges;
  float margin = bulges * bulgeOf(s) + s.curl + 0.5 * s.width;
  vec3 a = viewPoint(view, s.root);
  vec3 b = a + viewDirection(view, s.links[0]);
  vec3 c = b + viewDirection(view, s.links[1]);
  vec3 d = c + viewDirection(view, s.links[2]);
  return linkShows(c, d, margin) || linkShows(b, c, margin) || linkShows(a, b, margin);
}

// The most pixels a metre anywhere on a span, roughly. `link` is its longest.
float scaleOfSpan(Span s, vec3 chord, float link) {
  const float kLeastDepth = 0.05;  // links: bounds the work for a strand that touches the eye
  float nearest = viewPoint(view, s.root).z + min(dot(chord, view.ahead), 0.0);
  if (view.range == 0.0 && nearest < 3.0 * link) {
    // A part that is nearer than the frustum's corner at that distance is out of the picture.
    vec3 fromEye = s.root - view.eye;
    float away =
        length(fromEye + chord * saturate(-dot(fromEye, chord) / (dot(chord, chord) + 1e-20)));
    nearest = max(nearest, away * normalize(vec3(0.5 * view.size, view.focal)).z);
  }
  return pixelsPerMetre(max(nearest, max(view.nearPlane, kLeastDepth * link)));
}

// Enough that the chords stay within a fraction of a pixel of the curve.
uint segmentsFor(Span s, float link, float scale) {
  const float kLongestChord = 20.0;  // pixels
  // The error allowed, in pixels. It is smaller for a wide strand, whose edges show.
  const float kThinError = 0.6, kWideError = 0.05;
  const float kThinPixels = 0.8, kWidePixels = 2.0;
  float error = mix(kThinError, kWideError, smoothstep(kThinPixels, kWidePixels, s.width * scale));
  // A curve strays from its chord by an eighth of its bend. Only the bend across the view shows.
  vec3 sight = view.range > 0.0 ? view.ahead : unit(s.root - view.eye);
  float bend = max(length(reject(s.links[1] - s.links[0], sight)),
                   length(reject(s.links[2] - s.links[1], sight)));
  float bent = sqrt(0.125 * bend * scale / error);
  const float kSagitta = 5.0;  // an arc strays by radius * angle² / 8; 5 leaves a margin
  float curled = 2.0 * kPi / 3.0 * style.curlTurns * sqrt(s.curl * scale / (kSagitta * error));
  float each = clamp(max(max(bent, curled), link * scale / kLongestChord), float(style.litParts),
                     float(kMostSegments / 3));
  return style.segments != 0 ? style.segments : 3u * uint(ceil(each));
}

// A power of two, enough that no thread has much to draw. This changes the time, and no pixel.
uint piecesFor(Span s, float link, float scale, uint segments) {
  const float kWorkAThread = 32.0;   // pixels
  const float kStripedPixels = 8.0;  // wider strands may have several threads to a segment
  // An estimate of the pixels in one link: its length with its curl, times the rows in a column.
  float work = (link + 1.5 * style.curlTurns * s.curl) * scale * (1.5 + 0.7 * s.width * scale);
  // Very large strands give each thread more, or the work list would run out of room.
  float wanted = 2.0 * work / max(kWorkAThread, 2.0 * sqrt(work));
  float most = s.width * scale > kStripedPixels ? float(kMostPieces) : float(segments + 2) / 3.0;
  return 1u << findMSB(uint(clamp(wanted, 1.0, most)));
}

// About how many columns of pixels each of a span's threads will walk.
float effortOf(Span s, vec3 chord, float scale, uint segments, uint pieces) {
  const float kColumnsASegment = 3.0;  // setting one up costs as much
  vec3 middle = viewPoint(view, s.root + 0.5 * chord);
  vec3 along = viewDirection(view, chord / 3.0);
  vec2 columns = abs(
      view.range > 0.0 ? along.xy : along.xy - middle.xy * along.z / max(middle.z, view.nearPlane));
  float rows = 0.5 * s.width * scale;
  return (max(columns.x, columns.y) * scale * (rows > 1.0 ? 2.0 + rows : 1.0) +
          kColumnsASegment * float(segments) / 3.0) / float(pieces);
}

void divideSpan(Span s, out uint segments, out uint pieces, out float effort) {
  vec3 chord = s.links[0] + s.links[1] + s.links[2];
  float link = max(length(s.links[0]), max(length(s.links[1]), length(s.links[2])));
  float scale = scaleOfSpan(s, chord, link);
  segments = segmentsFor(s, link, scale);
  pieces = piecesFor(s, link, scale, segments);
  effort = effortOf(s, chord, scale, segments, pieces);
}

// Threads that run together take as long as the slowest, so a group lists its strands in order of
// effort. Each bucket counts strands in its low byte, and items above that.
const uint kBuckets = 16;
shared uint buckets[kBuckets];
shared uint groupFirstItem;
shared bool groupHasRoom;

// Appends a strand's pieces to the work list. If that is full, each strand gets one piece, which
// draws the same pixels more slowly.
void listSpan(uint slot, uint pieces, float effort) {
  const float kBucketsAnOctave = 4.0;
  const float kLeastEffort = 3.5;  // columns: about the setting up of one segment
  float rank = kBucketsAnOctave * log2(max(effort, 1.0) / kLeastEffort);
  uint bucket = kBuckets - 1 - uint(clamp(rank, 0.0, float(kBuckets - 1)));
  if (gl_LocalInvocationIndex < kBuckets) buckets[gl_LocalInvocationIndex] = 0;
  barrier();
  uint before = pieces > 0 ? atomicAdd(buckets[bucket], (pieces << 8) | 1u) : 0;
  barrier();
  if (gl_LocalInvocationIndex == 0) {
    uint total = 0;
    for (uint i = 0; i < kBuckets; ++i) {
      uint count = buckets[i];
      buckets[i] = total;
      total += count;
    }
    uint strands = total & 255u;
    uint spare = (total >> 8) - strands;
    groupHasRoom =
        spare == 0 || atomicAdd(counters.spareItemsTaken, spare) + spare <= style.spareItems;
    uint count = groupHasRoom ? strands + spare : strands;
    if (count > 0) {
      groupFirstItem = atomicAdd(counters.items, count);
      atomicMax(counters.groupsX,
                ((groupFirstItem + count + kItemRun) * threadsAnItem() + kLineGroup) / kLineGroup);
      atomicAdd(counters.drawn, strands);
      if (groupFirstItem == 0) counters.groupsY = counters.groupsZ = 1;
    }
  }
  barrier();
  before += buckets[bucket];
  uint first = groupFirstItem + (groupHasRoom ? before >> 8 : before & 255u);
  if (!groupHasRoom) pieces = min(pieces, 1u);
  for (uint k = 0; k < pieces; ++k) items[first + k] = slot | ((pieces + k) << kBatchBits);
}

// All of a strand but its colours.
void emitShape(uint slot, bool shows, Span s) {
  uint pieces = 0;
  float effort = 0.0;
  if (shows) {
    uint segments;
    divideSpan(s, segments, pieces, effort);
    uvec4 root, shape;
    packSpan(s, segments, root, shape);
    spanStarts[slot] = root;
    spanShapes[slot] = shape;
  } else if (style.rasterised == 0 && slot < style.slots) {
    spanStarts[slot] = uvec4(0);
  }
  listSpan(slot, pieces, effort);
}

// For spans that a later kernel lights: what it will need, in the place of each part's colours.
void storeForLighting(uint slot, uvec4 words) {
  for (uint part = 0; part < style.litParts; ++part) spanColours[firstColours(slot) + part] = words;
}

// `colours` is the radiance toward the eye at four points of the span.
uvec4 packLit(mat4x3 colours, Span s) {
  // Ribbons get their haze in resolve.comp, with all else that the hardware draws.
  Haze haze = style.rasterised != 0 ? hazeAt(s.root) : Haze(vec3(0), 1.0);
  uvec4 words;
  for (int i = 0; i < 4; ++i) {
    // The limit keeps the rasteriser's colour sums from overflowing.
    words[i] =
        packShared(clamp(throughHaze(colours[i], haze), 0.0, light.brightest) / light.strandUnit);
  }
  return words;
}

// The style must have one lit part.
void emitSpan(uint slot, bool shows, Span s, mat4x3 colours) {
  if (shows) spanColours[slot] = packLit(colours, s);
  emitShape(slot, shows, s);
}
