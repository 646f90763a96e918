// A chunk of a coat: its roots, and what the solver keeps of each strand.
#include "fur/blocks.h"
#include "gpu/packing.glsl"

layout(std140, binding = kObjectBlock) uniform CoatBlock { CoatParams coat; };
layout(std140, binding = kPassBlock) uniform CoatPassBlock { CoatPass pass; };

#ifndef STATE_ACCESS
#define STATE_ACCESS readonly
#endif
layout(std430, binding = kRootBuffer) restrict readonly buffer Roots { uvec4 roots[]; };
layout(std430, binding = kDirectionBuffer) STATE_ACCESS restrict buffer Directions {
  uvec4 directions[];
};
layout(std430, binding = kSwingBuffer) STATE_ACCESS restrict buffer Swings { uvec2 swings[]; };

const uint kPatches = 1u << kPatchBits;

uint reversePatch(uint bits) { return bitfieldReverse(bits) >> (32 - kPatchBits); }

uint slotOfStrand(uint strand) {
  uint rank = strand >> kPatchBits;
  uint run = min(1u << findMSB(rank | 1u), kRun);
  uint inRun = rank & (run - 1u);
  return (rank - inRun) * kPatches + reversePatch(strand % kPatches) * run + inRun;
}

// Threads go patch by patch, so that neighbours share triangles, voxels and pixels.
// False if this one has no strand.
bool strandOfThread(uint thread, out uint strand) {
  uint patchIndex = uint((float(thread) + 0.5) / float(pass.ranks));  // exact, and cheaper
  uint rank = (pass.first >> kPatchBits) + thread - patchIndex * pass.ranks;
  strand = (rank << kPatchBits) + reversePatch(patchIndex);
  return patchIndex < kPatches && strand >= pass.first && strand < pass.end;
}

// A root that paint has shaved is not simulated.
bool isShaved(uvec4 root) { return (root.z & 255u) == 0; }
const uint kNoDirection = 0x80008000u;  // marks its state; packDirection never gives this

// Links keep their length exactly, since only their directions are kept. The points follow the
// root, however the skin moves between steps.
struct StrandState {
  uvec3 directions;  // packDirection, on stage
  uvec3 swings;      // packShared: how each changed in the last step
};

StrandState loadState(uint slot) {
  return StrandState(directions[slot].xyz, uvec3(directions[slot].w, swings[slot]));
}
