// What the solver keeps of each strand of four points.
#include "fur/coat.glsl"

#ifndef STATE_ACCESS
#define STATE_ACCESS readonly
#endif
layout(std430, binding = kDirectionBuffer) STATE_ACCESS restrict buffer Directions {
  uvec4 directions[];
};
layout(std430, binding = kSwingBuffer) STATE_ACCESS restrict buffer Swings { uvec2 swings[]; };

const uint kNoDirection = 0x80008000u;  // a shaved root's; packDirection never gives this

// Links keep their length exactly, since only their directions are kept. The points follow the
// root, however the skin moves between steps.
struct StrandState {
  uvec3 directions;  // packDirection, on stage
  uvec3 swings;      // packShared: how each changed in the last step
};

StrandState loadState(uint slot) {
  return StrandState(directions[slot].xyz, uvec3(directions[slot].w, swings[slot]));
}
