// Poses, culls and lights each strand for the camera.
#include "fur/lighting.glsl"
#include "fur/posed.glsl"
#include "strands/emit.glsl"

void main() {
  uint index;
  bool shows = strandOfThread(threadIndex(), index);
  Strand strand = kNoStrand;
  mat4x3 colours = mat4x3(0);
  if (shows) {
    uint slot = slotOfStrand(index);
    uvec4 root = roots[slot];
    Follicle f = follicleOf(root, index);
    strand = drawnStrand(f, slot);
    strand.width *= lodWidening(coat.width, f.root, float(pass.firstId + index) * pass.perCount);
    shows = strandShows(strand);
    if (shows) {
      mat2x3 albedo = albedoOf(f, root);
      vec3 point = f.root;
      for (int i = 0; i < 4; ++i) {
        float t = float(i) / 3.0;
        vec3 tangent = unit(strand.links[max(i - 1, 0)] + strand.links[min(i, 2)]);
        colours[i] = lightFibre(f, point, tangent, t, mix(albedo[0], albedo[1], t));
        point += strand.links[min(i, 2)];
      }
    }
  }
  emitStrand(threadIndex(), shows, strand, colours);
}
