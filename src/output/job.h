#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "output/frames.h"

namespace pelage {

struct Progress {
  std::string activity;  // "Frame 12 of 150"
  float share = 0;       // 0 to 1
  std::optional<double> secondsLeft;

  // "Frame 12 of 150, 0:42 left"
  std::string text() const;
};

// How far a sequence had got when it stopped.
struct FramesKept {
  FrameRange written;
  int end = 0;  // of those that it was to write

  bool any() const { return written.end > written.first; }
  // "Frames 0 to 94 are written."
  std::string text() const;
};

// A recording or an export, done a little at a time on the thread that has the GL context.
// Each file appears whole as it is finished, and stays. A job that is destroyed early, or whose
// step has thrown, leaves nothing of the others, and files that were there are untouched.
class Job {
 public:
  Job() = default;
  virtual ~Job() = default;
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;

  // Does about one frame's work. False once the job is done.
  bool step();
  // In place of further steps: waits for the frames that are being written. None is kept of a job
  // that makes one file.
  virtual FramesKept stop() = 0;
  const Progress& progress() const { return progress_; }

 protected:
  enum class Phase { Starting, Simulating, Writing, Finishing };

  virtual bool work() = 0;
  // Time left is estimated afresh for each `phase`, from the pace of `done` toward `total`.
  void report(Phase phase, double done, double total, std::string activity);

 private:
  Progress progress_{"Starting"};
  Phase phase_ = Phase::Starting;
  double doneAtStart_ = 0;
  std::chrono::steady_clock::time_point phaseStart_;
};

}  // namespace pelage
