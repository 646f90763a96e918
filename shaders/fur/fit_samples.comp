// For tools/fit-light: what the networks and their terms are given, at points that a path tracer
// has met. The tool's model.py reads the rows in this order. Of each light, they hold the green.
#include "body/skin_light.glsl"
#include "fur/fit.h"
#include "fur/lighting.glsl"
#include "strands/batch.glsl"

layout(local_size_x = kLineGroup) in;
layout(std140, binding = kFitBlock) uniform FitBlock { FitPass fit; };
layout(std430, binding = kFitInputBuffer) readonly buffer Samples { FitSample samples[]; };
layout(std430, binding = kFitOutputBuffer) writeonly buffer Rows { vec4 rows[]; };

uint nextRow;
void put(vec4 values) { rows[nextRow++] = values; }

void describeSkin(FitSample at) {
  vec3 toEye = unit(view.eye - at.position);
  SkinPoint p = skinPointAt(at.position, at.normal, at.normal, at.coatDepth, false);
  mat2x4 x = skinInputs(p, toEye);
  put(vec4(fit.colour * radianceOnSkin(p, toEye, vec3(fit.colour), 1.0).g));
  put(x[0]);
  put(x[1]);
  put(vec4(p.sun.x * p.sun.y * saturate(x[0].y), ambientLight(p.normal).g * p.open.g,
           p.facing.g / kPi, furredShare(p)));
}

// A span's colour is interpolated between its lit points, so the sample goes to one of the two
// nearest, by their shares.
void describeFibre(FitSample at) {
  Span span = unpackSpan(spanStarts[at.slot], spanShapes[at.slot]);
  ShadingInputs n = unpackShadingInputs(spanColours[firstColours(uint(at.slot))]);
  float along = at.t * float(style.litParts);
  uint index = min(uint(along), style.litParts - 1);
  int point = min(int(3.0 * (along - float(index)) + at.random), 3);
  FibrePart part = partOfSpan(n, span, float(index) + kPartMiddle);
  FibrePoint p = pointOfSpan(n, span, float(index) + float(point) / 3.0);
  n.pigment = Pigment(mat2x3(vec3(fit.colour), vec3(fit.colour)), false);
  put(vec4(lightPart(n, span, index)[point].g, coat.absorption, coat.variance, p.sunDepth));
  for (int i = 0; i < 4; ++i) put(coatInputs(n, part)[i]);
  for (int i = 0; i < 2; ++i) put(keyInputs(n, part)[i]);
  for (int i = 0; i < 2; ++i) put(fillInputs(n, part)[i]);
  for (int slab = 0; slab < kFillSlabs; ++slab) put(volumeSlab(part.place, slab));
  put(keyLobes(part, p));
  put(vec4(n.normal, part.key.y));
  put(vec4(n.outward, part.around.g));
  put(vec4(part.toEye, 0));
  put(vec4(part.tangent, dot(p.tangent, part.toEye)));
  put(vec4(p.sun, p.t - part.t, 0, 0));
}

void main() {
  if (threadIndex() >= fit.samples) return;
  nextRow = threadIndex() * kFitRow;
  FitSample at = samples[threadIndex()];
  if (at.slot < 0) describeSkin(at);
  if (at.slot >= 0) describeFibre(at);
}
