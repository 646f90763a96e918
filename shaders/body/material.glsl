// One part's material.
#include "body/material.h"

layout(std140, binding = kObjectBlock) uniform MaterialBlock { SurfaceMaterial material; };
layout(binding = kBaseColourUnit) uniform sampler2D baseColourMap;
layout(binding = kNormalUnit) uniform sampler2D normalMap;
layout(binding = kOcclusionUnit) uniform sampler2D occlusionMap;
layout(binding = kEmissionUnit) uniform sampler2D emissionMap;

bool hasMap(uint unit) { return (material.maps & (1u << unit)) != 0; }

vec4 baseColourAt(vec2 uv) {
  return hasMap(kBaseColourUnit) ? material.baseColour * texture(baseColourMap, uv)
                                 : material.baseColour;
}
