#pragma once
#include "render/view.h"
SHARED_BEGIN

const uint kBackdropStudio = 1;
const uint kBackdropSky = 2;
const uint kBackdropBlurred = 3;

// Texture units, after those of gpu/shared.h.
const uint kOpenFloorUnit = 15;
const uint kNearDepthsUnit = 16;
const uint kFarDepthsUnit = 17;
const uint kReflectionsUnit = 18;
const uint kSurroundingsUnit = 19;
const uint kNearCastersUnit = 20;
const uint kFarCastersUnit = 21;
const uint kNearFrontsUnit = 22;
const uint kFarFrontsUnit = 23;

const int kShadowTile = 16;  // texels across a tile of a shadow map, which has one front
const int kCasterLevelsAPass = 5;

const int kFillLights = 16;
const int kAmbientTerms = 9;  // spherical harmonics, up to the second band

// Colours are linear. A view of size 0 is not in use.
struct Light {
  View nearShadow;   // tight round the furred bodies
  View farShadow;    // everything else that casts a shadow
  View coatShadow;   // the near view again, at the size of the coats' opacity map
  View floorShadow;  // the near view that the floor has, where an object has one of its own
  // All light but the key, over the whole sphere, as soft lights.
  vec4 fillDirections[kFillLights];   // toward it; w: the cosine of the half-angle of its cone
  vec4 fillIrradiances[kFillLights];  // its radiance, integrated over that cone
  vec4 ambient[kAmbientTerms];        // the same light, as ambientLight() reads it
  vec4 floorArea;   // of the floor's occlusion map: its least X and Z, and 1 over its size
  ivec4 drawnArea;  // the first pixel whose samples were cleared, and the end of them
  vec3 zenith;      // the clear sky's colours, before skyBrightness
  float skyBrightness;
  vec3 horizonSunward;
  float goldenHour;  // 1 with the sun on the horizon, and 0 once it is high
  vec3 horizonOpposite;
  float brightest;  // an upper estimate of a strand's radiance
  uint hasEnvironment;
  float environmentTurns;  // about +Y
  float penumbraSlope;     // the tangent of half the softness
  float strandUnit;        // the radiance that a span stores as 1
  vec3 toSun;              // "sun" is the key light, which may be an environment's
  float softness;          // radians across the sun's disc
  vec3 sunColour;          // irradiance
  float haze;              // optical depth of a metre of air
  vec3 backdropColour;
  float skyLight;
  float clouds;
  uint backdrop;
  uint hasFloor;
  uint transparent;
  vec3 subjectFoot;  // the point of the ground under the subject
  float subjectRadius;
  uint cel;
  uint toneMapped;
  float exposure;       // a factor
  float perCoatReach;   // for slabOf() in the opacity map
  int fillFours;        // groups of four fill lights, up to the last that shines
  uint hasTranslucent;  // samples were cleared, and hold premultiplied colours
  uint hasTraced;
  int samples;  // a pixel, in the picture being drawn
};

SHARED_END
