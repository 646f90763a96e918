// The colour of a lit surface.
#include "body/material.glsl"
#include "render/shadow.glsl"
#include "render/sky.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 vertexNormal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 colourAndCover;
layout(location = 0) out vec4 radiance;

// The tangents come from how the UVs change across the screen (Schüler 2013).
vec3 mappedNormal(vec3 normal) {
  vec3 across = cross(dFdy(position), normal);
  vec3 along = cross(normal, dFdx(position));
  float side = dot(across, dFdx(position)) < 0.0 ? -1.0 : 1.0;
  vec3 alongU = unit(across * dFdx(uv.x) + along * dFdy(uv.x));
  vec3 alongV = unit(across * dFdx(uv.y) + along * dFdy(uv.y));
  vec3 m = 2.0 * texture(normalMap, uv).xyz - 1.0;
  return unit(side * (m.x * alongU - m.y * alongV) + m.z * normal);  // green is up the image
}

// GGX with Hammon's (2017) visibility and Schlick's Fresnel term, times the cosine.
vec3 highlight(vec3 normal, vec3 toEye, vec3 f0, float roughness) {
  vec3 halfway = unit(toEye + light.toSun);
  float a = max(roughness * roughness, 0.01);
  float nl = saturate(dot(normal, light.toSun));
  float nv = saturate(dot(normal, toEye));
  float spread = a * a / (kPi * square(square(dot(normal, halfway)) * (a * a - 1.0) + 1.0));
  float visible = 0.5 / max(mix(2.0 * nl * nv, nl + nv, a), 1e-4);
  return spread * visible * nl * mix(f0, vec3(1), pow(1.0 - saturate(dot(toEye, halfway)), 5.0));
}

vec3 shadeSurface(vec3 baseColour) {
  vec3 toEye = unit(view.eye - position);
  vec3 smoothNormal = unit(gl_FrontFacing != (material.mirrored != 0) ? vertexNormal : -vertexNormal);
  vec3 normal = hasMap(kNormalUnit) ? mappedNormal(smoothNormal) : smoothNormal;

  float coat = material.coatDepth * colourAndCover.a;
  float bare = exp(-coat);
  vec3 albedo = mix(baseColour * colourAndCover.rgb, material.undercoat,
                    material.undercoatShare * (1.0 - bare));
  float open = 1.0 / (1.0 + 0.9 * coat);
  if (hasMap(kOcclusionUnit)) open *= texture(occlusionMap, uv).r;

  float facing = saturate(dot(normal, light.toSun));
  float sun = facing > 0.0 ? sunOnSurface(position, smoothNormal) : 0.0;
  vec3 emission = material.emission;
  if (hasMap(kEmissionUnit)) emission *= texture(emissionMap, uv).rgb;
  if (light.cel != 0) {
    return emission + albedo * (ambientLight(vec3(0, 0.5, 0)) +
                                light.sunColour * celTone(facing * sun) / kPi);
  }

  vec3 f0 = mix(vec3(0.04), albedo, material.metallic);
  vec3 diffuse = albedo * (1.0 - material.metallic);
  vec3 direct = diffuse * facing / kPi + bare * highlight(normal, toEye, f0, material.roughness);
  return emission + sun * light.sunColour * direct +
         open * (diffuse + bare * f0) * ambientLight(normal);
}
