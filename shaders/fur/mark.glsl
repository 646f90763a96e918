// A dot or a line's end, in one of the views that show how fur works.
#include "render/view.glsl"

layout(location = 0) out vec3 markColour;

// `pixels` is the dot's size in a picture 1080 high.
void placeMark(vec3 point, vec3 colour, float pixels) {
  markColour = colour;
  gl_PointSize = max(pixels * view.size.y / 1080.0, 1.0);
  // Drawn a little toward the eye, so that the skin does not cut a dot in half.
  gl_Position = view.clipFromWorld * vec4(mix(point, view.eye, 0.003), 1);
}
