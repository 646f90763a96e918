#pragma once

#include <functional>
#include <memory>
#include <string>

#include "output/job.h"
#include "output/live_take.h"

namespace pelage {

// The one render, export or live take that a window has under way.
class OutputTask {
 public:
  // A job's start can be slow, so it waits a few frames, in which the dialog that asked for it
  // leaves the screen.
  using MakeJob = std::function<std::unique_ptr<Job>()>;
  void start(MakeJob make, std::string path);
  void start(std::unique_ptr<LiveTake> take, std::string path);

  // Once a frame, with the picture on show, if any. True when a job has just written its files.
  // If it throws, the work is over.
  bool advance(const Texture* picture, double seconds);
  void finishTake();
  // Says which frames of a sequence stay, and how to carry on. Empty if nothing was written.
  std::string cancel();

  const Job* job() const { return job_.get(); }
  const LiveTake* take() const { return take_.get(); }
  bool busy() const { return make_ || job_ || take_; }
  const std::string& path() const { return path_; }

 private:
  MakeJob make_;
  int framesToWait_ = 0;
  std::unique_ptr<Job> job_;
  std::unique_ptr<LiveTake> take_;
  std::string path_;
};

}  // namespace pelage
