// Adds the strands' colour to the picture. See band.glsl.
#include "strands/colour_sums.glsl"

layout(local_size_x = kPixelGroup, local_size_y = kPixelGroup) in;
layout(binding = 0, rgba16f) uniform image2D picture;

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, bandSize())) || tileDepths[tileOf(pixel)] == 0.0) return;
  forgetFront(pixel);
  vec3 colour = vec3(takeColour(pixelSlot(pixel))) / colourSteps();
  imageStore(picture, pixel + band.first, imageLoad(picture, pixel + band.first) + vec4(colour, 0));
}
