// How much of a surface is there, and how much light it lets through.
#include "body/material.glsl"
#include "render/light.glsl"

layout(binding = kTransmissionUnit) uniform sampler2D transmissionMap;
layout(binding = kSolidUnit) uniform sampler2D solidMap;

struct Presence {
  vec3 colour;         // to which holes lend nothing
  float alpha;         // the share of the pixel that the surface covers
  float transmission;  // the share of the light that then passes through it
  float scattered;  // 0 if alpha comes from one edge across the pixel, and 1 if it is all over it
};

// Mipmaps average alpha to below the cutoff, so far off, the cover comes from the solid map.
void cutOut(inout Presence here, float solidShare) {
  // The edge is a pixel wide. Alpha that is flat and just at the cutoff is solid.
  const float kLeastSlope = 1e-5;
  float nearCover = saturate(0.5 + (here.alpha - material.alphaCutoff + kLeastSlope) /
                                       max(fwidth(here.alpha), kLeastSlope));
  here.scattered = 0.0;
  if (hasMap(kSolidUnit)) {
    vec2 texel = uvFor(kBaseColourUnit) * vec2(textureSize(solidMap, 0));
    float texelsAPixel = max(length(dFdx(texel)), length(dFdy(texel)));
    here.scattered = log2(clamp(texelsAPixel, 1.0, 2.0));
  }
  float farCover =
      solidShare * step(material.alphaCutoff, material.baseColour.a * secondUvAndAlpha.z);
  here.alpha = mix(nearCover, farCover, here.scattered);
}

Presence presence() {
  vec4 base = baseColour();
  Presence here = Presence(base.rgb, base.a * secondUvAndAlpha.z, 0.0, 1.0);
  vec4 solid = vec4(1);
  if (hasMap(kSolidUnit)) {
    solid = texture(solidMap, uvFor(kBaseColourUnit));
    if (solid.a > 0.0) here.colour = material.baseColour.rgb * min(solid.rgb / solid.a, 1.0);
  }
  if (material.alphaCutoff > 0.0) {
    cutOut(here, solid.a);
  } else {
    here.alpha = material.blended != 0 ? saturate(here.alpha) : 1.0;
  }
  if (material.transmission > 0.0) {
    here.transmission = material.transmission * (1.0 - metallicAndRoughness().x);
    if (hasMap(kTransmissionUnit))
      here.transmission *= texture(transmissionMap, uvFor(kTransmissionUnit)).r;
  }
  return here;
}

bool isTranslucent(Presence here) {
  return (material.blended != 0 ? here.alpha : 1.0) * (1.0 - here.transmission) < kNearlyOpaque;
}

// The share of light that glass of this colour passes, as a grey: samples have one alpha. It is
// that of the darkest channel, but a deep colour stays see-through.
float greyPassed(vec3 colour) {
  const float kLeastOfBrightest = 0.4;
  return max(min(colour.r, min(colour.g, colour.b)),
             kLeastOfBrightest * max(colour.r, max(colour.g, colour.b)));
}

float stoppedLight(Presence here) {
  return here.alpha * (1.0 - here.transmission * greyPassed(here.colour));
}

bool onDrawnSide() {
  return (gl_FrontFacing != (material.mirrored != 0)) != (material.backFaces != 0);
}

// A mask with `cover` of a pixel's samples. The remainder is dithered by interleaved gradient noise
// (Jimenez 2014), and each triangle starts elsewhere, so that layers add up as they would blended
// (Enderton et al. 2010).
int sampleMask(float cover, float dither, int samples) {
  uint triangle = hash(uint(gl_PrimitiveID) + floatBitsToUint(view.centre.x + 3.0 * view.centre.y));
  float noise = 52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715)));
  float threshold = mix(0.5, fract(noise + random1(triangle)), dither);
  uint count = min(uint(cover * float(samples) + threshold), uint(samples));
  uint run = ((1u << count) - 1u) << (triangle % uint(samples));
  return int((run | run >> samples) & ((1u << samples) - 1u));
}
