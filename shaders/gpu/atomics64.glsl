// 64-bit atomic sums, where HAS_ATOMICS64 is defined. Include this before any declaration.
#ifdef HAS_ATOMICS64
#extension GL_ARB_gpu_shader_int64 : require
#extension GL_NV_shader_atomic_int64 : require
#extension GL_NV_gpu_shader5 : enable

// Signed, because Mesa has atomicAdd for no other. The bits of the sum are the same.
#define Sum64 int64_t

Sum64 sumFromWords(uvec2 words) { return packInt2x32(ivec2(words)); }
uvec2 wordsFromSum(Sum64 sum) { return uvec2(unpackInt2x32(sum)); }
#endif
