// The wind material. With noise, wind and the refinements off, a vertex moves by
//
//   offset = amplitude * mask * direction * sin(speed * t - frequency * dot(p, waveDirection))
//
// Sway (src/wind/sway.h) turns the settings into the block below. docs/wind.md explains each term.
#include "gpu/math.glsl"
#include "wind/field.glsl"
#include "wind/sway_block.h"

layout(std140, binding = kSwayBlock) uniform SwayUniforms { SwayBlock sway; };

// What the wind does to the sway at one place.
struct SwayAir {
  float gain;  // multiplies the amplitude
  float drop;  // m of sag
};

SwayAir swayAir(vec3 worldPosition) {
  float speed = windSpeedAt(worldPosition) / kSwayWindSpeed;
  // A soft limit: 0 in still air, 1 at kSwayWindSpeed, and tending to kSwayMostGain.
  float force = kSwayMostGain * speed * inversesqrt(square(speed) + square(kSwayMostGain) - 1.0);
  return SwayAir(mix(1.0, force, sway.wind), sway.sag / (1.0 + kSwayLift * square(force)));
}

// An odd function, so that finite differences across the pinned edge give the right slope.
float swayFalloff(float mask) { return sign(mask) * pow(max(abs(mask), 1e-20), sway.falloff); }

// Metres, for the point `p` from the sway's origin. `weight` is the mask after its falloff.
vec3 swayOffset(SwayAir air, vec3 p, float weight, vec3 direction) {
  vec4 noise = sway.noise.weight * sin(waveAngles(sway.noise, p));
  vec4 waves = sway.waves.weight * sin(waveAngles(sway.waves, p) + noise + noise.yzwx - noise.wxyz);
  // The finer waves and the sag grow toward the free end, so leaves flutter more than boughs.
  float wave = waves.x + weight * (waves.y + waves.z + waves.w);
  float drop = air.drop * 0.5 * (1.0 + weight);
  float fold = kSwayDrape * air.drop * sin(dot(sway.drape.xyz, p));
  return weight * ((air.gain * wave + fold) * direction + air.gain * sway.lean - vec3(0, drop, 0));
}

// The offset of a point that may not stretch. It is the end of a chain that runs straight from the
// pinned side, up the mask's slope. Each link turns as the plain sway turns it, unstretched.
vec3 swayKeepingLength(SwayAir air, vec3 p, float mask, vec3 slope, vec3 direction) {
  vec3 stem = mask * slope / max(dot(slope, slope), 1.0 / square(sway.reach));
  vec3 link = stem / float(sway.keepSteps);
  float linkLength = length(link);
  vec3 previous = swayOffset(air, p - stem, swayFalloff(mask - dot(slope, stem)), direction);
  vec3 offset = previous;
  for (int left = int(sway.keepSteps) - 1; left >= 0; --left) {
    vec3 back = link * float(left);
    vec3 next = swayOffset(air, p - back, swayFalloff(mask - dot(slope, back)), direction);
    offset += unit(link + next - previous) * linkLength - link;
    previous = next;
  }
  return offset;
}

vec3 swayOfPoint(vec3 p, float mask, vec3 slope, vec3 direction) {
  SwayAir air = swayAir(p + sway.origin);
  return sway.keepSteps > 0u ? swayKeepingLength(air, p, mask, slope, direction)
                             : swayOffset(air, p, swayFalloff(mask), direction);
}

// The mask before its falloff, in w, and its gradient on stage. `paint` is the same of the vertex's
// own UV, colour or texel.
vec4 swayMask(vec3 worldPosition, vec4 paint) {
  float plane = dot(sway.maskPlane, vec4(worldPosition - sway.origin, 1));
  vec4 mask = vec4(sway.maskPlane.xyz, plane) + sway.paintShare * paint;
  return vec4(mask.xyz, saturate(mask.w));
}

// A swayed vertex, and how the surface around it is deformed.
struct Swayed {
  vec3 position;
  mat3 swayedFromRest;  // for tangents
};

// All on stage. `outward` is the welded normal, so that a mesh swells without cracking.
Swayed swayVertex(vec3 position, vec3 outward, vec4 mask) {
  vec3 p = position - sway.origin;
  vec3 direction = sway.alongNormal != 0u ? outward : sway.direction;
  vec3 offset = swayOfPoint(p, mask.w, mask.xyz, direction);
  Swayed swayed = Swayed((sway.addPosition != 0u ? position : sway.origin) + offset, mat3(1));
  // The chain's reach has no closed form, so clamp it to keep the culling bounds true.
  if (sway.keepSteps > 0u) swayed.position = clamp(swayed.position, sway.lowest, sway.highest);
  if (sway.probe == 0.0 || sway.addPosition == 0u) return swayed;
  for (int axis = 0; axis < 3; ++axis) {
    vec3 aside = mat3(sway.probe)[axis];
    vec3 neighbour = swayOfPoint(p + aside, mask.w + dot(mask.xyz, aside), mask.xyz, direction);
    swayed.swayedFromRest[axis] += (neighbour - offset) / sway.probe;
  }
  return swayed;
}

// The cross product of the deformed tangent and bitangent.
vec3 swayNormal(Swayed swayed, vec3 normal) {
  vec3 tangent = perpendicular(normal);
  vec3 crossed =
      cross(swayed.swayedFromRest * tangent, swayed.swayedFromRest * cross(normal, tangent));
  return dot(crossed, crossed) > 1e-12 ? normalize(crossed) : normal;
}
