#include "render/floor_casters.glsl"

void main() { storeCasters(nearDepths, true); }
