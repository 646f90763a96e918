// Tiling noise for the sky and the land, each channel within [0, 1] and near 0.5 on average.
// Red and green are smooth, with 4 cells across; blue is sharp ridges; alpha is billows, 8 across.
#include "gpu/shared.h"

layout(binding = kSkyUnit) uniform sampler2D noiseMap;

vec4 noiseAt(vec2 uv) { return textureLod(noiseMap, uv, 0.0); }

// With nothing finer than `blur`, in the units of `uv`.
vec4 noiseAt(vec2 uv, float blur) {
  return textureLod(noiseMap, uv, log2(blur * float(textureSize(noiseMap, 0).x)));
}
