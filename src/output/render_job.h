#pragma once

#include <glm/glm.hpp>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "output/job.h"
#include "stage/assets.h"

namespace pelage {

// The options of `pelage render`. The rest is in the scene's record.* settings.
struct RenderRequest {
  std::string path;  // .png, .exr, either with %04d for a sequence, .mp4, .webm or .gif
  glm::ivec2 size{1920, 1080};
  double time = 0;                 // s
  std::optional<double> duration;  // s; a video or sequence lasts 5 s without it
  double fps = 30;
  std::optional<FrameRange> frames;
  bool compare = false;
};

// With the size, duration and frame rate that a scene holds.
RenderRequest requestFor(const RecordSettings& record);
// Whether it is for a video or a sequence, and so takes a duration if it is given none.
bool isFilm(const RenderRequest& request);

// Throws unless a picture can be of the request's size.
void checkPictureSize(const RenderRequest& request);

// The files that the request would write. Needs no GL, and throws if the request is invalid.
std::vector<std::string> filesOf(const RenderRequest& request);

// The job has stages of its own, so one that a window shows is left alone.
std::unique_ptr<Job> startRender(const Scene& scene, const SceneAssets& assets,
                                 const RenderRequest& request);

}  // namespace pelage
