#pragma once

#include <fmt/format.h>

#include "core/atomic_file.h"

namespace pelage {

// Formatted text, whatever the locale. A float is the shortest that reads back as the same value.
class TextFile {
 public:
  explicit TextFile(AtomicFile& file) : file_(file) {}

  template <class... Args>
  void print(fmt::format_string<Args...> format, Args&&... args) {
    constexpr std::size_t kBatch = 1U << 18U;
    fmt::format_to(fmt::appender(text_), format, std::forward<Args>(args)...);
    if (text_.size() >= kBatch) flush();
  }

  void close() {
    flush();
    file_.close();
  }

 private:
  void flush() {
    file_.write({text_.data(), text_.size()});
    text_.clear();
  }

  AtomicFile& file_;
  fmt::memory_buffer text_;
};

}  // namespace pelage
