// Poses and culls each strand. light.comp then lights those that show.
#include "fur/pigment.glsl"
#include "fur/posed.glsl"
#include "fur/shading_inputs.glsl"
#include "strands/emit.glsl"

void main() {
  uint index;
  bool shows = strandOfThread(threadIndex(), index);
  uint slot = slotOfStrand(index);
  uvec4 root = shows ? roots[slot] : uvec4(0);
  shows = !isShaved(root);
  Span span = kNoSpan;
  if (shows) {
    Follicle f = follicleOf(root, index);
    span = drawnSpan(f, slot);
    span.width *= lodWidening(float(pass.firstId + index) * pass.perCount);
    shows = spanShows(span);
    if (shows && view.range == 0.0) {
      ShadingInputs n =
          ShadingInputs(f.normal, f.outward, pigmentOf(f, slot), f.height, f.thickness);
      storeForLighting(threadIndex(), packShadingInputs(n));
    }
  }
  emitShape(threadIndex(), shows, span);
}
