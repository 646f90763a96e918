#pragma once

#include <vector>

#include "gpu/buffer.h"
#include "strands/blocks.h"

namespace pelage {

// Up to kBatchSlots strands, posed and lit for one view by a kernel that uses strands/emit.glsl.
class StrandBatch {
 public:
  // Makes room. What the batch held is lost.
  void reserve(std::uint32_t slots);

  // Empties the batch and binds it for filling. It sets style.spareItems itself.
  void begin(const glsl::StrandStyle& style);
  void bind() const;

  // Runs the current kernel over the strands that show, with kThreadsAnItem threads for each item.
  void dispatchItems() const;
  void drawRibbons() const;

  // How many survived culling. Waits for the GPU.
  std::uint32_t drawn() const;

 private:
  glsl::StrandStyle style_{};
  Buffer<glm::uvec4> roots_, shapes_, colours_;
  Buffer<std::uint32_t> items_;
  Buffer<glsl::StrandCounters> counters_;
};

// The share of the ranks that lodWidening() can keep, of strands no wider than this.
float lodShareAtMost(const glsl::StrandStyle& style, float widthInPixels);

// The strands of one view, from every coat and meadow.
struct StrandList {
  // How they are to be drawn. Each producer copies this and fills in what is its own.
  glsl::StrandStyle style{};
  // For ribbons that choose their own number of segments: times as many.
  std::uint32_t fineness = 1;
  bool mayThin = true;  // by level of detail
  bool dense = false;   // so many that it pays to look for those that others hide
  std::vector<const StrandBatch*> batches;
  // m: the deepest that strands lie before the surface that they grow on, along a slanting ray.
  float reach = 0;

  void add(const StrandBatch& batch, float strandLength) {
    batches.push_back(&batch);
    reach = glm::max(reach, 2 * strandLength);
  }
  float perReach() const { return 1 / glm::max(reach, 1e-5f); }
  void clear() {
    batches.clear();
    reach = 0;
    dense = false;
  }
};

}  // namespace pelage
