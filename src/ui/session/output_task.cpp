#include "ui/session/output_task.h"

#include <utility>

namespace pelage {

void OutputTask::start(std::unique_ptr<Job> job, std::string path) {
  job_ = std::move(job);
  path_ = std::move(path);
}

void OutputTask::start(std::unique_ptr<LiveTake> take, std::string path) {
  take_ = std::move(take);
  path_ = std::move(path);
}

bool OutputTask::advance(const Texture* picture, double seconds) {
  using Clock = std::chrono::steady_clock;
  constexpr auto kSlice = std::chrono::milliseconds(30);
  try {
    if (take_ && picture != nullptr) take_->add(*picture, seconds);
    if (!job_) return false;
    const Clock::time_point end = Clock::now() + kSlice;
    while (job_->step()) {
      if (Clock::now() >= end) return false;
    }
  } catch (const std::exception&) {
    cancel();
    throw;
  }
  job_.reset();
  return true;
}

void OutputTask::finishTake() {
  std::exchange(take_, {})->finish();
}

void OutputTask::cancel() {
  job_.reset();
  take_.reset();
}

}  // namespace pelage
