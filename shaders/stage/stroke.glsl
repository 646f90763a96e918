// Lines and arrowheads that face the camera, for the views that show how the wind works.
#include "fur/mark.glsl"

// One of the six corners of a stroke. `widths` are in pixels at kMarkPictureHeight.
void placeStroke(vec3 from, vec3 to, vec2 widths, vec3 colour, int corner) {
  const ivec2 kCorners[6] =
      ivec2[](ivec2(0, -1), ivec2(1, -1), ivec2(1, 1), ivec2(0, -1), ivec2(1, 1), ivec2(0, 1));
  ivec2 at = kCorners[corner];
  vec3 end = at.x == 0 ? from : to;
  float pixels =
      widths[at.x] > 0.0 ? max(widths[at.x] * view.size.y / kMarkPictureHeight, 1.0) : 0.0;
  vec3 aside = unit(cross(to - from, view.eye - end)) * distance(view.eye, end) / view.focal;
  placeMark(end + 0.5 * pixels * float(at.y) * aside, colour, 1.0);
}
