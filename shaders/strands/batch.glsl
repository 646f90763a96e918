// How a batch stores its spans: 32 bytes each, and 16 for each part that is lit.
#include "strands/span.glsl"

#ifndef BATCH_ACCESS
#define BATCH_ACCESS readonly
#endif
// The root; the width, and the curl's side or spanWidths.
layout(std430, binding = kSpanStartBuffer) BATCH_ACCESS restrict buffer SpanStarts {
  uvec4 spanStarts[];
};
// The links; their scale, the curl's radius or spanIndex, and the number of segments.
layout(std430, binding = kSpanShapeBuffer) BATCH_ACCESS restrict buffer SpanShapes {
  uvec4 spanShapes[];
};
// The lit colours of four evenly spaced points, for each of the style.litParts of a span.
layout(std430, binding = kSpanColourBuffer) BATCH_ACCESS restrict buffer SpanColours {
  uvec4 spanColours[];
};
// The rasteriser's work. Above the slot, piece k of n (a power of two) is written n + k.
layout(std430, binding = kSpanItemBuffer) BATCH_ACCESS restrict buffer SpanItems {
  uint items[];
};
layout(std430, binding = kSpanCounterBuffer) BATCH_ACCESS restrict buffer Counters {
  SpanCounters counters;
};

// Half floats hold lengths in these units, which keeps a fine hair clear of their denormals.
const float kHalfUnit = 1.0 / 512.0;  // m
const float kMostCurl = 4.0;          // times the links' scale

void packSpan(Span s, uint segments, out uvec4 root, out uvec4 shape) {
  vec3 extent = max(max(abs(s.links[0]), abs(s.links[1])), abs(s.links[2]));
  float largest = max(max(extent.x, extent.y), max(extent.z, 1e-6));
  const float kRoundUp = 1.002;  // covers fp16 rounding, so that no link exceeds the scale
  uint scaleBits = packHalf2x16(vec2(kRoundUp * largest / kHalfUnit, 0));
  float perScale = 1.0 / (unpackHalf2x16(scaleBits).x * kHalfUnit);
  uint curl = uint(255.0 * sqrt(saturate(s.curl * perScale / kMostCurl)) + 0.5);
  uint side = packSnorm4x8(vec4(0, 0, octFromDirection(s.curlSide)));
  if (spanJoints() != 0) {
    curl = spanIndex;
    side = packUnorm4x8(vec4(0, 0, spanWidths));
  }
  root = uvec4(floatBitsToUint(s.root), packHalf2x16(vec2(s.width / kHalfUnit, 0)) | side);
  shape = uvec4(packSnorm3(s.links[0] * perScale), packSnorm3(s.links[1] * perScale),
                packSnorm3(s.links[2] * perScale), scaleBits | (curl << 16) | (segments << 24));
}

Span unpackSpan(uvec4 root, uvec4 shape) {
  float scale = unpackHalf2x16(shape.w).x * kHalfUnit;
  Span s;
  s.root = uintBitsToFloat(root.xyz);
  s.links = scale * mat3(unpackSnorm3(shape.x), unpackSnorm3(shape.y), unpackSnorm3(shape.z));
  s.width = unpackHalf2x16(root.w).x * kHalfUnit;
  s.curl = square(unpackUnorm4x8(shape.w).z) * kMostCurl * scale;
  if (spanJoints() != 0) {
    s.curl = 0.0;
    spanIndex = (shape.w >> 16) & 255u;
    spanWidths = unpackUnorm4x8(root.w).zw;
  }
  s.curlSide = s.curl > 0.0 ? directionFromOct(unpackSnorm4x8(root.w).zw) : vec3(0);
  return s;
}

uint firstColours(uint slot) { return slot * style.litParts; }

vec3 litColour(uint slot, float t) {
  float along = t * float(style.litParts);
  uint part = min(uint(along), style.litParts - 1);
  return light.strandUnit * colourAt(spanColours[firstColours(slot) + part], along - float(part));
}

uint threadsAnItem() { return style.splats != 0 ? 1 : kSharesAnItem; }

uint segmentsOf(uvec4 shape) { return shape.w >> 24; }
