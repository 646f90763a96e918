#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace pelage {

// What the current context offers.
struct Device {
  std::string renderer;
  bool software = false;
  std::size_t maxStorageBlock = 0;  // bytes
  int maxSamples = 1;
  int maxTextureSize = 0;
  // An optional extension, in use unless the variable PELAGE_CORE_GL is set.
  bool atomics64 = false;
};

// What Pelage's GL owners hold now.
struct GpuUsage {
  std::int64_t bytes = 0;
  std::int64_t objects = 0;
};

const Device& device();
GpuUsage& gpuUsage();

// The errors that the driver has reported since the last call. Any is a bug.
std::vector<std::string> takeGlErrors();

// Loads GL through the current context and checks its version. For Context alone.
using GlFunction = void (*)();
void openDevice(GlFunction (*load)(const char*), bool debug);

// Throws if the allocation just made, of `bytes`, failed.
void checkAllocation(std::size_t bytes);

}  // namespace pelage
