// The solver where there is no ground, and no link is longer than kProbeStride.
#define SIMPLE
#include "fur/solve.comp"
