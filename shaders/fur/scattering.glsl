// The light that leaves a fibre in a coat, after any number of bounces among fibres and skin.
//
// The key light's first bounce is the fibre's own. The rest is a sum of terms that are linear in
// the light and tinted by the coat. Two small networks give their weights from the shape of the
// coat there, and know nothing of colour or brightness. They run once for each lit part of a span,
// and the key's shadow and highlight are found at each of its points. tools/fit-light fits them to
// a path tracer, and its model.py mirrors this file from keyLightOn() down.
#include "fur/fibre.glsl"
#include "fur/fill_network.glsl"
#include "fur/key_network.glsl"
#include "fur/shading_inputs.glsl"
#include "render/absorption.glsl"
#include "render/shadow.glsl"
#include "render/volume.glsl"

// Where along a lit part its networks run: a little past the middle, since more shows of a tip.
const float kPartMiddle = 0.6;

struct FibrePart {
  vec3 tangent;
  vec3 toEye;
  float t;     // from 0 at the root to 1 at the tip
  vec3 place;  // in the light volume, of which the rest are slabs
  vec4 key;
  vec4 around;
};

FibrePart fibrePartAt(ShadingInputs n, vec3 position, vec3 tangent, float t) {
  vec3 place = placeInVolume(position, n.normal);
  return FibrePart(unit(tangent), unit(view.eye - position), t, place, volumeSlab(place, kKeySlab),
                   volumeSlab(place, kAroundSlab));
}

struct FibrePoint {
  vec3 tangent;
  float t;
  float sun;       // the share of the key light that passes solids
  float sunDepth;  // the optical depth of fur toward it
};

FibrePoint fibrePointAt(ShadingInputs n, vec3 position, vec3 tangent, float t) {
  const float kNormalBias = 2.0;  // shadow texels: prevents shadow acne at the roots
  // This keeps a strand out of its own shadow: a share of its length, or so many texels if less.
  const float kSunBias = 0.04, kMostSunBias = 1.5;
  float texel = light.nearShadow.size.x > 0.0 ? 1.0 / light.nearShadow.focal : 0.0;
  FibrePoint p =
      FibrePoint(unit(tangent), t, sunOnPoint(position + kNormalBias * texel * n.normal), 0.0);
  if (p.sun > 0.0 && coat.selfShadow != 0 && light.coatShadow.size.x > 0.0) {
    float bias = min(kSunBias * coat.fullLength, kMostSunBias / light.coatShadow.focal);
    p.sunDepth = coatDepthWithin(position + bias * light.toSun);
  }
  return p;
}

// What both networks are told of the coat there, within the range that they were fitted on.
mat4 coatInputs(ShadingInputs n, FibrePart part) {
  float depth = coat.selfShadow != 0 ? min(coat.depth * n.thickness, 30.0) : 0.0;
  float voxels = coat.fullLength * max(n.thickness, 0.1) / max(volume.voxel, 1e-9);
  float clumpWidth = log2(clamp(coat.clumpSize / coat.fullLength, 0.15, 2.0));
  // With the light behind the eye, whatever shows is lit.
  float hotSpot =
      exp2(8.0 * (dot(light.toSun, part.toEye) - 1.0)) * float(light.sunColour != vec3(0));
  return mat4(min(part.t * n.height, 1.5), 0.5 * log(1.0 + depth), dot(n.normal, part.tangent),
              dot(n.normal, part.toEye), dot(part.tangent, part.toEye),
              clamp(coat.roughness, 0.12, 0.85), coat.radialRoughness,
              log2(clamp(voxels, 0.25, 16.0)) / 3.0, 0.5 * min(part.key.z, 4.0), part.around.a,
              hotSpot, coat.clump, min(coat.scruff + 3.0 * coat.frizz, 0.9),
              0.5 * coat.clump * clumpWidth, min(4.0 * coat.curl, 1.0),
              abs(dot(part.tangent, part.toEye)));
}

mat2x4 keyInputs(ShadingInputs n, FibrePart part) {
  float sinLight = dot(part.tangent, light.toSun);
  return mat2x4(dot(n.normal, light.toSun), sinLight, dot(light.toSun, part.toEye),
                abs(sinLight + dot(part.tangent, part.toEye)), part.key.x, part.key.x * part.key.y,
                min(light.softness, 1.0), dot(n.outward, light.toSun));
}

mat2x4 fillInputs(ShadingInputs n, FibrePart part) {
  // The glow is mostly the key's where that is strong, and it leaks a little into the key's shadow.
  float keyShare = light.sunColour.g / (light.sunColour.g + 4.0 * kPi * light.ambient[0].g + 1e-9);
  return mat2x4(part.t, coat.tuft, dot(n.outward, part.toEye), length(n.outward),
                0.5 * min(part.key.w, 4.0), coat.lengthVariation,
                keyShare * vec2(1.0 - part.key.x * part.key.y, dot(n.normal, light.toSun)));
}

vec4 keyLobes(FibrePart part, FibrePoint p) {
  float blur = square(0.25 * light.softness);  // the variance of the light's own directions
  return fibreLobes(p.tangent, light.toSun, part.toEye, coat.variance * kLobeVariances + blur,
                    coat.radialRoughness);
}

struct KeyLight {
  vec4 direct;  // scales the depth; softens the shadow; log2 gains of all lobes, and of R
  vec4 forward;  // a term of light that has passed a few fibres; how fast depth dims it
  vec4 diffuse;  // one of light that has passed many; the same
  vec4 soft;     // one of light that bends round solids; scales the first bounce's absorption
  vec4 slopes;   // of those four weights along the strand
  vec4 changes;  // to `soft`'s weight and walk in a solid's shadow, and to its weight and to the
                 // first bounce's with depth
};

