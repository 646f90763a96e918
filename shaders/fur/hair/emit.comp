// Poses each long strand, and culls each of its spans. light.comp then lights those that show.
#include "fur/hair/drawn.glsl"
#include "fur/shading_inputs.glsl"
#include "strands/emit.glsl"

void main() {
  uint strand;
  bool grows = strandOfThread(threadIndex(), strand);
  grows = grows && !isShaved(roots[slotOfStrand(strand)]);
  Hair h;
  float widening = 0.0;
  uvec4 inputs = uvec4(0);
  if (grows) {
    h = hairOf(strand);
    widening = lodWidening(float(pass.firstId + strand) * pass.perCount);
    grows = widening * h.f.width > 0.0;
  }
  if (grows) {
    poseStrand(h, strand);
    beginSpans(h);
    if (view.range == 0.0) {
      inputs = packShadingInputs(ShadingInputs(h.f.normal, h.f.outward,
                                               hairPigment(h, slotOfStrand(strand)), h.f.height,
                                               h.f.thickness));
    }
  }
  for (uint i = 0; i <= style.joints; ++i) {
    uint slot = i * pass.ranks * kPatches + threadIndex();
    Span span = kNoSpan;
    if (grows) span = nextSpan(h);
    span.width *= widening;
    bool shows = spanShows(span);
    if (shows && view.range == 0.0) storeForLighting(slot, inputs);
    emitShape(slot, shows, span);
    barrier();  // the next span reuses its shared memory
  }
}
