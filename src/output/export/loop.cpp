// Noise and gusts never repeat. But a loop lasts whole periods of the sine, so the frames that
// follow its end differ from its start only by them, and a slow fade from the one to the other
// hides the join in position and in speed. A plain sine comes through unchanged.

#include "core/vectors.h"
#include "output/export/writer.h"

namespace pelage {
namespace {

class LoopCrossfader final : public ExportWriter {
 public:
  LoopCrossfader(std::unique_ptr<ExportWriter> writer, int frames, int fade)
      : writer_(std::move(writer)), frames_(frames), fade_(fade) {}

  void beginFrame(SurfaceData surface) override {
    if (std::ssize(loop_) < frames_) {
      loop_.push_back(std::move(surface));
      return;
    }
    const float own = glm::smoothstep(0.f, static_cast<float>(fade_), static_cast<float>(faded_));
    SurfaceData& early = loop_[faded_++];
    for (std::size_t v = 0; v < early.positions.size(); ++v) {
      early.positions[v] = surface.positions[v] + own * (early.positions[v] - surface.positions[v]);
      early.normals[v] =
          unitOr(glm::mix(surface.normals[v], early.normals[v], own), early.normals[v]);
    }
  }

  void finish() override {
    for (SurfaceData& surface : loop_) writer_->beginFrame(std::move(surface));
    writer_->finish();
  }

 private:
  std::unique_ptr<ExportWriter> writer_;
  int frames_;
  int fade_;
  int faded_ = 0;
  std::vector<SurfaceData> loop_;
};

}  // namespace

std::unique_ptr<ExportWriter> loopCrossfader(std::unique_ptr<ExportWriter> writer, int frames,
                                             int fade) {
  return std::make_unique<LoopCrossfader>(std::move(writer), frames, fade);
}

}  // namespace pelage
