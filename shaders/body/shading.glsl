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

vec3 shadeSurface(vec3 colour) {
  vec3 toEye = unit(view.eye - position);
  vec3 smoothNormal = facingNormal();
  vec3 normal = hasMap(kNormalUnit) && light.cel == 0 ? mappedNormal(smoothNormal) : smoothNormal;

  float coat = material.coatDepth * saturate(colourAndCover.a);
  float bare = exp(-coat);
  // A sliver is shaded at a pixel centre outside it, where its colour would run past white.
  vec3 albedo = mix(colour * clamp(colourAndCover.rgb, 0.0, 1.0), material.undercoat,
                    material.undercoatShare * (1.0 - exp(-12.0 * coat)));
  float open = 1.0 / (1.0 + 0.9 * coat);
  if (hasMap(kOcclusionUnit)) {
    open *= mix(1.0, texture(occlusionMap, uvFor(kOcclusionUnit)).r, material.occlusionStrength);
  }
  vec2 finish = metallicAndRoughness();
  float metallic = finish.x;
  float roughness = finish.y;

  vec3 emission = material.emission;
  if (hasMap(kEmissionUnit)) emission *= texture(emissionMap, uvFor(kEmissionUnit)).rgb;
  if (material.kind != kSolidSurface && light.cel == 0) {
    return emission + shadeSheet(position, normal, smoothNormal, albedo, roughness, open,
                                 material.kind == kClothSurface);
  }

  float facing = saturate(dot(normal, light.toSun));
  float sun = saturate(3.0 - 0.5 * coat);  // none gets through a deep coat: skip the lookups
  sun = facing * sun > 0.0 ? sun * sunOnSurface(position, smoothNormal) : 0.0;
  if (light.cel != 0) {
    float ink =
        mix(0.08, 1.0, smoothstep(0.2, 0.26, dot(smoothNormal, toEye))) * (open < 0.5 ? 0.25 : 1.0);
    vec3 lit = 0.7 * ambientLight(vec3(0, 0.5, 0)) + light.sunColour * celTone(facing * sun) / kPi;
    return emission + (material.kind == kSolidSurface ? ink : 1.0) * albedo * lit;
  }

  vec3 f0 = mix(vec3(0.04), albedo, metallic);
  vec3 diffuse = albedo * (1.0 - metallic);
  vec3 direct = diffuse * facing / kPi + bare * highlight(normal, toEye, f0, roughness);
  return emission + sun * light.sunColour * direct +
         open * (diffuse + bare * f0) * ambientLight(normal);
}
