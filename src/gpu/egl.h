#pragma once

#include <functional>

namespace pelage {

// Makes a context current with no display, on a GPU if there is one. Returns what closes it.
std::function<void()> openEglContext(bool debug);

}  // namespace pelage
