#pragma once

#include <glm/glm.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "core/atomic_file.h"
#include "core/platform.h"
#include "settings/output_settings.h"

namespace pelage {

// What a recording is to be. The path's extension gives the format.
struct Recording {
  std::string path;
  glm::ivec2 size{0};
  double fps = 30;
  VideoQuality quality = VideoQuality::Good;
  bool transparent = false;
};

bool isVideo(const std::string& path);

// Throws if the format cannot hold so many such frames.
void checkVideo(const Recording& recording, int frames);

// An FFmpeg process that encodes into `file`. Destroying it stops the process.
class Video {
 public:
  Video(Recording recording, const AtomicFile& file);

  // One frame of sRGB RGBA8, top row first.
  void write(std::string_view frame);
  void finish();
  // From any thread. The other two then throw.
  void abandon() { ffmpeg_->kill(); }

 private:
  [[noreturn]] void failWith(const Child::Result& result) const;

  Recording recording_;
  std::optional<Child> ffmpeg_;
  int frames_ = 0;
};

}  // namespace pelage
