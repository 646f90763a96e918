#define DETAILED
#include "body/surface.vert"
