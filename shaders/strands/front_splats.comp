// Finds each tile's nearest strand, for those drawn as points. See band.glsl.
// Every pixel that one touches is then within a tile of a mark.
const float kSplatPixels = 5.0;
#include "strands/splats.glsl"

void splat(Coverage point) { markFront(vec2(point.pixel), point.depth); }
