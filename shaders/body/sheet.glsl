// Cloth and leaves: sheets so thin that light passes through them. The constants are chosen by eye.
#include "body/highlight.glsl"
#include "render/shadow.glsl"
#include "render/sky.glsl"

// The glow of fibres that stand out from a weave, strongest at grazing angles: the sheen of
// Estevez and Kulla (2017) with Neubelt and Pettineo's (2013) visibility, times the cosine.
float sheen(vec3 normal, vec3 toEye) {
  // Their distribution is (2 + 1/a) sin^(1/a) / 2 pi, here with a = 1/4.
  float sine2 = 1.0 - square(dot(normal, unit(toEye + light.toSun)));
  float nl = saturate(dot(normal, light.toSun));
  float nv = saturate(dot(normal, toEye));
  return 6.0 * square(sine2) / (2.0 * kPi) * nl / max(4.0 * (nl + nv - nl * nv), 1e-3);
}

// Transmitted light crosses more pigment than reflected light, so it is more saturated.
vec3 transmittance(vec3 albedo, bool cloth) {
  const float kClothShare = 0.6, kLeafShare = 0.85;
  const float kUnsaturated = 0.55;  // at 0 the hue is applied twice, and at 1 once
  float brightest = max(max(albedo.r, albedo.g), max(albedo.b, 1e-4));
  return (cloth ? kClothShare : kLeafShare) * albedo *
         mix(albedo / brightest, vec3(1), kUnsaturated);
}

vec3 clothSpecular(vec3 normal, vec3 toEye, vec3 albedo, float roughness) {
  const float kF0 = 0.07, kSheen = 0.35;
  vec3 fibre = sqrt(albedo);
  return highlight(normal, toEye, kF0 * fibre, roughness) + kSheen * fibre * sheen(normal, toEye);
}

vec3 leafSpecular(vec3 normal, vec3 toEye, float roughness) {
  const float kGain = 0.6;
  const float kBrightest = 0.3;  // prevents flashes from leaves that are edge-on to the sun
  return min(kGain * highlight(normal, toEye, vec3(kDielectricF0), roughness), kBrightest);
}

// The normal is on the eye's side. `sun` and `open` are the shares of the sun and the sky that reach
// the point.
vec3 shadeSheet(vec3 position, vec3 normal, vec3 albedo, float roughness, float sun, float open,
                bool cloth) {
  vec3 toEye = unit(view.eye - position);
  float facing = dot(normal, light.toSun);

  const float kReflected = 0.75;   // of the albedo, since some light passes through
  const float kForwardGain = 2.0;  // extra transmission when looking toward the sun
  vec3 through = transmittance(albedo, cloth);
  float forward = square(square(saturate(dot(-toEye, light.toSun))));
  vec3 backlit = through * saturate(-facing) * (1.0 + kForwardGain * forward);
  vec3 direct = (kReflected * albedo * saturate(facing) + backlit) / kPi;
  direct += cloth ? clothSpecular(normal, toEye, albedo, roughness)
                  : leafSpecular(normal, toEye, roughness);

  const float kShadowGlow = 0.018;  // sunlight that reaches a shadowed sheet through its neighbours
  const float kSkyThrough = 0.5;
  vec3 passedOn = kShadowGlow * (1.0 - sun) * through * light.sunColour;
  vec3 sky =
      kReflected * albedo * ambientLight(normal) + kSkyThrough * through * ambientLight(-normal);
  return sun * light.sunColour * direct + open * (sky + passedOn);
}
