#define DETAILED
#include "body/surface.frag"
