// Where a kernel writes out strands in order of id, one a thread: style.segments + 1 points each,
// or with no segments the simulated points.
#include "fur/pigment.glsl"

layout(local_size_x = kLineGroup) in;
layout(std430, binding = kSampleBuffer) writeonly buffer Samples { vec4 samples[]; };
layout(std430, binding = kSampleColourBuffer) writeonly buffer SampleColours {
  float sampleColours[];
};

void writeColours(Pigment pigment) {
  mat2x3 albedo = mat2x3(colourAlong(pigment, 0.0, 0.5), colourAlong(pigment, 1.0, 0.5));
  for (uint i = 0; i < 6; ++i) sampleColours[6 * threadIndex() + i] = albedo[i / 3][i % 3];
}
