// Adds the strands' colour to the picture, and clears the weights. See band.glsl.
#include "strands/colour_sums.glsl"

layout(local_size_x = kPixelGroup, local_size_y = kPixelGroup) in;
layout(binding = 0, rgba16f) uniform image2D picture;
// The ranges are done with, so they take a copy of the picture for smooth.comp.
layout(binding = 1, rg32ui) writeonly uniform uimage2D unsmoothed;

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, bandSize())) || tileDepths[tileOf(pixel)] == 0.0) return;
  forgetFront(pixel);
  uint weighed = slabs[slabSlot(pixel, kWeightWords)];
  vec4 colour = imageLoad(picture, pixel + band.first);
  if (weighed != 0) {
    for (int k = 0; k <= kWeightWords; ++k) slabs[slabSlot(pixel, k)] = 0;
    colour.rgb += vec3(takeColour(pixelSlot(pixel))) / colourSteps();
    imageStore(picture, pixel + band.first, colour);
  }
  if (band.smooths == 0) return;
  imageStore(unsmoothed, pixel,
             uvec4(packShared(colour.rgb / light.strandUnit),
                   packHalf2x16(vec2(0, colour.a)) | (weighed & 0xffffu), 0, 0));
}
