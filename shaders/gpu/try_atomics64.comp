// Each thread adds 0x1ffffffff, so the sum is right only if carries cross between its words.
#include "gpu/atomics64.glsl"
#include "gpu/shared.h"

layout(local_size_x = kLineGroup) in;

#ifdef HAS_ATOMICS64
layout(std430, binding = 0) restrict buffer Sums { Sum64 sums[]; };

void main() { atomicAdd(sums[0], sumFromWords(wordsFromSum(sumFromWords(uvec2(~0u, 1u))))); }
#else
void main() {}
#endif
