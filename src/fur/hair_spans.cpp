#include "fur/hair_spans.h"

#include "gpu/commands.h"
#include "gpu/program.h"

namespace pelage {

void emitHair(const PosedLayer& posed, std::uint32_t strands, glsl::SpanStyle style,
              const glsl::CoatPass& pass, SpanList& spans) {
  constexpr float kThickness = 0.3f;  // of its length: about how deep hair lies when it hangs
  constexpr std::uint32_t kMostRibbonSegments = 24;
  const FurLayer& layer = posed.layer;
  if (layer.hair()->params().guides == 0) return;
  const std::uint32_t each = layer.hair()->spansAStrand();
  style.joints = each - 1;
  style.segments = (style.segments + each - 1) / each;
  style.ribbonSegments =
      style.segments != 0 ? style.segments : glm::min(style.ribbonSegments, kMostRibbonSegments);
  style.freePath *= kThickness;
  useProgram("fur/hair/emit.comp");
  posed.colliders.bind();
  // A power of two, so that no batch lies across two chunks.
  const std::uint32_t batch = std::bit_floor(glsl::kBatchSlots / each);
  for (std::uint32_t first = 0; first < strands; first += batch) {
    layer.forChunks(posed.mesh, first, glm::min(first + batch, strands), pass,
                    [&](const glsl::CoatPass& chunk) {
                      style.slots = threadsFor(chunk) * each;
                      spans.add(style, (chunk.end - chunk.first) * each,
                                kThickness * layer.settings().length);
                      dispatch(threadsFor(chunk), glsl::kLineGroup);
                    });
  }
}

}  // namespace pelage
