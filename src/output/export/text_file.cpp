#include "output/export/text_file.h"

#include <algorithm>

#include "core/parallel.h"

namespace pelage {

void TextFile::printRanges(std::size_t count, std::size_t itemBytes,
                           const std::function<char*(char*, std::size_t, std::size_t)>& write) {
  constexpr std::size_t kChunkBytes = 1U << 18U;
  constexpr std::size_t kChunks = 32;  // in a batch
  const std::size_t each = std::max<std::size_t>(kChunkBytes / itemBytes, 1);
  for (std::size_t first = 0; first < count; first += each * kChunks) {
    const std::size_t chunks = std::min((count - first + each - 1) / each, kChunks);
    filling_.resize(std::max(filling_.size(), chunks));
    const auto fill = [&](std::size_t c) {
      const std::size_t begin = first + c * each;
      const std::size_t end = std::min(begin + each, count);
      std::vector<char>& room = filling_[c].room;
      room.resize(std::max(room.size(), (end - begin) * itemBytes));
      filling_[c].size = write(room.data(), begin, end) - room.data();
    };
    parallelFor(chunks, fill, 1);
    flush();
    std::swap(filling_, filled_);
    writing_ = std::async(std::launch::async, [this, chunks] {
      for (std::size_t c = 0; c < chunks; ++c)
        file_.write({filled_[c].room.data(), filled_[c].size});
    });
  }
}

void TextFile::flush() {
  if (writing_.valid()) writing_.get();
  file_.write({text_.data(), text_.size()});
  text_.clear();
}

void TextFile::close() {
  flush();
  file_.close();
}

}  // namespace pelage
