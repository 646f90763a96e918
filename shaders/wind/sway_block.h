#pragma once

#include "wind/field.h"

SHARED_BEGIN

const float kSwayWindSpeed = 5.0f;  // m/s at which the wind leaves the amplitude as it is set
const float kSwayMostGain = 2.5f;   // what a gale multiplies it by
const float kSwayLift = 6.0f;       // a wind of kSwayWindSpeed divides the sag by 1 + this
const float kSwayDrape = 0.05f;     // depth of the folds in what sags, against the sag

// Everything is on the stage's axes, whatever sway.space is, and measured from `origin`.
struct SwayBlock {
  PlaneWaves waves;  // the main wave and three finer ones, weighted in metres
  PlaneWaves noise;  // weighted in radians
  vec4 maskPlane;    // mask = dot(maskPlane, (p, 1)) + paintShare * the vertex's own
  vec4 drape;        // rad/m across the folds of what sags; w is unused
  vec4 swing;        // of a flag's cloth round the origin, before it sways: an axis, and radians
  vec3 origin;
  float paintShare;
  vec3 direction;
  uint alongNormal;
  vec3 lean;    // m
  float sag;    // m
  vec3 lowest;  // corners of the culling bounds
  float falloff;
  vec3 highest;
  float wind;
  float reach;     // m across the object
  float probe;     // m to the neighbours that give the normal; 0 keeps stale normals
  uint keepSteps;  // links of the chain that keeps lengths; 0 lets it stretch
  uint addPosition;
};

SHARED_END
