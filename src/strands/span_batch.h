#pragma once

#include "gpu/buffer.h"
#include "strands/blocks.h"

namespace pelage {

// Up to kBatchSlots spans, posed and lit for one view by a kernel that uses strands/emit.glsl.
class SpanBatch {
 public:
  // Empties the batch and binds it for filling. At most `spans` of its slots will hold one.
  void begin(const glsl::SpanStyle& style, std::uint32_t spans);
  void bind() const;
  // Whether its strands are of several spans.
  bool jointed() const { return style_.joints > 0; }

  // Runs the current kernel over the spans that show, with kThreadsAnItem threads for each item.
  void dispatchItems() const;
  // The same over every slot.
  void dispatchSlots(std::size_t threadsEach) const;
  const glsl::SpanStyle& style() const { return style_; }
  void drawRibbons() const;

  // Frees its memory if that is far more than it has needed since the last call.
  void releaseExcess();

  // How many strands' worth survived culling. Waits for the GPU.
  std::uint32_t drawn() const;

  static std::size_t bytesFor(std::uint32_t slots, std::uint32_t spans);

 private:
  glsl::SpanStyle style_{};
  std::uint32_t mostSlots_ = 0;  // since releaseExcess()
  Buffer<glm::uvec4> starts_, shapes_, colours_;
  Buffer<std::uint32_t> items_;
  Buffer<glsl::SpanCounters> counters_{1};
};

// The share of the ranks that lodWidening() can keep, of strands no wider than this.
float lodShareAtMost(float lodPixels, float widthInPixels);

}  // namespace pelage
