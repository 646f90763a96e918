// density.glsl, for strands drawn as segments.
#include "strands/density.glsl"
#include "strands/segment_fragments.glsl"
