// Cloth and leaves: sheets so thin that light passes through them.
#include "body/highlight.glsl"
#include "render/shadow.glsl"
#include "render/sky.glsl"

// The glow of fibres that stand out from a weave, strongest at grazing angles: the sheen of
// Estevez and Kulla (2017) with Neubelt and Pettineo's (2013) visibility, times the cosine.
float sheen(vec3 normal, vec3 toEye) {
  float sine2 = 1.0 - square(dot(normal, unit(toEye + light.toSun)));
  float nl = saturate(dot(normal, light.toSun));
  float nv = saturate(dot(normal, toEye));
  return 6.0 * square(sine2) / (2.0 * kPi) * nl / max(4.0 * (nl + nv - nl * nv), 1e-3);
}

// Both normals are on the eye's side. `open` is the share of the sky that the point can see.
vec3 shadeSheet(vec3 position, vec3 normal, vec3 smoothNormal, vec3 albedo, float roughness,
                float open, bool cloth) {
  vec3 toEye = unit(view.eye - position);
  float facing = dot(normal, light.toSun);
  float sun =
      sunOnSurface(position, dot(smoothNormal, light.toSun) < 0.0 ? -smoothNormal : smoothNormal);

  // What passes through meets more dye than what bounces, so it is deeper in colour.
  float brightest = max(max(albedo.r, albedo.g), max(albedo.b, 1e-4));
  vec3 through = (cloth ? 0.6 : 0.85) * albedo * mix(albedo / brightest, vec3(1), 0.55);
  float forward = square(square(saturate(dot(-toEye, light.toSun))));
  vec3 backlit = through * saturate(-facing) * (1.0 + 2.0 * forward);
  vec3 direct = (0.75 * albedo * saturate(facing) + backlit) / kPi;
  if (cloth) {
    vec3 fibre = sqrt(albedo);
    direct +=
        highlight(normal, toEye, 0.07 * fibre, roughness) + 0.35 * fibre * sheen(normal, toEye);
  } else {
    // Capped, or one leaf edge-on to the sun would flash.
    direct += min(0.6 * highlight(normal, toEye, vec3(0.04), roughness), 0.3);
  }
  // A sheet in shadow still glows a little, with what has passed through its neighbours.
  vec3 passedOn = 0.018 * (1.0 - sun) * through * light.sunColour;
  vec3 sky = 0.75 * albedo * ambientLight(normal) + 0.5 * through * ambientLight(-normal);
  return sun * light.sunColour * direct + open * (sky + passedOn);
}
