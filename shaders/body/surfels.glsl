// Points spread evenly over a body, from which its own field is built. Furred parts use a voxel's
// first key and bald ones its second: armour is sunk into skin, so a voxel can be outside the one
// and inside the other.
#include "body/field_pass.glsl"

// A triangle, and packed weights of its corners.
layout(std430, binding = kSurfelBuffer) restrict readonly buffer Surfels { uvec2 surfels[]; };
// In voxels: the outward normal, and minus its dot with the point.
layout(std430, binding = kSurfelPlaneBuffer) restrict buffer Planes { vec4 planes[]; };

const uint kSurfelBits = 20;
const float kSquareSteps = 300.0;  // of a key's distance, in a squared voxel: they fit its 12 bits
