// colour.glsl, for strands drawn as segments.
#include "strands/colour.glsl"
#include "strands/segment_fragments.glsl"
