#pragma once

#include <fmt/compile.h>
#include <fmt/format.h>

#include <array>
#include <functional>
#include <glm/glm.hpp>
#include <vector>

#include "core/atomic_file.h"
#include "core/vectors.h"

namespace pelage {

// Writes text into a buffer that is known to be large enough.
class TextCursor {
 public:
  static constexpr std::size_t kNumberBytes = 24;  // at most, with a separator

  explicit TextCursor(char* at) : at_(at) {}
  char* at() const { return at_; }

  TextCursor& operator<<(char letter) {
    *at_++ = letter;
    return *this;
  }
  template <class Number>
  requires std::is_arithmetic_v<Number> TextCursor& operator<<(Number number) {
    at_ = fmt::format_to(at_, FMT_COMPILE("{}"), number);
    return *this;
  }
  // From 0 to 1, to four places: more digits would only swell the file.
  TextCursor& fraction(float value) {
    const int whole = roundPositive(1e4f * glm::clamp(value, 0.f, 1.f));
    if (whole % 10'000 == 0) return *this << (whole == 0 ? '0' : '1');
    *this << '0' << '.';
    for (const int place : {1000, 100, 10, 1}) *this << static_cast<char>('0' + whole / place % 10);
    return *this;
  }

 private:
  char* at_;
};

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

  // Calls write(cursor, i) for each i below `count`, on all cores. Each writes `numbers` at most.
  template <class Write>
  void printEach(std::size_t count, std::size_t numbers, const Write& write) {
    printRanges(count, numbers * TextCursor::kNumberBytes,
                [&](char* start, std::size_t begin, std::size_t end) {
                  TextCursor cursor(start);
                  for (std::size_t i = begin; i < end; ++i) write(cursor, i);
                  return cursor.at();
                });
  }

  void close();

 private:
  void printRanges(std::size_t count, std::size_t itemBytes,
                   const std::function<char*(char*, std::size_t, std::size_t)>& write);
  void flush();

  AtomicFile& file_;
  fmt::memory_buffer text_;
  std::array<std::vector<char>, 32> buffers_;  // one for each chunk in flight
};

}  // namespace pelage
