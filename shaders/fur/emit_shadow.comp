// Poses and culls each strand of a sample for the sun.
#include "fur/posed.glsl"
#include "strands/emit.glsl"

void main() {
  uint index;
  bool shows = strandOfThread(threadIndex(), index);
  Strand strand = kNoStrand;
  if (shows) {
    uint slot = slotOfStrand(index);
    strand = drawnStrand(follicleOf(roots[slot], index), slot);
    shows = strandShows(strand);
  }
  emitStrand(threadIndex(), shows, strand, mat4x3(0));
}
