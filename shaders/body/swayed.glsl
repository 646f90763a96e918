// The sway material on a skinned mesh.
#include "body/skin.glsl"
#include "wind/sway.glsl"

// See sway_paint.h.
layout(std430, binding = kSwayPaintBuffer) readonly buffer SwayPaint { vec4 swayPaint[]; };

vec4 maskOfVertex(int index, Skinned skinned) {
  vec4 paint = swayPaint[index];
  // A gradient turns as a normal does, and its size follows from the rise along it.
  vec3 uphill = unit(normalMatrix(skinned.stageFromBind) * paint.xyz);
  float stretch = dot(uphill, skinned.stageFromBind * unit(paint.xyz));
  vec3 slope = stretch > 1e-20 ? uphill * length(paint.xyz) / stretch : vec3(0);
  return swayMask(skinned.position, vec4(slope, paint.w));
}

// Rodrigues' rotation, of all but the vertices that are rigid, whose mask is negative.
Skinned swungWithWind(int index, Skinned skinned) {
  if (sway.swing.w == 0.0 || swayPaint[index].w < 0.0) return skinned;
  vec3 axis = sway.swing.xyz;
  mat3 crossing = mat3(0, axis.z, -axis.y, -axis.z, 0, axis.x, axis.y, -axis.x, 0);
  mat3 turn = mat3(1) + sin(sway.swing.w) * crossing + (1.0 - cos(sway.swing.w)) * crossing * crossing;
  return Skinned(sway.origin + turn * (skinned.position - sway.origin), turn * skinned.normal,
                 turn * skinned.smoothNormal, turn * skinned.stageFromBind);
}

void applySway(int index, inout Skinned skinned) {
  skinned = swungWithWind(index, skinned);
  vec3 outward = unit(skinned.smoothNormal);
  Swayed swayed = swayVertex(skinned.position, outward, maskOfVertex(index, skinned));
  skinned.position = swayed.position;
  skinned.normal = swayNormal(swayed, unit(skinned.normal));
  skinned.smoothNormal = swayNormal(swayed, outward);
}
