#include "output/export/text_file.h"

#include <algorithm>
#include <utility>

#include "core/parallel.h"

namespace pelage {

void TextFile::printRanges(std::size_t count, std::size_t itemBytes,
                           const std::function<char*(char*, std::size_t, std::size_t)>& write) {
  constexpr std::size_t kChunkBytes = 1U << 18U;
  constexpr std::size_t kChunks = 32;  // in a batch
  const std::size_t each = std::max<std::size_t>(kChunkBytes / itemBytes, 1);
  for (std::size_t first = 0; first < count; first += each * kChunks) {
    const std::size_t chunks = std::min((count - first + each - 1) / each, kChunks);
    Batch& batch = batches_[next_++ % batches_.size()];
    if (batch.written.valid()) batch.written.get();
    batch.head = fmt::to_string(text_);
    text_.clear();
    batch.chunks.resize(std::max(batch.chunks.size(), chunks));
    const auto fill = [&](std::size_t c) {
      const std::size_t begin = first + c * each;
      const std::size_t end = std::min(begin + each, count);
      std::vector<char>& room = batch.chunks[c].room;
      room.resize(std::max(room.size(), (end - begin) * itemBytes));
      batch.chunks[c].size = write(room.data(), begin, end) - room.data();
    };
    parallelFor(chunks, fill, 1);
    const auto writeBatch = [this, &batch, chunks](std::shared_future<void> before) {
      // It lets go of the one before, or a file's futures would be one long chain.
      if (before.valid()) std::exchange(before, {}).get();
      file_.write(batch.head);
      for (const Chunk& chunk : std::span(batch.chunks).first(chunks)) {
        file_.write({chunk.room.data(), chunk.size});
      }
    };
    batch.written = lastWrite_ = std::async(std::launch::async, writeBatch, lastWrite_);
  }
}

void TextFile::flush() {
  if (lastWrite_.valid()) lastWrite_.get();
  file_.write({text_.data(), text_.size()});
  text_.clear();
}

void TextFile::close() {
  flush();
  file_.close();
}

}  // namespace pelage
