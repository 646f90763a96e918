// A dot or a line's end, in one of the views that show how fur works.
#include "render/view.glsl"

layout(location = 0) out vec3 markColour;

const float kMarkPictureHeight = 1080.0;  // marks are sized in the pixels of a picture this high

void placeMark(vec3 point, vec3 colour, float pixels) {
  const float kDepthBias = 0.003;  // of the way to the eye: the skin would cut a dot in half
  markColour = colour;
  gl_PointSize = max(pixels * view.size.y / kMarkPictureHeight, 1.0);
  gl_Position = view.clipFromWorld * vec4(mix(point, view.eye, kDepthBias), 1);
}
