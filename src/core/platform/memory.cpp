#include "core/memory.h"

#include <algorithm>
#include <limits>

#ifdef _WIN32

#include <windows.h>

namespace pelage {

std::uint64_t freeMemory() {
  MEMORYSTATUSEX status{.dwLength = sizeof(status)};
  if (GlobalMemoryStatusEx(&status) == 0) return std::numeric_limits<std::uint64_t>::max();
  return status.ullAvailPageFile;
}

}  // namespace pelage

#else

#include <sys/resource.h>

#include <fstream>
#include <optional>
#include <string>

namespace pelage {
namespace {

// The number after the word `key` in one of the kernel's files, or with no key, its first word.
std::optional<std::uint64_t> numberIn(const std::string& path, std::string_view key = {}) {
  std::ifstream file(path);
  for (std::string word; !key.empty() && word != key && file >> word;) continue;
  std::uint64_t number = 0;
  return file >> number ? std::optional(number) : std::nullopt;
}

}  // namespace

std::uint64_t freeMemory() {
  constexpr std::uint64_t kKib = 1024;
  std::uint64_t free = std::numeric_limits<std::uint64_t>::max();
  const auto within = [&](std::uint64_t limit, std::uint64_t used) {
    free = std::min(free, limit - std::min(used, limit));
  };
  if (const auto available = numberIn("/proc/meminfo", "MemAvailable:")) {
    free = kKib * (*available + numberIn("/proc/meminfo", "SwapFree:").value_or(0));
  }
  // A container's limit. Cached files count as free, since they give way.
  if (const auto limit = numberIn("/sys/fs/cgroup/memory.max")) {
    within(*limit, numberIn("/sys/fs/cgroup/memory.stat", "anon").value_or(0));
  }
  for (const auto& [resource, key] : {std::pair(RLIMIT_AS, "VmSize:"), {RLIMIT_DATA, "VmData:"}}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) continue;
    within(limit.rlim_cur, kKib * numberIn("/proc/self/status", key).value_or(0));
  }
  return free;
}

}  // namespace pelage

#endif
