#pragma once

#include <bit>
#include <cstring>
#include <string_view>

#include "core/error.h"
#include "model/curves/curves.h"

namespace pelage {

static_assert(std::endian::native == std::endian::little);

// These give what the file says, for finishCurves(). A width or colour that is
// negative is one that the file lacks. Their messages leave out the path.
Curves readAlembic(std::string_view bytes);
Curves readHair(std::string_view bytes);
Curves readTressFx(std::string_view bytes);

struct Lines {
  Curves curves;
  bool besideFaces = false;
};
Lines readObjLines(std::string_view text);
Lines readGltfLines(std::string_view bytes, const std::string& path);

// Checks and tidies what a reader gave. Its messages have the path.
Curves finishCurves(Curves curves, const std::string& path);

inline constexpr float kLacking = -1;

// Throws before there would be too many.
void checkCurveLimits(std::uint64_t curves, std::uint64_t points);

// Adds `more`, whose groups are already indices into the names of `all`.
void appendCurves(Curves& all, const Curves& more);

// The `count` items of `each` bytes from `offset` on, or an error that says the file is cut short.
std::string_view bytesAt(std::string_view file, std::uint64_t offset, std::uint64_t count,
                         std::size_t each = 1);

template <class T>
std::vector<T> arrayAt(std::string_view file, std::uint64_t offset, std::uint64_t count) {
  const std::string_view bytes = bytesAt(file, offset, count, sizeof(T));
  std::vector<T> items(count);
  if (count > 0) std::memcpy(static_cast<void*>(items.data()), bytes.data(), bytes.size());
  return items;
}

template <class T>
T valueAt(std::string_view file, std::uint64_t offset) {
  T value;
  std::memcpy(static_cast<void*>(&value), bytesAt(file, offset, sizeof(T)).data(), sizeof(T));
  return value;
}

template <class... Args>
[[noreturn]] void failGroom(fmt::format_string<Args...> format, Args&&... args) {
  fail("{}. Export the groom again.", fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace pelage
