// Another object's triangles, on their way into the field of what a coat can touch. Surfels would
// not do here: they are spaced for their own body's voxels, and a wall is far larger than a cat.
#include "body/field_pass.glsl"

const uint kTriangleBits = 24;

// In voxels.
struct Triangle {
  mat3 corners;
  vec3 normal;  // by its winding; 0 if it has no area
};

Triangle triangleAt(uint index) {
  mat3 p = cornersOnStage(index);
  p = mat3(inVoxels(p[0]), inVoxels(p[1]), inVoxels(p[2]));
  return Triangle(p, unit(cross(p[1] - p[0], p[2] - p[0])));
}

// To `point`, from the nearest point of the triangle.
vec3 offsetFrom(Triangle t, vec3 point) {
  vec3 best = vec3(1e9);
  bool overFace = true;
  for (int i = 0; i < 3; ++i) {
    vec3 edge = t.corners[(i + 1) % 3] - t.corners[i];
    vec3 offset = point - t.corners[i];
    overFace = overFace && dot(cross(edge, offset), t.normal) > 0.0;
    offset -= edge * saturate(dot(offset, edge) / max(dot(edge, edge), 1e-20));
    if (dot(offset, offset) < dot(best, best)) best = offset;
  }
  return overFace ? t.normal * dot(point - t.corners[0], t.normal) : best;
}
