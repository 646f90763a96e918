// Where a kernel writes out strands in order of id, one a thread: style.segments + 1 points each,
// or with no segments the simulated points.
#include "fur/pigment.glsl"

layout(local_size_x = kLineGroup) in;
layout(std430, binding = kSampleBuffer) writeonly buffer Samples { vec4 samples[]; };
layout(std430, binding = kSampleColourBuffer) writeonly buffer SampleColours {
  float sampleColours[];
};

void writeColours(Pigment pigment, uint segments) {
  uint first = 3 * threadIndex() * (segments + 1);
  for (uint i = 0; i <= segments; ++i) {
    vec3 albedo = colourAlong(pigment, float(i) / float(segments), 0.5 / float(segments));
    for (uint k = 0; k < 3; ++k) sampleColours[first + 3 * i + k] = albedo[k];
  }
}
