#include "render/floor_casters.glsl"

void main() { storeCasters(farDepths, false); }
