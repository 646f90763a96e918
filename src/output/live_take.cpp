#include "output/live_take.h"

#include <algorithm>

#include "core/error.h"
#include "gpu/screen.h"
#include "output/frames.h"
#include "output/picture_files.h"
#include "output/recorder.h"

namespace pelage {
namespace {

// Keeps the picture's shape, with black bars if need be.
void fitPicture(const Texture& picture, const Texture& target) {
  const glm::vec2 room = glm::vec2(target.size()) / glm::vec2(picture.size());
  const glm::ivec2 size = glm::round(glm::vec2(picture.size()) * std::min(room.x, room.y));
  const glm::ivec2 corner = (target.size() - size) / 2;
  target.clear({0, 0, 0, 1});
  copyPicture(picture, target, corner, size);
}

}  // namespace

LiveTake::LiveTake(const std::string& path, glm::ivec2 size, double fps, VideoQuality quality)
    : fitted_(GL_RGBA8, size), fps_(fps) {
  checkTiming(0, {}, fps);
  removeLeftovers({&path, 1});
  recorder_ = std::make_unique<Recorder>(Recording{path, size, fps, quality});
  if (recorder_->linear() || (!isVideo(path) && !isNumbered(path))) {
    fail("{}: cannot hold a live take. Use .mp4, .webm, .gif or take_%04d.png.", path);
  }
}

LiveTake::~LiveTake() = default;

void LiveTake::add(const Texture& picture, double seconds) {
  // Repeating frames takes time too, so a stall made up in full would cause a longer one.
  constexpr double kLongestStall = 1;  // s
  seconds_ += std::min(seconds, kLongestStall);
  const bool fits = picture.size() == fitted_.size();
  if (!fits) fitPicture(picture, fitted_);
  for (; frames_ < frameCount(seconds_, fps_); ++frames_) recorder_->add(fits ? picture : fitted_);
}

void LiveTake::finish() {
  if (frames_ == 0) fail("The take has no frames. Let it run for longer.");
  while (!recorder_->finish(std::chrono::seconds(1))) continue;
}

FramesKept LiveTake::stop() {
  const int written = recorder_->stop();
  return {{0, written}, written};
}

void savePicture(const Texture& picture, const std::string& path) {
  writeFile(path, encodePng(picture.read()));
}

}  // namespace pelage
