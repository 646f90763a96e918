#pragma once

#include "gpu/buffer.h"
#include "strands/blocks.h"

namespace pelage {

// Many batches keep their counters in one buffer, which is cleared at once: a write for each would
// make the kernels that fill them wait for one another.
struct alignas(kBlockAlignment) BatchCounters : glsl::SpanCounters {};

// Up to kBatchSlots spans, posed and lit for one view by a kernel that uses strands/emit.glsl.
class SpanBatch {
 public:
  // Its counters are that item of a buffer, which must outlive it.
  SpanBatch(const Buffer<BatchCounters>& counters, std::size_t index)
      : counters_(&counters), index_(index) {}

  // Binds it for filling, once its counters are 0. At most `spans` of its slots will hold one.
  void begin(const glsl::SpanStyle& style, std::uint32_t spans);
  void bind() const;

  // Runs the current kernel over the spans that show, with that many threads for each item.
  void dispatchItems() const;
  unsigned threadsAnItem() const { return style_.splats != 0 ? 1 : glsl::kSharesAnItem; }
  // The same over every slot.
  void dispatchSlots(std::size_t threadsEach) const;
  const glsl::SpanStyle& style() const { return style_; }
  void drawRibbons() const;

  // Frees its memory if that is far more than it has needed since the last call.
  void releaseExcess();

  // How many strands' worth survived culling. Waits for the GPU.
  std::uint32_t drawn() const;

  static std::size_t bytesFor(std::uint32_t slots, std::uint32_t spans, bool splats);

 private:
  glsl::SpanStyle style_{};
  std::uint32_t mostSlots_ = 0;  // since releaseExcess()
  Buffer<glm::uvec4> starts_, shapes_, colours_;
  Buffer<std::uint32_t> items_;
  const Buffer<BatchCounters>* counters_;
  std::size_t index_;
};

}  // namespace pelage
