// Finds the plant that a thread helps to grow. All of it follows from its tile and its number
// there, so it stays where it is however the camera moves.
#include "grass/land.glsl"
#include "strands/span.glsl"

layout(std140, binding = kPassBlock) uniform GrassPassBlock { GrassPass pass; };

struct Plant {
  uint seed;
  vec3 foot;
  vec3 groundNormal;
  float spacing;   // m between the plants of its layer
  float away;      // m from the eye
  float presence;  // falls to 0 as its layer ends
};

// A sphere against the frustum's sides, with two pixels to spare.
bool ballShows(vec3 centre, float radius) {
  vec3 p = viewPoint(view, centre);
  vec2 slope = (max(view.centre, view.size - view.centre) + 2.0) / view.focal;
  return all(lessThan(abs(p.xy) - slope * p.z, radius * sqrt(1.0 + slope * slope)));
}

// False if it is too far away, or culled.
bool findPlant(out Plant plant) {
  uint tile = pass.firstTile + groupIndex();
  uint layer = 0;
  for (uint i = 1; i < kGrassLayers; ++i) layer += tile >= pass.windows[i].start ? 1u : 0u;
  GrassWindow window = pass.windows[layer];
  tile -= window.start;
  ivec2 cell = window.first + ivec2(tile % window.across, tile / window.across);

  // One plant in each square of a 4 by 4 grid leaves no bald patch.
  uint number = gl_LocalInvocationIndex / kBladesAPlant;
  ivec2 plot = 4 * cell + ivec2(number & 3, number >> 2);
  plant.seed = hash(ivec3(plot, layer));
  plant.spacing = 0.25 * window.tile;
  vec2 place = (vec2(plot) + random2(plant.seed)) * plant.spacing;
  Ground ground = groundAt(place);
  plant.foot = vec3(place.x, ground.height, place.y);
  plant.groundNormal = ground.normal;
  plant.away = distance(plant.foot, view.eye);
  const float kFadeStart = 0.6;  // of the layer's radius: plants narrow from here, so none pops
  plant.presence = 1.0 - smoothstep(kFadeStart, 1.0, plant.away / window.radius);
  float radius = kLongestBlade * meadow.height + kMostWidening * meadow.width;
  return plant.presence > 0.0 && (style.cull == 0 || ballShows(plant.foot, radius));
}
