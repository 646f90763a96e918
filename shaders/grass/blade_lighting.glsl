// Lights a blade, from the terms of leaf.glsl.
#include "grass/blade.glsl"

// The waxy highlight: a normalised Blinn-Phong lobe with Schlick's Fresnel term.
float glossOf(vec3 normal, vec3 toEye) {
  const float kSharpness = 18.0;
  const float kF0 = 0.04;
  const float kGrazingGain = 0.5;  // Schlick's would be 1 - kF0; less glare, by eye
  vec3 halfway = unit(toEye + light.toSun);
  float fresnel = kF0 + kGrazingGain * pow(1.0 - saturate(dot(halfway, toEye)), 5.0);
  return fresnel * (kSharpness + 8.0) / 8.0 * pow(saturate(dot(normal, halfway)), kSharpness);
}

// The radiance toward the eye at the blade's four points.
mat4x3 lightBlade(Plant plant, Blade blade) {
  const float kShadeTop = 0.95;    // of the sward's height: all above is in full light
  const float kShadeJitter = 0.5;  // grass heights
  mat3 links = blade.span.links;
  vec3 toEye = unit(view.eye - plant.foot);
  float shadow =
      sunOnMeadow(blade.span.root + links[0] + links[1]) * sunThroughClouds(plant.foot.xz);
  mat4x3 colours;
  vec3 point = blade.span.root;
  for (int i = 0; i < 4; ++i) {
    vec3 normal = unit(cross(blade.side, links[max(i - 1, 0)] + links[min(i, 2)]));
    normal *= dot(normal, toEye) < 0.0 ? -1.0 : 1.0;
    float cosine = dot(normal, light.toSun);
    vec2 sides = mix(max(vec2(cosine, -cosine), 0.0), meanCosines(toEye), blade.scatter);
    vec3 albedo = mix(blade.albedo[0], blade.albedo[1], float(i) / 3.0);
    float gloss = (1.0 - blade.scatter) * glossOf(normal, toEye) * saturate(cosine);
    float depth = kShadeTop * blade.sward - (point.y - plant.foot.y) / meadow.height;
    float sun =
        shadow * sunInSward(depth + kShadeJitter * (blade.shadeJitter - 0.5), plant.groundNormal);
    vec3 sunlit = sunlitLeaf(albedo, sides.x, sides.y, gloss, toEye);
    colours[i] = leafRadiance(albedo, sunlit, sun, skyInSward(depth) * skyOnLeaves());
    point += links[min(i, 2)];
  }
  return colours;
}
