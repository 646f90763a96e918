#include "output/frames.h"

#include <cctype>
#include <cmath>

#include "core/error.h"
#include "stage/stage.h"

namespace pelage {
namespace {

struct Placeholder {
  std::size_t start = 0;
  std::size_t length = 0;
  int digits = 0;
};

// The last one in the file's own name. "100%done.png" has none.
std::optional<Placeholder> findPlaceholder(const std::string& path) {
  std::optional<Placeholder> place;
  const auto at = [&](std::size_t i) {
    return static_cast<unsigned char>(i < path.size() ? path[i] : '\0');
  };
  for (std::size_t i = path.find('%', path.rfind('/') + 1); i != std::string::npos;
       i = path.find('%', i + 1)) {
    if (at(i + 1) == 'd' && std::isalpha(at(i + 2)) == 0) place = {i, 2, 0};
    if (at(i + 1) == '0' && std::isdigit(at(i + 2)) != 0 && at(i + 3) == 'd') {
      place = {i, 4, at(i + 2) - '0'};
    }
  }
  return place;
}

}  // namespace

void checkTiming(double time, std::optional<double> duration, double fps) {
  constexpr double kMaxTime = 1'000'000;  // s
  constexpr double kMinFps = 0.01;
  constexpr double kMaxFps = 1000;
  // Written so that a NaN fails each test.
  const bool timeOk = time >= 0 && time <= kMaxTime;
  const bool fpsOk = fps >= kMinFps && fps <= kMaxFps;
  if (!timeOk) fail("--time {}: out of range. Give 0 to {} seconds.", time, kMaxTime);
  if (!fpsOk) fail("--fps {}: out of range. Give {} to {} frames a second.", fps, kMinFps, kMaxFps);
  if (!duration) return;
  const bool durationOk = *duration > 0 && *duration * fps <= kMaxFrames;
  if (!durationOk) {
    fail("--duration {}: out of range. Give more than 0 seconds, and at most {} frames ({:.6g} s).",
         *duration, kMaxFrames, kMaxFrames / fps);
  }
}

FrameRange framesAskedFor(const std::optional<FrameRange>& asked, int whole) {
  const FrameRange range = asked.value_or(FrameRange{0, whole});
  if (range.first < 0 || range.end <= range.first || range.end > whole) {
    fail("--frames {}:{}: not a part of the whole, which is 0:{}. Change it, or --duration.",
         range.first, range.end, whole);
  }
  return range;
}

int frameCount(double duration, double fps) {
  return std::max(1, static_cast<int>(std::lround(duration * fps)));
}

bool isNumbered(const std::string& path) {
  return findPlaceholder(path).has_value();
}

std::string numberedPath(const std::string& path, int frame) {
  const std::optional<Placeholder> place = findPlaceholder(path);
  if (!place) return path;
  return std::string(path).replace(place->start, place->length,
                                   fmt::format("{:0{}}", frame, std::max(1, place->digits)));
}

std::vector<std::string> numberedPaths(const std::string& path, int first, int end) {
  std::vector<std::string> paths;
  for (int frame = first; frame < end; ++frame) paths.push_back(numberedPath(path, frame));
  return paths;
}

bool Playhead::approach(double time) {
  constexpr double kStride = 0.1;     // s: short enough to keep a window responsive
  constexpr double kMaxWarmUp = 120;  // s: earlier motion has died away
  if (time - time_ > kMaxWarmUp + 1) {
    time_ = std::floor(time - kMaxWarmUp);
    stage_.seek(time_);
  }
  const double next = std::min(time, time_ + kStride);
  stage_.advance(next - time_);
  time_ = next;
  return next == time;
}

}  // namespace pelage
