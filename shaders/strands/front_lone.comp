// The same, for strands of one span.
#define LONE_SPANS
#include "strands/front.comp"
