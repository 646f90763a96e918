#include "cli/commands.h"
#include "cli/json.h"
#include "core/platform.h"
#include "gpu/context.h"
#include "gpu/device.h"

namespace pelage {
namespace {

std::string limitsVerdict(const Device& gpu) {
  try {
    checkLimits(gpu);
  } catch (const Error& error) {
    return error.what();
  }
  return "enough";
}

std::string atomicsVerdict(const Device& gpu) {
  if (gpu.atomics64) return "in use";
  return gpu.atomics64Fault.empty() ? "not offered" : "not used: " + gpu.atomics64Fault;
}

Json gpuReport(const Device& gpu) {
  return {{"pelage", PELAGE_VERSION},
          {"system", systemName()},
          {"system_memory_mib", systemMemory() >> 20U},
          {"vendor", gpu.vendor},
          {"renderer", gpu.renderer},
          {"opengl", gpu.version},
          {"software", gpu.software},
          {"memory_mib", gpu.memory >> 20U},
          {"memory_source", gpu.memorySource},
          {"atomics64", atomicsVerdict(gpu)},
          {"reports_resets", gpu.reportsResets},
          {"limits", limitsVerdict(gpu)},
          {"max_texture_size", gpu.maxTextureSize},
          {"max_samples", gpu.maxSamples},
          {"max_storage_mib", gpu.maxStorageBlock >> 20U},
          {"storage_bindings", gpu.storage.bindings},
          {"compute_storage_blocks", gpu.storage.compute},
          {"vertex_storage_blocks", gpu.storage.vertex},
          {"fragment_storage_blocks", gpu.storage.fragment}};
}

}  // namespace

std::string gpuCommand(const Arguments& arguments) {
  const Context context{Context::Unchecked()};
  const Json report = gpuReport(device());
  return arguments.json ? jsonText(report) : listing(report);
}

}  // namespace pelage
