#pragma once

#include <optional>
#include <string>
#include <vector>

namespace pelage {

class Stage;

inline constexpr double kDefaultDuration = 5;  // s
inline constexpr int kMaxFrames = 100'000;

// Frames `first` to `end` - 1.
struct FrameRange {
  int first = 0;
  int end = 0;
};

// The frames that --frames asks for, of a job of `whole`. Throws unless they are a part of it.
FrameRange framesAskedFor(const std::optional<FrameRange>& asked, int whole);

// Throws unless --time, --duration and --fps are within their limits.
void checkTiming(double time, std::optional<double> duration, double fps);

// At least 1.
int frameCount(double duration, double fps);

// Whether the file's name holds a place for a frame number: %d, or %04d and the like.
bool isNumbered(const std::string& path);

// `path` with `frame` in that place, if it has one.
std::string numberedPath(const std::string& path, int frame);
// The same for frames `first` to `end` - 1.
std::vector<std::string> numberedPaths(const std::string& path, int first, int end);

// Moves a new stage's clock to given times. It keeps the exact time itself, as the stage reports a
// rounded one, and a moment must not depend on the frames before it.
class Playhead {
 public:
  explicit Playhead(Stage& stage) : stage_(stage) {}

  // Simulates a little of the way to `time`, which is not in the past. True once there.
  bool approach(double time);

 private:
  Stage& stage_;
  double time_ = 0;
};

}  // namespace pelage
