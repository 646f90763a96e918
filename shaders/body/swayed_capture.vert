#define SWAYS
#include "body/swayed.glsl"
#include "body/capture.vert"
