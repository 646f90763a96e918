// The same solver, for a layer that other objects are within reach of.
#define OBSTACLES
#include "fur/solve.comp"
