#include "output/job.h"

#include <fmt/format.h>

#include <cmath>
#include <cstdio>

#include "core/interrupt.h"
#include "core/platform.h"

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

std::string Progress::text() const {
  if (!secondsLeft) return activity;
  const auto seconds = static_cast<std::int64_t>(std::ceil(*secondsLeft));
  return fmt::format("{}, {}:{:02} left", activity, seconds / 60, seconds % 60);
}

std::string FramesKept::text() const {
  if (written.end - written.first == 1) return fmt::format("Frame {} is written.", written.first);
  return fmt::format("Frames {} to {} are written.", written.first, written.end - 1);
}

bool Job::step() {
  if (work()) return true;
  progress_ = {"Done", 1};
  return false;
}

void Job::report(Phase phase, double done, double total, std::string activity) {
  const JobClock::time_point now = JobClock::now();
  if (phase != phase_) {
    // The pace is measured from here, because a phase's first step also compiles its shaders.
    phase_ = phase;
    phaseStart_ = now;
    doneAtStart_ = done;
  }
  progress_ = {std::move(activity), static_cast<float>(total > 0 ? done / total : 1)};
  if (done > doneAtStart_) {
    const std::chrono::duration<double> spent = now - phaseStart_;
    progress_.secondsLeft = spent.count() * (total - done) / (done - doneAtStart_);
  }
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
