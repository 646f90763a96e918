// The solver for a coat that collides with nothing.
#define FREE
#include "fur/solve.comp"
