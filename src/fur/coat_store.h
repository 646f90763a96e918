#pragma once

#include <memory>
#include <vector>

#include "fur/blocks.h"
#include "gpu/buffer.h"
#include "groom/groom.h"
#include "strands/blocks.h"

namespace pelage {

// A coat's roots and motion on the GPU: 40 bytes a strand, in chunks that each fill one batch.
class CoatStore {
 public:
  static constexpr std::uint32_t kChunk = glsl::kBatchSlots;

  explicit CoatStore(std::shared_ptr<Groom> groom) : groom_(std::move(groom)) {}

  // Makes room for `strands`, keeping those that are there.
  void reserve(std::uint32_t strands);
  // Frees the chunks that `strands` do not need.
  void trim(std::uint32_t strands);
  // Returns whether that changed anything.
  bool setPaint(std::span<const Dab> paint);

  // Runs `work(chunk, pass)` with each chunk that holds some of the strands from `first` up to
  // `end` bound in turn. It fills in the pass's range.
  template <class Work>
  void forChunks(std::uint32_t first, std::uint32_t end, glsl::CoatPass pass, Work work) const {
    for (std::uint32_t chunk = first / kChunk; first < end && chunk * kChunk < end; ++chunk) {
      bind(chunk, first, end, pass);
      work(chunk, pass);
    }
  }

  bool painted() const { return !paint_.empty(); }
  const Groom& groom() const { return *groom_; }

 private:
  struct Chunk {
    Buffer<Root> roots;
    Buffer<glm::uvec4> directions;
    Buffer<glm::uvec2> swings;
  };

  void bind(std::uint32_t chunk, std::uint32_t first, std::uint32_t end,
            glsl::CoatPass& pass) const;
  void upload(SlotRange range);

  std::shared_ptr<Groom> groom_;  // other stages may share it, with other paint
  std::vector<Dab> paint_;
  std::uint64_t paintRevision_ = 0;  // the groom's, when this store last painted it
  std::vector<Chunk> chunks_;
  std::uint32_t layers_ = 0;
};

// Threads for one pass of strandOfThread().
inline std::uint32_t threadsFor(const glsl::CoatPass& pass) {
  return pass.ranks * kPatches;
}

}  // namespace pelage
