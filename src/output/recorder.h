#pragma once

#include <atomic>
#include <chrono>
#include <future>
#include <optional>
#include <vector>

#include "core/atomic_file.h"
#include "gpu/readback.h"
#include "output/video.h"

namespace pelage {

// Throws unless `path` names a format that a Recorder writes.
void checkPictureFormat(const std::string& path);

// Turns pictures on the GPU into image files or a video. While one frame renders, the one before
// is read back and earlier ones are encoded on other threads. Image files appear in order, as
// they are finished. Destroying it cancels the rest.
class Recorder {
 public:
  // Image files are numbered from `firstFrame`. A bad folder or a missing FFmpeg shows here.
  explicit Recorder(Recording recording, int firstFrame = 0);
  ~Recorder();
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;

  // Whether pictures are to be linear and premultiplied, and not sRGB.
  bool linear() const { return linear_; }

  // Waits only if the encoders are several frames behind.
  void add(const Texture& picture);

  // True once the files are in place; false if that takes longer than `patience`. Call it again.
  bool finish(std::chrono::milliseconds patience);
  // In place of finish: abandons a video, or waits for the images that were added. Gives the number
  // of image files in place.
  int stop();

 private:
  struct Slot {
    std::optional<Readback> pixels;
    std::shared_future<void> encoded;
  };

  void encodeWaitingFrame();
  void waitForEncoders() const;
  void writeImage(AtomicFile& file, std::span<const char> bytes) const;

  Recording recording_;
  bool linear_;
  std::size_t frameBytes_;
  int nextFrame_;
  std::atomic<int> imagesWritten_ = 0;
  std::optional<AtomicFile> videoFile_;
  std::optional<Video> video_;
  std::vector<Slot> slots_;
  Slot* waiting_ = nullptr;          // read back, and not yet with an encoder
  std::shared_future<void> latest_;  // the encoding started last
  std::future<void> closing_;
};

}  // namespace pelage
