#include "output/job.h"

#include <fmt/format.h>

#include <cmath>

namespace pelage {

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
  const auto now = std::chrono::steady_clock::now();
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

}  // namespace pelage
