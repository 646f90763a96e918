// Poses and lights the blades within kNearGrass, and writes one draw for each tile. The plants keep
// their order, so that blades which cross give the same pixels every time.
#include "grass/blade_lighting.glsl"

layout(local_size_x = kBladesATile) in;
layout(std430, binding = kNearBladeBuffer) restrict writeonly buffer Blades { NearBlade blades[]; };
layout(std430, binding = kNearDrawBuffer) restrict writeonly buffer Draws { NearDraw draws[]; };

shared uint plantsShown;  // a bit each

void main() {
  Plant plant;
  bool shows = findPlant(plant) && plant.away < kNearGrass;
  uint plantBit = 1u << (gl_LocalInvocationIndex / kBladesAPlant);
  uint part = gl_LocalInvocationIndex % kBladesAPlant;
  if (gl_LocalInvocationIndex == 0) plantsShown = 0;
  barrier();
  if (shows && part == 0) atomicOr(plantsShown, plantBit);
  barrier();
  uint first = groupIndex() * kBladesATile;
  if (gl_LocalInvocationIndex == 0) {
    uint count = bitCount(plantsShown) * kBladesAPlant;
    draws[groupIndex()] = NearDraw(count * kNearVertices, 1, first * kNearVertices, 0);
  }
  if (!shows) return;

  Blade blade = growBlade(plant);
  mat4x3 colours = lightBlade(plant, blade);
  NearBlade stored;
  stored.root = blade.span.root;
  stored.width = blade.width;
  for (int i = 0; i < 3; ++i) stored.links[i] = vec4(blade.span.links[i], blade.side[i]);
  for (int i = 0; i < 4; ++i) stored.colours[i] = packShared(colours[i]);
  bool swapped = dot(cross(blade.span.links[1], plant.foot - view.eye), blade.side) < 0.0;
  stored.strandWidth = swapped ? -blade.span.width : blade.span.width;
  const float kMorphStart = 0.7;  // of kNearGrass: see near.vert
  stored.strandShare = smoothstep(kMorphStart * kNearGrass, kNearGrass, plant.away);
  blades[first + bitCount(plantsShown & (plantBit - 1)) * kBladesAPlant + part] = stored;
}
