// The captured mesh, for its depth alone.
#include "body/blocks.h"
#include "render/view.glsl"

layout(std430, binding = kPosedBuffer) readonly buffer Posed { PosedVertex posed[]; };

void main() { gl_Position = view.clipFromWorld * vec4(posed[gl_VertexID].position, 1); }
