// The light that leaves a point of a strand, deep in its coat or not.
#include "fur/fibre.glsl"
#include "fur/follicle.glsl"
#include "render/shadow.glsl"
#include "render/sky.glsl"

// `t` runs from 0 at the root to 1 at the tip.
vec3 lightFibre(Follicle f, vec3 point, vec3 tangent, float t, vec3 albedo) {
  // Lifted a little, or the skin would shadow the roots in stripes.
  float lift = light.nearShadow.size.x > 0.0 ? 2.0 / light.nearShadow.focal : 0.0;
  float sun = sunOnPoint(point + lift * f.normal);
  // A strand is in the opacity map itself, and must not shadow itself.
  float depth = sun > 0.0 && coat.selfShadow != 0 ? coatDepthWithin(point + light.toSun * 0.15 * f.link) : 0.0;
  // The coat above this point hides the sky; strands thin out toward their tips.
  float above = coat.depth * f.thickness * square(max(1.0 - t * f.height, 0.0));

  if (light.cel != 0) {
    float share = sun * saturate(0.25 + dot(f.normal, light.toSun)) * exp(-0.3 * depth);
    return albedo * (ambientLight(vec3(0, 0.5, 0)) * (t < 0.5 ? 0.6 : 1.0) + light.sunColour * celTone(share) / kPi);
  }
  vec3 sky = ambientLight(unit(f.normal + vec3(0, 0.35, 0)));
  if (coat.plain != 0) return albedo * (sky + light.sunColour * sun * exp(-depth) / (2.0 * kPi));

  vec3 toEye = unit(view.eye - point);
  FibreAngles angles = fibreAngles(tangent, light.toSun, toEye);
  // Dual scattering (Zinke et al. 2008), in closed form: each fibre passes on some of what it stops,
  // tinted, and the neighbours return some more. So pale fur stays bright, and deep fur is rich.
  vec3 passedOn = 0.78 * sqrt(albedo);
  float direct = exp(-depth);
  vec3 arriving = exp(-depth * (1.0 - passedOn));
  vec3 fromSun = direct * scatter(angles, albedo, coat.roughness, coat.shine) +
                 (arriving - direct) * albedo * (0.085 + 0.3 * matt(angles)) +
                 arriving * albedo * albedo * 0.07;
  // The sky's own highlight is broad: brightest where the fibre mirrors the zenith.
  float sheen = 0.035 * coat.shine * spreadAlong(tangent.y, -angles.sinEye, 0.7);
  vec3 fromSky = (0.9 * albedo + sheen) / (1.0 + 1.6 * above * (1.0 - passedOn));
  return sun * light.sunColour * fromSun + sky * fromSky;
}
