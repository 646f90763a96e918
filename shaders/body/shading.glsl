// The colour of a lit surface.
#include "body/material.glsl"
#include "body/sheet.glsl"
#include "body/skin_light.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 vertexNormal;
layout(location = 3) in vec4 colourAndCover;
layout(location = 5) in vec4 dye;  // of the colour brush; premultiplied
layout(location = 0) out vec4 radiance;

// The tangents come from how the UVs change across the screen (Schüler 2013).
vec3 mappedNormal(vec3 normal) {
  vec2 at = uvFor(kNormalUnit);
  vec3 across = cross(dFdy(position), normal);
  vec3 along = cross(normal, dFdx(position));
  float side = dot(across, dFdx(position)) < 0.0 ? -1.0 : 1.0;
  vec3 alongU = unit(across * dFdx(at.x) + along * dFdy(at.x));
  vec3 alongV = unit(across * dFdx(at.y) + along * dFdy(at.y));
  vec3 m = 2.0 * texture(normalMap, at).xyz - 1.0;
  m.xy *= material.normalScale;
  return unit(side * (m.x * alongU - m.y * alongV) + m.z * normal);  // green is up the image
}

// On the side that the eye sees.
vec3 facingNormal() {
  return unit(gl_FrontFacing != (material.mirrored != 0) ? vertexNormal : -vertexNormal);
}

// Flat tones, with a dark outline where a solid turns from the eye. The constants are by eye.
vec3 celSurface(vec3 albedo, float facingEye, float sun, float open) {
  const vec2 kOutline = vec2(0.2, 0.26);  // cosines, between which its edge fades
  const float kInkShade = 0.08;
  const float kOccludedShade = 0.25;  // where less than half of the sky is seen
  const float kSkyGain = 0.7;
  float ink = mix(kInkShade, 1.0, smoothstep(kOutline.x, kOutline.y, facingEye)) *
              (open < 0.5 ? kOccludedShade : 1.0);
  vec3 lit = kSkyGain * ambientLight(vec3(0, 0.5, 0)) + light.sunColour * celTone(sun) / kPi;
  return (material.kind == kSolidSurface ? ink : 1.0) * albedo * lit;
}

vec3 shadeSurface(vec3 colour) {
  vec3 toEye = unit(view.eye - position);
  vec3 smoothNormal = facingNormal();
  vec3 normal = hasMap(kNormalUnit) && light.cel == 0 ? mappedNormal(smoothNormal) : smoothNormal;

  // Even thin fur gives the skin its colour, and makes it matt whatever its material.
  const float kUndercoatRate = 30.0;  // for each unit of optical depth
  float coat = material.coatDepth * saturate(colourAndCover.a);
  float uncoated = exp(-kUndercoatRate * coat);
  // A sliver is shaded at a pixel centre outside it, where its colour would run past white.
  vec3 albedo = mix(colour * clamp(colourAndCover.rgb, 0.0, 1.0), material.undercoat,
                    material.undercoatShare * (1.0 - uncoated));
  albedo = albedo * (1.0 - saturate(dye.a)) + clamp(dye.rgb, 0.0, 1.0);
  float occlusion = 1.0;
  if (hasMap(kOcclusionUnit)) {
    occlusion =
        mix(1.0, texture(occlusionMap, uvFor(kOcclusionUnit)).r, material.occlusionStrength);
  }
  vec2 finish = metallicAndRoughness();
  float metallic = finish.x;
  float roughness = finish.y;

  vec3 emission = material.emission;
  if (hasMap(kEmissionUnit)) emission *= texture(emissionMap, uvFor(kEmissionUnit)).rgb;

  bool sheet = material.kind != kSolidSurface && light.cel == 0;
  SkinPoint p = skinPointAt(position, smoothNormal, normal, coat, sheet);
  float sun = p.sun.x * p.sun.y;
  float open = occlusion * p.open.g;
  if (sheet) {
    return emission + shadeSheet(position, normal, albedo, roughness, sun, open,
                                 material.kind == kClothSurface);
  }
  if (light.cel != 0) {
    return emission + celSurface(albedo, dot(smoothNormal, toEye),
                                 saturate(dot(normal, light.toSun)) * sun, open / (1.0 + coat));
  }

  vec3 received = radianceOnSkin(p, toEye, albedo, occlusion);
  if (material.wet != 0)
    return emission + albedo * received + wetGleam(smoothNormal, toEye, sun, open);

  float bare = bareShare(coat) * uncoated;
  vec3 diffuse = albedo * (1.0 - metallic * uncoated);
  if (bare == 0.0) return emission + diffuse * received;
  vec3 f0 = mix(vec3(kDielectricF0), albedo, metallic);
  vec3 mirrored = bare * specularAlbedo(f0, roughness, saturate(dot(normal, toEye)));
  // Where the sky is hidden, it mirrors what hides it.
  vec3 gleam = mirrored * (open * mirroredSurroundings(normal, toEye, roughness) +
                           albedo * p.facing.rgb * (occlusion / kPi));
  if (sun > 0.0) gleam += bare * sun * light.sunColour * highlight(normal, toEye, f0, roughness);
  return emission + diffuse * (received - mirrored * open * ambientLight(normal)) + gleam;
}
