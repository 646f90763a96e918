// A chunk of a coat: its settings and its roots.
#include "fur/blocks.h"
#include "gpu/packing.glsl"

layout(std140, binding = kObjectBlock) uniform CoatBlock { CoatParams coat; };
layout(std140, binding = kPassBlock) uniform CoatPassBlock { CoatPass pass; };

layout(std430, binding = kRootBuffer) restrict readonly buffer Roots { uvec4 roots[]; };

const float kEarthGravity = 9.81;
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
