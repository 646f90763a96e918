// One part's material. Without DETAILED it is a plain one, which costs less to draw: opaque, with
// no metallic-roughness texture, and with all its textures placed by the vertices' own UVs.
#include "body/material.h"

layout(location = 2) in vec2 uv;

layout(std140, binding = kObjectBlock) uniform MaterialBlock {
  SurfaceMaterial material;
};
layout(binding = kBaseColourUnit) uniform sampler2D baseColourMap;
layout(binding = kNormalUnit) uniform sampler2D normalMap;
layout(binding = kOcclusionUnit) uniform sampler2D occlusionMap;
layout(binding = kEmissionUnit) uniform sampler2D emissionMap;

bool hasMap(uint unit) {
  return (material.maps & (1u << unit)) != 0;
}

#ifdef DETAILED
layout(location = 4) in vec3 secondUvAndAlpha;
layout(binding = kMetallicRoughnessUnit) uniform sampler2D metallicRoughnessMap;

vec2 uvFor(uint unit) {
  vec2 from = (material.secondUvMaps & (1u << unit)) != 0 ? secondUvAndAlpha.xy : uv;
  vec4 offsets = material.mapOffsets[unit / 2];
  return mat2(material.mapAxes[unit]) * from + (unit % 2 == 0 ? offsets.xy : offsets.zw);
}

vec2 metallicAndRoughness() {
  vec2 factors = vec2(material.metallic, material.roughness);
  if (!hasMap(kMetallicRoughnessUnit)) return factors;
  return factors * texture(metallicRoughnessMap, uvFor(kMetallicRoughnessUnit)).bg;
}
#else
vec2 uvFor(uint unit) {
  return uv;
}
vec2 metallicAndRoughness() {
  return vec2(material.metallic, material.roughness);
}
#endif

vec4 baseColour() {
  if (!hasMap(kBaseColourUnit)) return material.baseColour;
  return material.baseColour * texture(baseColourMap, uvFor(kBaseColourUnit));
}
