#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace pelage {

// Counts of shader storage blocks. OpenGL promises fewer than Pelage's shaders use.
struct StorageLimits {
  int bindings = 0;
  int compute = 0;  // in one shader of that stage
  int vertex = 0;
  int fragment = 0;
};
// No shader may use more. Intel's drivers, which offer the fewest, have 12 to 16 in each stage.
inline constexpr StorageLimits kStorageNeeded{
    .bindings = 16, .compute = 12, .vertex = 12, .fragment = 8};

// What the current context offers.
struct Device {
  std::string vendor;
  std::string renderer;
  std::string version;  // OpenGL's, then the driver's
  bool software = false;
  // The bytes that it can hold, or what the variable PELAGE_GPU_MEMORY gives in MiB.
  std::size_t memory = 0;
  std::string memorySource;         // where that figure comes from, in words
  std::size_t maxStorageBlock = 0;  // bytes
  StorageLimits storage;
  int maxSamples = 1;
  int maxTextureSize = 0;
  bool reportsResets = false;
  bool compilesAhead = false;  // on threads of the driver's own
  // An optional extension, in use if it passes a trial and the variable PELAGE_CORE_GL is not set.
  bool atomics64 = false;
  std::string atomics64Fault;  // why it is offered and not in use
};

// What Pelage's GL owners hold now.
struct GpuUsage {
  std::int64_t bytes = 0;
  std::int64_t objects = 0;
};

// These three are of the Context that is open.
const Device& device();
GpuUsage& gpuUsage();
// The errors that the driver has reported since the last call. Any is a bug.
std::vector<std::string> takeGlErrors();

// Asks the current GL context. `atomics64` is what it offers, not yet tried.
Device queryDevice();
// Throws if Pelage's shaders need more than it has.
void checkLimits(const Device& offered);

// Throws if the allocation just made, of `bytes`, failed.
void checkAllocation(std::size_t bytes);

}  // namespace pelage
