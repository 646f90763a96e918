#include "stage/gpu_room.h"

#include <algorithm>
#include <array>

#include "core/error.h"
#include "gpu/device.h"

namespace pelage {
namespace {

struct Cause {
  std::size_t GpuCost::*bytes;
  const char* name;
  const char* remedy;
};

constexpr std::array kCauses = {
    Cause{&GpuCost::fur, "the fur", "lower fur.count"},
    Cause{&GpuCost::picture, "the picture", "lower --size or render.msaa"},
    Cause{&GpuCost::grass, "the grass", "lower grass.count"},
    Cause{&GpuCost::shadows, "the shadows", "lower render.shadow_size"},
    Cause{&GpuCost::models, "the models", "use lighter meshes or smaller textures"}};

}  // namespace

std::size_t gpuBudget() {
  // For the desktop, the driver and the window's own buffers.
  constexpr std::size_t kMostKeptBack = std::size_t{512} << 20U;
  return device().memory - std::min(device().memory / 4, kMostKeptBack);
}

void requireRoom(const GpuCost& cost, std::size_t room) {
  if (cost.total() <= room) return;
  auto causes = kCauses;
  std::ranges::stable_sort(causes, std::greater(),
                           [&](const Cause& cause) { return cost.*cause.bytes; });
  // As many of the largest as could make up what is lacking.
  std::string remedies;
  std::size_t named = 0;
  for (const Cause& cause : causes) {
    if (named > cost.total() - room || cost.*cause.bytes == 0) break;
    named += cost.*cause.bytes;
    remedies +=
        fmt::format(" {} MiB are for {}: {}.", cost.*cause.bytes >> 20U, cause.name, cause.remedy);
  }
  fail("The scene needs {} MiB of GPU memory, and {} has {} MiB to spare.{}",
       (cost.total() >> 20U) + 1, device().renderer, room >> 20U, remedies);
}

void requireRoom(const GpuCost& cost) {
  const auto held = static_cast<std::size_t>(gpuUsage().bytes);
  requireRoom(cost, gpuBudget() - std::min(held, gpuBudget()));
}

}  // namespace pelage