KeyLight keyLightOn(ShadingInputs n, FibrePart part) {
  vec4 y[6];
  keyNetwork(coatInputs(n, part), keyInputs(n, part), y);
  return KeyLight(y[0], y[1], y[2], y[3], y[4], y[5]);
}

vec3 fromKey(KeyLight key, FibrePart part, FibrePoint p, vec3 colour) {
  vec4 along = key.slopes * (p.t - part.t);
  float octaves = log2(1.0 + p.sunDepth);
  vec2 soft =
      key.soft.xy + key.changes.xy * (1.0 - p.sun) + vec2(along.w + key.changes.z * octaves, 0);
  vec3 radiance = part.key.x * tinted(vec3(soft, key.soft.z), colour);
  // A wide light's shadows are as soft as the volume's.
  float direct = mix(p.sun * exp(-abs(1.0 + key.direct.x) * p.sunDepth),
                     part.key.x * square(part.key.y),
                     saturate(min(light.softness, 1.0) * abs(key.direct.y)));
  if (p.sun + direct == 0.0) return light.sunColour * radiance;
  vec4 lobes = keyLobes(part, p);
  lobes.x *= coat.shine * exp2(min(key.direct.w, 1.0));
  vec3 absorption = coat.absorption * abs(1.0 + key.soft.w) * colour * colour;
  radiance += direct * exp2(min(key.direct.z + along.x + key.changes.w * octaves, 2.0)) *
              absorbLobes(lobes, absorption, dot(p.tangent, part.toEye));
  vec3 forward = vec3(key.forward.x + along.y - abs(key.forward.w) * p.sunDepth, key.forward.y,
                      key.forward.z * (1.0 + 0.5 * p.sunDepth));
  vec3 diffuse = vec3(key.diffuse.x + along.z - key.diffuse.w * octaves,
                      key.diffuse.y * (1.0 + 0.3 * octaves), key.diffuse.z);
  return light.sunColour * (radiance + p.sun * (tinted(forward, colour) + tinted(diffuse, colour)));
}

struct FillLight {
  vec3 sources[3];  // the lights in the reflected lobe, in the forward one, and from anywhere
  vec3 terms[4];    // of those, and of the glow all round
  float mirrored;   // the log2 of the share of the first that the cuticle returns untinted
  vec4 slopes;      // along the strand, of the three sources' weights and of the glow's
  float deepening;  // of the colour, toward the root
};

FillLight fillLightOn(ShadingInputs n, FibrePart part) {
  vec4 y[8];
  fillNetwork(coatInputs(n, part), fillInputs(n, part), y);
  // Finer than the volume, the coat hides a light by its direction: once from the first bounce, and
  // once from the diffuse light. Each is a plane in the light's direction.
  mat3 axes = mat3(n.normal, n.outward, part.toEye);
  vec4 open = vec4(axes * y[0].xyz, y[0].w);
  vec4 spread = vec4(axes * y[1].xyz, y[1].w);
  float sinEye = dot(part.tangent, part.toEye);
  float level = 1.0 - sinEye * sinEye;
  // Of the reflected lobe and the forward one, in the sine of the light's angle.
  vec2 variances = coat.variance * (level + coat.variance) * exp2(clamp(y[2].xy, -4.0, 6.0));
  float forwardSharpness = saturate(y[4].w), depthSharpness = saturate(y[5].w);

  vec3 reflected = vec3(0), forward = vec3(0), diffuse = vec3(0);
  // A constant bound would be unrolled, and then NVIDIA's driver runs out of registers.
  for (int slab = 0; slab < light.fillFours; ++slab) {
    vec4 seen = volumeSlab(part.place, slab);
    for (int i = 0; i < 4; ++i) {
      vec4 cone = light.fillDirections[4 * slab + i];
      vec3 arriving = light.fillIrradiances[4 * slab + i].rgb * seen[i];
      float offCone = dot(part.tangent, cone.xyz) + sinEye;
      vec2 perWidth = inversesqrt(variances + 0.5 - 0.5 * cone.w);
      vec2 off = vec2(offCone + kLobeShifts.x * level, offCone) * perWidth;
      vec2 lobes = 1.0 + 0.25 * off * off;
      lobes = perWidth / (lobes * lobes);
      float sharp = saturate(dot(open.xyz, cone.xyz) + open.w) *
                    mix(1.0, seen[i] * seen[i], depthSharpness);
      float behind = square(saturate(y[2].w - y[2].z * dot(cone.xyz, part.toEye)));
      reflected += arriving * (sharp * lobes.x);
      forward += arriving * (mix(1.0, sharp, forwardSharpness) * behind * lobes.y);
      diffuse += arriving * max(dot(spread.xyz, cone.xyz) + spread.w, 0.0);
    }
  }
  return FillLight(vec3[](reflected, forward, diffuse),
                   vec3[](y[3].xyz, y[4].xyz, y[5].xyz, y[6].xyz), y[3].w, y[7], y[6].w);
}

vec3 fromFills(FillLight fill, FibrePart part, float t, vec3 colour) {
  vec4 gains = exp2(min(fill.slopes * (t - part.t), 3.0));
  colour *= abs(1.0 - fill.deepening * (t - part.t));
  return gains.x * fill.sources[0] *
             (coat.shine * exp2(min(fill.mirrored, 0.0)) + tinted(fill.terms[0], colour)) +
         gains.y * fill.sources[1] * tinted(fill.terms[1], colour) +
         gains.z * fill.sources[2] * tinted(fill.terms[2], colour) +
         gains.w * part.around.rgb * tinted(fill.terms[3], colour);
}
