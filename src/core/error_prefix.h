#pragma once

#include <string_view>

#include "core/error.h"

namespace pelage {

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
