#include "output/render_job.h"

#include <cmath>

#include "core/error.h"
#include "core/words.h"
#include "output/comparison.h"
#include "output/frames.h"
#include "output/recorder.h"
#include "output/sources.h"
#include "stage/gpu_room.h"

namespace pelage {
namespace {

bool holdsManyFrames(const std::string& path) {
  return isVideo(path) || isNumbered(path);
}

int totalFrames(const RenderRequest& request) {
  return frameCount(request.duration.value_or(isFilm(request) ? kDefaultDuration : 0), request.fps);
}

// A turntable's last frame is one short of the whole turn, so that the film loops.
Scene timedFor(Scene scene, const RenderRequest& request) {
  if (isFilm(request))
    scene.settings.record.duration = static_cast<float>(totalFrames(request) / request.fps);
  return scene;
}

// Throws if the request is invalid.
FrameRange framesOf(const RenderRequest& request) {
  checkPictureFormat(request.path);
  checkPictureSize(request);
  checkTiming(request.time, request.duration, request.fps);
  const FrameRange range = framesAskedFor(request.frames, totalFrames(request));
  if (range.end - range.first > 1 && !holdsManyFrames(request.path)) {
    fail("{}: holds one frame, not {}. Put %04d in the name for a sequence, or use .mp4.",
         request.path, range.end - range.first);
  }
  checkVideo({request.path, request.size, request.fps}, range.end - range.first);
  return range;
}

int exposuresOf(const RecordSettings& record) {
  constexpr int kLeastForBlur = 8;
  return record.shutter > 0 ? std::max(record.samples, kLeastForBlur) : record.samples;
}

// Evenly spread points of a pixel, about its centre: the R2 sequence (Roberts, 2018). It is
// counted from the middle exposure, so that the offsets cancel and the picture does not shift.
glm::vec2 jitterOf(int exposure, int exposures) {
  constexpr glm::dvec2 kStride{0.7548776662466927, 0.5698402909980532};
  const glm::dvec2 point = kStride * (exposure - 0.5 * (exposures - 1));
  return point - glm::round(point);
}

class RenderJob final : public Job {
 public:
  RenderJob(const Scene& scene, const SceneAssets& assets, const RenderRequest& request)
      : request_(request),
        range_(framesOf(request)),
        fewestExposures_(exposuresOf(scene.settings.record)),
        shutter_(scene.settings.record.shutter),
        recorder_({request.path, request.size, request.fps, scene.settings.record.quality,
                   scene.settings.render.transparent},
                  range_.first),
        stage_(timedFor(scene, request), assets, request.size) {
    if (!request.compare) return;
    const int whole = totalFrames(request);
    if (scene.settings.record.layout == CompareLayout::Turns && whole < 2) {
      fail(
          "record.layout=turns: needs two frames or more. Record a video, or choose side or wipe.");
    }
    // The cut falls between two frames, where rounding cannot move it.
    const int framesOfA = (whole + 1) / 2;
    comparison_.emplace(stage_);
    comparison_->setTurns(request.time - 0.5 / request.fps, framesOfA / request.fps);
  }

  FramesKept stop() override {
    return {{range_.first, range_.first + recorder_.stop()}, range_.end};
  }

 private:
  // A piece steps through the frames before it just as the whole does, only without drawing.
  bool work() override {
    if (frame_ == range_.end) {
      report(Phase::Finishing, 1, 1, "Finishing");
      return !recorder_.finish(std::chrono::milliseconds(20));
    }
    const bool arrived = playhead_.approach(timeOf(frame_, exposure_));
    if (comparison_) comparison_->follow();
    if (arrived) {
      if (exposure_ == 0) planExposures();
      if (frame_ >= range_.first) comparison_ ? drawExposure(*comparison_) : drawExposure(stage_);
      exposure_ = (exposure_ + 1) % exposures_;
      if (exposure_ == 0) ++frame_;
    }
    reportProgress();
    return true;
  }

  // It depends only on the moment, so a piece of a film agrees with the whole.
  void planExposures() {
    const glm::ivec2 size = request_.size;
    const int forLens = comparison_ ? comparison_->lensExposures(size) : stage_.lensExposures(size);
    exposures_ = std::max(fewestExposures_, forLens);
    if (std::ssize(onLens_) != exposures_) onLens_ = lensPoints(exposures_);
  }

  double timeOf(int frame, int exposure) const {
    return request_.time + (frame + shutter_ * exposure / exposures_) / request_.fps;
  }

  template <class View>
  void drawExposure(View& view) {
    const Texture* picture = nullptr;
    if (exposures_ == 1) {
      picture = &view.draw(request_.size);
    } else {
      view.expose(request_.size, jitterOf(exposure_, exposures_), onLens_[exposure_]);
      if (exposure_ + 1 < exposures_) return;
      picture = &view.develop();
    }
    recorder_.add(recorder_.linear() ? view.radiance() : *picture);
  }

  void reportProgress() {
    const int frames = range_.end - range_.first;
    const double done = frame_ - range_.first + static_cast<double>(exposure_) / exposures_;
    if (done <= 0) {
      report(Phase::Simulating, stage_.time(), timeOf(range_.first, 0),
             "Simulating up to the start");
    } else {
      report(Phase::Writing, done, frames, fmt::format("Frame {} of {}", std::ceil(done), frames));
    }
  }

  RenderRequest request_;
  FrameRange range_;
  int fewestExposures_;
  int exposures_ = 1;  // of this frame
  std::vector<glm::vec2> onLens_;
  double shutter_;
  Recorder recorder_;
  Stage stage_;
  Playhead playhead_{stage_};
  std::optional<Comparison> comparison_;
  int frame_ = 0;
  int exposure_ = 0;
};

}  // namespace

RenderRequest requestFor(const RecordSettings& record) {
  // As it was written: a float's 29.97 is not a double's.
  const auto written = [](float number) {
    return parseNumber(formatValue(number)).value_or(number);
  };
  return {.size = {record.width, record.height},
          .duration = written(record.duration),
          .fps = written(record.fps)};
}

bool isFilm(const RenderRequest& request) {
  return holdsManyFrames(request.path) || request.frames;
}

void checkPictureSize(const RenderRequest& request) {
  constexpr int kMaxSide = 8192;
  const glm::ivec2 size = request.size;
  if (size.x < (request.compare ? 2 : 1) || size.y < 1 || glm::max(size.x, size.y) > kMaxSide) {
    fail("--size {}x{}: out of range. Give 1 to {} pixels a side{}.", size.x, size.y, kMaxSide,
         request.compare ? ", and a comparison a width of 2 or more" : "");
  }
}

std::vector<std::string> filesOf(const RenderRequest& request) {
  const FrameRange range = framesOf(request);
  if (isVideo(request.path)) return {request.path};
  return numberedPaths(request.path, range.first, range.end);
}

std::unique_ptr<Job> startRender(const Scene& scene, const SceneAssets& assets,
                                 const RenderRequest& request) {
  const std::vector<std::string> files = filesOf(request);
  refuseToReplaceSources(scene, assets, files);
  requireRoom(request.compare ? comparisonCost(scene, assets, request.size)
                              : gpuCost(scene, assets, request.size));
  removeLeftovers(files);
  return std::make_unique<RenderJob>(scene, assets, request);
}

}  // namespace pelage
