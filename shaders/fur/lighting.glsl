// The light that leaves a point of a strand, deep in its coat or not.
#include "fur/coat.glsl"
#include "fur/fibre.glsl"
#include "fur/shading_inputs.glsl"
#include "render/shadow.glsl"
#include "render/sky.glsl"

// The light of the open sky on a strand. A clump shades its own underside.
vec3 skyOnFibre(ShadingInputs n) {
  if (light.cel != 0) return ambientLight(vec3(0, 0.5, 0));
  return ambientLight(unit(n.normal + n.outward + vec3(0, 0.35, 0))) * (1.0 + 0.45 * n.outward.y);
}

// `t` runs from 0 at the root to 1 at the tip.
vec3 lightFibre(ShadingInputs n, vec3 sky, vec3 point, vec3 tangent, float t) {
  vec3 albedo = mix(n.albedo[0], n.albedo[1], t);
  // Lifted a little, or the skin would shadow the roots in stripes.
  float texel = light.nearShadow.size.x > 0.0 ? 1.0 / light.nearShadow.focal : 0.0;
  float sun = sunOnPoint(point + 2.0 * texel * n.normal);
  // A strand is in the opacity map itself, and must not shadow itself.
  float depth = sun > 0.0 && coat.selfShadow != 0
                    ? coatDepthWithin(point + light.toSun * 0.04 * coat.fullLength)
                    : 0.0;

  if (light.cel != 0) {
    // A clump takes one tone, with ink at its foot and a hard streak of shine.
    float share = sun * saturate(0.2 + dot(unit(n.normal + 0.7 * n.outward), light.toSun)) *
                  exp(-0.15 * depth);
    float streak =
        step(abs(dot(tangent, light.toSun + unit(view.eye - point))), 0.16) * step(0.3, share);
    float ink = t * n.height < 0.45 ? 0.2 : 1.0;
    return ink * n.albedo[1] *
           (0.7 * sky + light.sunColour * (celTone(share) + 0.3 * coat.shine * streak) / kPi);
  }
  if (coat.plain != 0) return albedo * (sky + light.sunColour * sun * exp(-depth) / (2.0 * kPi));

  FibreAngles angles = fibreAngles(tangent, light.toSun, unit(view.eye - point));
  // Dual scattering (Zinke et al. 2008), in closed form: each fibre passes on some of what it
  // stops, tinted, and the neighbours return some more. So pale fur is bright, and deep fur rich.
  vec3 passedOn = 0.76 * sqrt(albedo);
  float direct = exp(-depth);
  vec3 arriving = exp(-depth * (1.0 - passedOn));
  vec3 fromSun = direct * scatter(angles, albedo, coat.roughness, coat.shine) +
                 (arriving - direct) * albedo * (0.07 + 0.3 * diffuse(angles)) +
                 arriving * albedo * albedo * 0.06;

  // The coat above this point hides the sky; strands thin out toward their tips.
  float under = max(1.08 - t * n.height, 0.0);
  float above = min(coat.depth * n.thickness + 1.5 * coat.clump, 9.0) * under * under;
  // The sky's own highlight is broad: brightest where the fibre mirrors the zenith.
  float sheen = 0.035 * coat.shine * longitudinalM(tangent.y, -angles.sinEye, 0.25 + coat.roughness);
  vec3 fromSky = (0.95 * albedo + sheen) / (1.0 + 1.7 * above * (1.0 - passedOn));
  return sun * light.sunColour * fromSun + sky * fromSky;
}
