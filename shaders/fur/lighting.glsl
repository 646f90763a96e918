// The radiance that leaves a point of a strand, in three models: cel, plain and physical.
// `t` runs from 0 at the root to 1 at the tip. Constants with no source are chosen by eye.
#include "fur/coat.glsl"
#include "fur/fibre.glsl"
#include "fur/shading_inputs.glsl"
#include "render/shadow.glsl"
#include "render/sky.glsl"

// Ambient light, looked up along a bent normal: the skin's, tilted out of the clump and upward.
vec3 skyOnFibre(ShadingInputs n) {
  const float kUpwardBias = 0.35;
  const float kClumpOcclusion = 0.45;  // a clump's top is this much brighter, its underside darker
  if (light.cel != 0) return ambientLight(vec3(0, 0.5, 0));  // one flat colour, mostly the sky's
  return ambientLight(unit(n.normal + n.outward + vec3(0, kUpwardBias, 0))) *
         (1.0 + kClumpOcclusion * n.outward.y);
}

// The share of the sun that passes solid things.
float sunVisibility(vec3 point, vec3 skinNormal) {
  const float kNormalBias = 2.0;  // shadow texels: prevents shadow acne at the roots
  float texel = light.nearShadow.size.x > 0.0 ? 1.0 / light.nearShadow.focal : 0.0;
  return sunOnPoint(point + kNormalBias * texel * skinNormal);
}

// The optical depth of fur between a point and the sun.
float selfShadowDepth(vec3 point) {
  const float kBias = 0.04;  // of the fur's length: keeps a strand out of its own shadow
  return coatDepthWithin(point + light.toSun * kBias * coat.fullLength);
}

// A clump takes one tone, with dark roots for an outline and a hard-edged highlight.
vec3 celRadiance(ShadingInputs n, vec3 sky, float sun, float depth, vec3 point, vec3 tangent,
                 float t) {
  const float kWrap = 0.2;            // carries the light past the terminator
  const float kClumpRoundness = 0.7;  // tilts the normal out of the clump
  const float kSelfShadow = 0.15;     // of the true optical depth
  float lit = sun *
              saturate(kWrap + dot(unit(n.normal + kClumpRoundness * n.outward), light.toSun)) *
              exp(-kSelfShadow * depth);

  const float kStreakWidth = 0.16;  // in the tangent's product with the unnormalised half vector
  const float kStreakLeastLight = 0.3;
  const float kStreakGain = 0.3;
  float streak = step(abs(dot(tangent, light.toSun + unit(view.eye - point))), kStreakWidth) *
                 step(kStreakLeastLight, lit);

  const float kInkHeight = 0.45;  // of the coat's
  const float kInkShade = 0.2;
  const float kSkyGain = 0.7;
  float ink = t * n.height < kInkHeight ? kInkShade : 1.0;
  return ink * colourAlong(n.pigment, 1.0, 0.5) *
         (kSkyGain * sky +
          light.sunColour * (celTone(lit) + kStreakGain * coat.shine * streak) / kPi);
}

// Lambert's law with a cosine of a half, whichever way the strand points.
vec3 plainRadiance(vec3 albedo, vec3 sky, float sun, float depth) {
  return albedo * (sky + light.sunColour * sun * exp(-depth) / (2.0 * kPi));
}

// The share of the light that a fibre intercepts which goes on forward, tinted by one crossing.
vec3 forwardTransmittance(vec3 albedo) {
  const float kForwardShare = 0.76;  // for a white fibre
  return kForwardShare * sqrt(albedo);
}

// Sunlight of unit irradiance under an optical depth of fur. This is dual scattering (Zinke et al.
// 2008) in closed form, which makes pale fur bright and deep fur saturated.
vec3 dualScattering(FibreAngles angles, vec3 albedo, vec3 forward, float depth) {
  // Global scattering has lost most of its direction, so it is shaded as isotropic plus diffuse.
  const float kIsotropic = 0.07, kDiffuse = 0.3;
  const float kBackscatter = 0.06;  // local scattering, off the neighbours
  float direct = exp(-depth);
  vec3 arriving = exp(-depth * (1.0 - forward));
  return direct * scatter(angles, albedo, coat.roughness, coat.shine) +
         (arriving - direct) * albedo * (kIsotropic + kDiffuse * diffuse(angles)) +
         arriving * albedo * albedo * kBackscatter;
}

// An estimate of the optical depth between a point and the sky, for ambient occlusion. It goes as
// the square of the distance from the top, since strands thin out toward their tips.
float depthUnderSky(ShadingInputs n, float t) {
  const float kTop = 1.08;        // coat heights: even the tips are a little occluded
  const float kClumpDepth = 1.5;  // added by full clumping
  const float kMostDepth = 9.0;   // keeps the roots of a dense coat from going black
  float under = max(kTop - t * n.height, 0.0);
  return min(coat.depth * n.thickness + kClumpDepth * coat.clump, kMostDepth) * under * under;
}

// The sky's broad highlight: an R lobe that peaks where the fibre mirrors the zenith.
float skySheen(FibreAngles angles, vec3 tangent) {
  const float kGain = 0.035;
  const float kSkyWidth = 0.25;  // widens the lobe for so large a light
  return kGain * coat.shine * longitudinalM(tangent.y, -angles.sinEye, kSkyWidth + coat.roughness);
}

// Skylight of unit radiance. It arrives from many directions, so it falls off as 1 / (1 + depth).
vec3 skyScattering(vec3 albedo, float sheen, vec3 forward, float depth) {
  const float kDiffuse = 0.95;  // leaves room for the sheen
  const float kOcclusion = 1.7;
  return (kDiffuse * albedo + sheen) / (1.0 + kOcclusion * depth * (1.0 - forward));
}

vec3 lightFibre(ShadingInputs n, vec3 albedo, vec3 sky, vec3 point, vec3 tangent, float t) {
  float sun = sunVisibility(point, n.normal);
  float depth = sun > 0.0 && coat.selfShadow != 0 ? selfShadowDepth(point) : 0.0;
  if (light.cel != 0) return celRadiance(n, sky, sun, depth, point, tangent, t);
  if (coat.plain != 0) return plainRadiance(albedo, sky, sun, depth);

  FibreAngles angles = fibreAngles(tangent, light.toSun, unit(view.eye - point));
  vec3 forward = forwardTransmittance(albedo);
  vec3 fromSun = dualScattering(angles, albedo, forward, depth);
  vec3 fromSky = skyScattering(albedo, skySheen(angles, tangent), forward, depthUnderSky(n, t));
  return sun * light.sunColour * fromSun + sky * fromSky;
}
