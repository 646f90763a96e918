#include "output/export/text_file.h"

#include <tbb/parallel_pipeline.h>

#include <algorithm>

namespace pelage {

// Chunks are formatted in parallel, and written in order.
void TextFile::printRanges(std::size_t count, std::size_t itemBytes,
                           const std::function<char*(char*, std::size_t, std::size_t)>& write) {
  constexpr std::size_t kChunkBytes = 1U << 18U;
  const std::size_t each = std::max<std::size_t>(kChunkBytes / itemBytes, 1);
  std::size_t chunks = 0;
  const auto next = [&](tbb::flow_control& flow) {
    if (chunks * each >= count) flow.stop();
    return chunks++;
  };
  const auto format = [&](std::size_t chunk) {
    std::vector<char>& buffer = buffers_[chunk % buffers_.size()];
    const std::size_t end = std::min((chunk + 1) * each, count);
    buffer.resize(std::max(buffer.size(), (end - chunk * each) * itemBytes));
    return std::string_view(buffer.data(), write(buffer.data(), chunk * each, end));
  };
  flush();
  using Mode = tbb::filter_mode;
  tbb::parallel_pipeline(
      buffers_.size(),
      tbb::make_filter<void, std::size_t>(Mode::serial_in_order, next) &
          tbb::make_filter<std::size_t, std::string_view>(Mode::parallel, format) &
          tbb::make_filter<std::string_view, void>(
              Mode::serial_in_order, [&](std::string_view text) { file_.write(text); }));
}

void TextFile::flush() {
  file_.write({text_.data(), text_.size()});
  text_.clear();
}

void TextFile::close() {
  flush();
  file_.close();
}

}  // namespace pelage
