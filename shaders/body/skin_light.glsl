// The diffuse light on a surface, bald or under fur. Under fur, a small network says how much of
// each kind of light arrives. tools/fit-light fits it, and its model.py mirrors radianceOnSkin().
#include "body/skin_network.glsl"
#include "render/absorption.glsl"
#include "render/shadow.glsl"
#include "render/sky.glsl"
#include "render/volume.glsl"

struct SkinPoint {
  vec3 normal;
  float coatDepth;  // optical, straight down
  vec2 sun;         // see sunOnSurface()
  vec4 open;        // these two are slabs of the light volume
  vec4 facing;
};

// Fur hides the skin on the light's way in and out, so what shows of a gleam or of a soft shadow
// goes as the square of this. Where it is 0, that is under 1%, and neither is looked up.
float bareShare(float coatDepth) {
  const float kLeastBare = 0.1;
  return saturate((exp(-coatDepth) - kLeastBare) / (1.0 - kLeastBare));
}

// A `sheet` is lit from either side.
SkinPoint skinPointAt(vec3 position, vec3 smoothNormal, vec3 normal, float coatDepth, bool sheet) {
  // No ray of the sun gets through a deep coat, so there its shadows are not looked up.
  const float kOpaqueCoat = 6.0, kFade = 0.5;
  float reaches = saturate(kFade * (kOpaqueCoat - coatDepth));
  bool backlit = sheet && dot(smoothNormal, light.toSun) < 0.0;
  vec2 sun = vec2(0);
  if (sheet || (reaches > 0.0 && dot(normal, light.toSun) > 0.0)) {
    sun = sunOnSurface(position, backlit ? -smoothNormal : smoothNormal,
                       saturate(2.0 * bareShare(coatDepth)));
    sun.x *= sheet ? 1.0 : reaches;
  }
  vec3 place = placeInVolume(position, smoothNormal);
  return SkinPoint(normal, coatDepth, sun, volumeSlab(place, kOpenSlab),
                   volumeSlab(place, kFacingSlab));
}

mat2x4 skinInputs(SkinPoint p, vec3 toEye) {
  return mat2x4(0.5 * log(1.0 + min(p.coatDepth, 30.0)), dot(p.normal, light.toSun),
                dot(p.normal, toEye), dot(light.toSun, toEye), p.sun.x * sqrt(p.sun.y), p.open.a,
                p.open.g, p.facing.a);
}

// How much the network counts: 0 on a bald surface.
float furredShare(SkinPoint p) {
  const float kRate = 4.0;  // for each unit of optical depth
  return 1.0 - exp(-kRate * p.coatDepth);
}

// What a white surface would show in that light. Whatever hides its sky is taken to have its
// colour, and so is its fur. `occlusion` is the material's own.
vec3 radianceOnSkin(SkinPoint p, vec3 toEye, vec3 albedo, float occlusion) {
  const float kMostReturned = 0.9;  // of the light in a hollow, at each bounce
  vec3 sun = light.sunColour / kPi;
  vec3 fills = occlusion * ambientLight(p.normal) * p.open.rgb;
  vec3 glow = occlusion * p.facing.rgb / kPi;
  float direct = p.sun.x * p.sun.y * saturate(dot(p.normal, light.toSun));
  vec3 bald = sun * direct + fills + albedo * glow / (1.0 - kMostReturned * p.facing.a * albedo);
  if (p.coatDepth == 0.0) return bald;
  vec4 y[3];
  skinNetwork(skinInputs(p, toEye), y);
  vec3 colour = logColour(albedo);
  vec3 furred = sun * (direct * exp2(min(y[0].w, 2.0)) + p.open.a * tinted(y[0].xyz, colour)) +
                fills * tinted(y[1].xyz, colour) + glow * tinted(y[2].xyz, colour);
  return mix(bald, furred, furredShare(p));
}
