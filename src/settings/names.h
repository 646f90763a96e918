#pragma once

#include <algorithm>
#include <string_view>

#include "core/error.h"
#include "core/text.h"
#include "core/utf8.h"

namespace pelage {

// The names of objects and layers are parts of keys, and name tables in scene files.

inline bool breaksName(unsigned char c) {
  return c == '.' || c == '=' || c < ' ';
}

// `what` is "an object" or "a layer".
inline void checkName(std::string_view name, std::string_view what) {
  constexpr std::size_t kLongest = 200;  // bytes
  if (!isUtf8(name)) fail("\"{:.200}\" cannot name {}. Use UTF-8 text.", escapeBytes(name), what);
  if (name.empty() || name.size() > kLongest || trimmed(name) != name ||
      std::ranges::any_of(name, breaksName)) {
    fail("\"{:.200}\" cannot name {}. Use a short name, without . or = or a space at its end.",
         name, what);
  }
}

}  // namespace pelage
