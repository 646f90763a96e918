// Poses and culls each strand. light.comp then lights those that show.
#include "fur/notes.glsl"
#include "fur/posed.glsl"
#include "strands/emit.glsl"

void main() {
  uint index;
  bool shows = strandOfThread(threadIndex(), index);
  Strand strand = kNoStrand;
  if (shows) {
    uint slot = slotOfStrand(index);
    uvec4 root = roots[slot];
    Follicle f = follicleOf(root, index);
    strand = drawnStrand(f, slot);
    strand.width *= lodWidening(coat.width, f.root, float(pass.firstId + index) * pass.perCount) *
                    pass.narrowing;
    shows = strandShows(strand);
    if (shows && view.range == 0.0) {
      strandColours[threadIndex()] =
          packNotes(FibreNotes(f.normal, f.outward, albedoOf(f, root), f.height, f.thickness));
    }
  }
  emitShape(threadIndex(), shows, strand);
}
