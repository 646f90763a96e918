#pragma once
#include "render/view.h"
SHARED_BEGIN

const uint kBackdropStudio = 1;
const uint kBackdropSky = 2;

// Colours are linear. A view of size 0 is not in use.
struct Light {
  View nearShadow;  // tight round the furred bodies
  View farShadow;   // everything else that casts a shadow
  View coatShadow;  // the near view again, at the size of the coats' opacity map
  vec3 toSun;
  float softness;  // radians across the sun's disc
  vec3 sunColour;  // irradiance
  float haze;      // optical depth of a metre of air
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
  float exposure;      // a factor
  float perCoatReach;  // for slabOf() in the opacity map
  uint padding;
  uint hasTranslucent;  // samples were cleared, and hold premultiplied colours
  uint hasTraced;
  int samples;  // a pixel, in the picture being drawn
};

SHARED_END
