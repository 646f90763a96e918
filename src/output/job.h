#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace pelage {

struct Progress {
  std::string activity;  // "Frame 12 of 150"
  float share = 0;       // 0 to 1
  std::optional<double> secondsLeft;

  // "Frame 12 of 150, 0:42 left"
  std::string text() const;
};

// A recording or an export, done a little at a time on the thread that has the GL context.
// Its files appear in its last step. To cancel it, destroy it: nothing is left behind, and files
// that were there are untouched. The same goes for a job whose step has thrown.
class Job {
 public:
  Job() = default;
  virtual ~Job() = default;
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;

  // Does about one frame's work. False once the job is done.
  bool step();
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

// Steps `job` to its end, showing progress if standard error is a terminal. Ctrl+C cancels it.
void runInTerminal(Job& job);

}  // namespace pelage
