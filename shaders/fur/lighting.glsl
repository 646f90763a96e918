// The radiance that leaves the points of a span, in three models: cel, plain and physical.
// The constants of the first two are chosen by eye.
#include "fur/scattering.glsl"
#include "render/sky.glsl"
#include "strands/span.glsl"

// A clump takes one tone, with dark roots for an outline and a hard-edged highlight.
vec3 celRadiance(ShadingInputs n, FibrePoint p, vec3 toEye, vec3 albedo) {
  const float kWrap = 0.2;            // carries the light past the terminator
  const float kClumpRoundness = 0.7;  // tilts the normal out of the clump
  const float kSelfShadow = 0.15;     // of the true optical depth
  float lit = p.sun *
              saturate(kWrap + dot(unit(n.normal + kClumpRoundness * n.outward), light.toSun)) *
              exp(-kSelfShadow * p.sunDepth);

  const float kStreakWidth = 0.16;  // in the tangent's product with the unnormalised half vector
  const float kStreakLeastLight = 0.3;
  const float kStreakGain = 0.3;
  float streak =
      step(abs(dot(p.tangent, light.toSun + toEye)), kStreakWidth) * step(kStreakLeastLight, lit);

  const float kInkHeight = 0.45;  // of the coat's
  const float kInkShade = 0.2;
  const float kSkyGain = 0.7;
  float ink = p.t * n.height < kInkHeight ? kInkShade : 1.0;
  vec3 sky = ambientLight(vec3(0, 0.5, 0));  // one flat colour, mostly the sky's
  return ink * albedo *
         (kSkyGain * sky +
          light.sunColour * (celTone(lit) + kStreakGain * coat.shine * streak) / kPi);
}

// Lambert's law with a cosine of a half, whichever way the strand points. The ambient light is
// looked up along the skin's normal, tilted out of the clump and upward.
vec3 plainRadiance(ShadingInputs n, FibrePoint p, vec3 albedo) {
  const float kUpwardBias = 0.35;
  const float kClumpOcclusion = 0.45;  // a clump's top is this much brighter, its underside darker
  vec3 sky = ambientLight(unit(n.normal + n.outward + vec3(0, kUpwardBias, 0))) *
             (1.0 + kClumpOcclusion * n.outward.y);
  return albedo * (sky + light.sunColour * p.sun * exp(-p.sunDepth) / (2.0 * kPi));
}

// `along` counts lit parts from the span's start.
FibrePart partOfSpan(ShadingInputs n, Span span, float along) {
  float t = along / float(style.litParts);
  vec3 tangent;
  vec3 position = curvePoint(curveOf(span), t, tangent);
  return fibrePartAt(n, position, tangent, alongStrand(t));
}

FibrePoint pointOfSpan(ShadingInputs n, Span span, float along) {
  float t = along / float(style.litParts);
  vec3 tangent;
  vec3 position = curvePoint(curveOf(span), t, tangent);
  return fibrePointAt(n, position, tangent, alongStrand(t));
}

vec3 albedoAt(ShadingInputs n, float t) {
  return colourAlong(n.pigment, t, shareOfStrand() / float(6 * style.litParts));
}

// At the four points of one lit part. Shifting them through the matrix avoids a dynamic index,
// which would move it from registers to memory. The fills are done with before the key, to need
// fewer.
mat4x3 lightPart(ShadingInputs n, Span span, uint index) {
  FibrePart part = partOfSpan(n, span, float(index) + kPartMiddle);
  bool physical = light.cel == 0 && coat.plain == 0;
  mat4x3 colours = mat4x3(0);
  KeyLight key;
  if (physical) {
    FillLight fill = fillLightOn(n, part);
    for (int i = 0; i < 4; ++i) {
      float t = alongStrand((float(index) + float(i) / 3.0) / float(style.litParts));
      vec3 radiance = fromFills(fill, part, t, logColour(albedoAt(n, t)));
      colours = mat4x3(colours[1], colours[2], colours[3], radiance);
    }
    if (light.sunColour == vec3(0)) return colours;
    key = keyLightOn(n, part);
  }
  if (light.cel != 0) n.pigment.ends[0] = n.pigment.ends[1];
  for (int i = 0; i < 4; ++i) {
    FibrePoint p = pointOfSpan(n, span, float(index) + float(i) / 3.0);
    vec3 albedo = albedoAt(n, p.t);
    vec3 radiance = physical         ? colours[0] + fromKey(key, part, p, logColour(albedo))
                    : light.cel != 0 ? celRadiance(n, p, part.toEye, albedo)
                                     : plainRadiance(n, p, albedo);
    colours = mat4x3(colours[1], colours[2], colours[3], radiance);
  }
  return colours;
}
