// The colour of a lit surface.
#include "body/material.glsl"
#include "body/sheet.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 vertexNormal;
layout(location = 3) in vec4 colourAndCover;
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

  // For each unit of the fur's optical depth, by eye.
  const float kUndercoatRate = 12.0;  // even thin fur gives the skin its colour
  const float kCoatOcclusion = 0.9;
  float coat = material.coatDepth * saturate(colourAndCover.a);
  // Fur hides the skin on the light's way in and out, so what shows of a gleam or of a soft shadow
  // goes as the square of this. Below the least, that is 1%, and neither is looked up.
  const float kLeastBare = 0.1;
  float bare = saturate((exp(-coat) - kLeastBare) / (1.0 - kLeastBare));
  // A sliver is shaded at a pixel centre outside it, where its colour would run past white.
  vec3 albedo = mix(colour * clamp(colourAndCover.rgb, 0.0, 1.0), material.undercoat,
                    material.undercoatShare * (1.0 - exp(-kUndercoatRate * coat)));
  float open = 1.0 / (1.0 + kCoatOcclusion * coat);
  if (hasMap(kOcclusionUnit)) {
    open *= mix(1.0, texture(occlusionMap, uvFor(kOcclusionUnit)).r, material.occlusionStrength);
  }
  vec2 finish = metallicAndRoughness();
  float metallic = finish.x;
  float roughness = finish.y;

  vec3 emission = material.emission;
  if (hasMap(kEmissionUnit)) emission *= texture(emissionMap, uvFor(kEmissionUnit)).rgb;

  bool sheet = material.kind != kSolidSurface && light.cel == 0;
  float facing = saturate(dot(normal, light.toSun));
  // The sun fades out between optical depths of 4 and 6, so deep coats skip the shadow lookups.
  float sun = sheet ? 1.0 : facing > 0.0 ? saturate(3.0 - 0.5 * coat) : 0.0;
  bool backlit = sheet && dot(smoothNormal, light.toSun) < 0.0;
  float softening = saturate(2.0 * bare);  // whole under thin fur
  if (sun > 0.0) sun *= sunOnSurface(position, backlit ? -smoothNormal : smoothNormal, softening);
  if (sheet) {
    return emission + shadeSheet(position, normal, albedo, roughness, sun, open,
                                 material.kind == kClothSurface);
  }
  if (light.cel != 0)
    return emission + celSurface(albedo, dot(smoothNormal, toEye), facing * sun, open);

  vec3 sky = open * ambientLight(normal);
  vec3 received = sun * facing * light.sunColour / kPi + sky;
  if (material.wet != 0)
    return emission + albedo * received + wetGleam(smoothNormal, toEye, sun, open);

  vec3 diffuse = albedo * (1.0 - metallic);
  if (bare == 0.0) return emission + diffuse * received;
  vec3 f0 = mix(vec3(kDielectricF0), albedo, metallic);
  vec3 mirrored = bare * specularAlbedo(f0, roughness, saturate(dot(normal, toEye)));
  vec3 gleam = open * mirrored * mirroredSurroundings(normal, toEye, roughness);
  if (sun > 0.0) gleam += bare * sun * light.sunColour * highlight(normal, toEye, f0, roughness);
  return emission + diffuse * (received - mirrored * sky) + gleam;
}
