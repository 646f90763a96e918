// What the commands print to standard error: warnings, and a job's progress.

#include <cstdio>
#include <set>

#include "cli/commands.h"
#include "core/interrupt.h"
#include "core/platform.h"
#include "groom/curves/bound_curves.h"

namespace pelage {
namespace {

using JobClock = std::chrono::steady_clock;

// One line of a terminal, written over again and again, and blank afterwards.
class StatusLine {
 public:
  StatusLine() = default;
  ~StatusLine() {
    if (used_) std::fputs("\r\033[K", stderr);
  }
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;

  void show(const Progress& progress) {
    if (!terminal_ || JobClock::now() < due_) return;
    due_ = JobClock::now() + std::chrono::milliseconds(100);
    used_ = true;
    fmt::print(stderr, "\r{:3.0f}%  {}\033[K", 100 * progress.share, progress.text());
  }

 private:
  bool terminal_ = isTerminal(stderr);
  bool used_ = false;
  JobClock::time_point due_;
};

std::string howToCarryOn(const FramesKept& kept) {
  if (!kept.any()) return {};
  if (kept.written.end == kept.end) return kept.text();
  return fmt::format("{} To carry on, run the same command with --frames {}:{}", kept.text(),
                     kept.written.end, kept.end);
}

}  // namespace

void printWarning(std::string_view text) {
  fmt::print(stderr, "pelage: warning: {}\n", text);
}

void printWarnings(const Model& model) {
  for (const std::string& warning : model.warnings) printWarning(warning);
}

void printWarnings(const Groom& groom) {
  if (groom.curves() == nullptr) return;
  for (const GroomWarning& warning : groom.curves()->warnings()) printWarning(warning.text);
}

SceneAssets loadAssetsWithWarnings(const Scene& scene) {
  // No more, so that a count too large for the GPU is refused before it has cost any time.
  constexpr int kRootsAhead = 1 << 20;
  SceneAssets assets = loadAssets(scene, {}, kRootsAhead);
  std::set<const void*> warned;
  for (const ObjectAssets& object : assets) {
    if (warned.insert(object.model.get()).second) printWarnings(*object.model);
    for (const std::shared_ptr<Groom>& groom : object.grooms) {
      if (groom != nullptr && warned.insert(groom.get()).second) printWarnings(*groom);
    }
  }
  return assets;
}

void runInTerminal(Job& job) {
  std::string advice;
  try {
    try {
      StatusLine line;
      do {
        throwIfInterrupted();
        line.show(job.progress());
      } while (job.step());
    } catch (const std::exception&) {
      advice = howToCarryOn(job.stop());
      throwIfInterrupted();  // Ctrl+C also stops FFmpeg, which is then no failure of its own
      throw;
    }
  } catch (const Error& error) {
    if (advice.empty()) throw;
    fail("{} {}", error.what(), advice);
  } catch (const std::exception&) {
    if (!advice.empty()) std::fputs(fmt::format("pelage: stopped. {}\n", advice).c_str(), stderr);
    throw;
  }
}

}  // namespace pelage
