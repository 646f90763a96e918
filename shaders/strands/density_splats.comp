// density.glsl, for strands drawn as points.
#include "strands/density.glsl"
#include "strands/splat_fragments.glsl"
