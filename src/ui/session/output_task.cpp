#include "ui/session/output_task.h"

#include <utility>

#include "core/error.h"

namespace pelage {

void OutputTask::start(MakeJob make, std::string path) {
  make_ = std::move(make);
  framesToWait_ = 3;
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
    if (make_ && framesToWait_-- == 0) job_ = std::exchange(make_, {})();
    if (!job_) return false;
    const Clock::time_point end = Clock::now() + kSlice;
    while (job_->step()) {
      if (Clock::now() >= end) return false;
    }
  } catch (const Error& error) {
    const std::string kept = cancel();
    fail("{}{}{}", error.what(), kept.empty() ? "" : " ", kept);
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

std::string OutputTask::cancel() {
  make_ = {};
  FramesKept kept;
  if (job_) kept = std::exchange(job_, {})->stop();
  if (take_) kept = std::exchange(take_, {})->stop();
  if (!kept.any()) return {};
  if (kept.written.end == kept.end) return kept.text();
  return kept.text() + " For the rest, start it again under the same name, and choose Carry on.";
}

}  // namespace pelage
