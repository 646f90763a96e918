#pragma once

#include <array>
#include <chrono>
#include <span>
#include <string_view>
#include <vector>

#include "gpu/handle.h"

namespace pelage {

struct PassTime {
  std::string_view name;
  double lastMs = 0;   // in the latest frame that has finished
  double totalMs = 0;  // since reset()
};

// Times passes on the GPU without stalling it: results arrive a few frames late. A software
// renderer's timers miss compute work, so there it waits and uses the wall clock.
class Profiler {
 public:
  void enable(bool on) { enabled_ = on; }
  void endFrame();
  // Waits for the frames that are still running.
  void finish();
  void reset();

  std::span<const PassTime> passes() const { return passes_; }
  int frames() const { return frames_; }  // finished since reset()

 private:
  friend class Pass;
  struct Span {
    std::size_t pass = 0;
    Handle query;
    double wallMs = 0;
  };
  struct Frame {
    std::vector<Span> spans;
    std::size_t used = 0;
    bool ended = false;
  };

  void begin(std::string_view name);
  void end();
  void collect(Frame& frame);

  bool enabled_ = false;
  int depth_ = 0;
  int frames_ = 0;
  std::size_t current_ = 0;
  std::array<Frame, 4> ring_;
  std::vector<PassTime> passes_;
  std::chrono::steady_clock::time_point began_;
};

Profiler& profiler();

// A named scope of GPU work, labelled for debuggers and timed. One inside another counts toward
// the outer. Names are literals; those of work that exists because of the fur start with "fur".
class Pass {
 public:
  explicit Pass(std::string_view name);
  ~Pass();
  Pass(const Pass&) = delete;
  Pass& operator=(const Pass&) = delete;
};

}  // namespace pelage
