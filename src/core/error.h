#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace pelage {

// Bad input or a failed job. The message names the file or key, the cause and the remedy.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
  throw Error(fmt::format(format, std::forward<Args>(args)...));
}

// Returns work(), and puts "PREFIX: " before the message of any Error that it throws.
template <class Work>
auto withErrorPrefix(std::string_view prefix, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    fail("{}: {}", prefix, error.what());
  }
}

}  // namespace pelage
