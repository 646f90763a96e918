// For the kernels that keep each captured vertex's motion. The capture cannot do that itself: GL
// may run a vertex shader twice on one vertex, and the second run would see no motion.
#include "body/mesh.glsl"

layout(local_size_x = kLineGroup) in;
layout(std140, binding = kPassBlock) uniform MotionBlock { MotionPass pass; };
layout(std430, binding = kMotionBuffer) buffer Motions { VertexMotion motions[]; };
