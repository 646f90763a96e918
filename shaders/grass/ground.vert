// The ground as one strip of ever wider rings round the eye. Its light is found here, at the few
// vertices, as that of the grass which the eye would meet there.
#include "grass/land.glsl"
#include "grass/leaf.glsl"

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 sunlit;  // the radiance that a white meadow has from the sun
layout(location = 2) out vec3 skylit;
layout(location = 3) out float sunShare;

void main() {
  const float kFirstRing = 12.0;  // m: the scale at which rings begin to widen
  const float kLastRing = 2500.0;
  uint inRing = gl_VertexID % (2 * kGroundSectors + 2);
  float ring = float(gl_VertexID / (2 * kGroundSectors + 2) + (inRing & 1)) / float(kGroundRings);
  float turn = 2.0 * kPi * float(inRing / 2 % kGroundSectors) / float(kGroundSectors);
  float farthest = max(kLastRing, 20.0 * view.eye.y);
  float radius = kFirstRing * (pow(farthest / kFirstRing, ring) - 1.0);
  vec2 place = view.eye.xz + radius * vec2(cos(turn), sin(turn));
  Ground ground = groundAt(place);
  position = vec3(place.x, ground.height, place.y);
  gl_Position = view.clipFromWorld * vec4(position, 1);

  // Where blades are dense the ground shows only in the dark between them. Where they thin out it
  // stands in for them, and the more slanting the view, the nearer their tips.
  vec3 toEye = unit(view.eye - position);
  float away = distance(view.eye, position);
  float standIn = max(smoothstep(0.3 * meadow.reach, 0.9 * meadow.reach, away), away / (away + 5.0 * meadow.thinning));
  float depth = mix(0.9, 0.13 + 0.3 * saturate(dot(toEye, ground.normal)), standIn);
  vec2 sides = meanCosines(toEye);
  sunlit = sunlitLeaf(vec3(1), sides.x, sides.y, 0.0, toEye);
  sunShare = sunInSward(depth, ground.normal) * sunThroughClouds(place);
  skylit = skyInSward(depth) * skyOnLeaves();
}
