#pragma once

#include <memory>
#include <string>

#include "gpu/texture.h"
#include "output/job.h"
#include "settings/output_settings.h"

namespace pelage {

class Recorder;

// Records the pictures that a window shows, in real time. Destroying it unfinished cancels it.
class LiveTake {
 public:
  // `path` is a video or a PNG sequence.
  LiveTake(const std::string& path, glm::ivec2 size, double fps, VideoQuality quality);
  ~LiveTake();
  LiveTake(const LiveTake&) = delete;
  LiveTake& operator=(const LiveTake&) = delete;

  // `picture` was on show for `seconds`, so it makes no frame, one or several. One of another size
  // is scaled to fit.
  void add(const Texture& picture, double seconds);
  double seconds() const { return seconds_; }

  // Waits for the encoder. The files appear now.
  void finish();
  // As Job::stop.
  FramesKept stop();

 private:
  std::unique_ptr<Recorder> recorder_;
  Texture fitted_;
  double fps_;
  double seconds_ = 0;
  int frames_ = 0;
};

// Writes one picture as a PNG file, at once.
void savePicture(const Texture& picture, const std::string& path);

}  // namespace pelage
