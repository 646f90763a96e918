// colour.glsl, for strands drawn as points.
#define SPLATS
#include "strands/colour.glsl"
#include "strands/splat_fragments.glsl"
