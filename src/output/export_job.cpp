#include "output/export_job.h"

#include <atomic>
#include <functional>
#include <future>
#include <utility>

#include "core/files.h"
#include "output/export/filter.h"
#include "output/export/plan.h"
#include "output/export/vat_files.h"
#include "output/frames.h"
#include "output/maps/maps_job.h"
#include "output/sources.h"
#include "stage/gpu_room.h"
#include "stage/stage.h"

namespace pelage {
namespace {

// Each step reads a surface or a piece of the coat from the GPU, while another thread writes the
// one before.
class ExportJob final : public Job {
 public:
  ExportJob(const Scene& scene, const SceneAssets& assets, const ExportRequest& request,
            ExportWhat kind)
      : kind_(kind),
        request_(request),
        range_(framesAskedFor(request.frames, exportFrames(request))),
        stage_(scene, loadAssets(scene, assets)) {
    openFile(range_.first);
    if (!isNumbered(request.path)) range_.end = plan_.frames;
  }

  FramesKept stop() override {
    if (!isNumbered(request_.path)) return {};
    if (writing_.valid()) writing_.wait();
    return {{range_.first, range_.first + filesWritten_}, range_.end};
  }

 private:
  using Task = std::function<void()>;

  // What one frame of a sequence, or else the whole job, is writing.
  struct Output {
    FileBatch files;
    std::optional<ExportFilter> filter;
  };

  bool work() override {
    if (!next_ && frame_ < range_.end) next_ = readNext();
    if (writing_.valid()) {
      if (writing_.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready)
        return true;
      writing_.get();
    }
    if (!next_) return frame_ < range_.end;
    writing_ = std::async(std::launch::async, std::exchange(next_, nullptr));
    return true;
  }

  void openFile(int frame) {
    plan_ = planExport(stage_, kind_, request_, frame);
    output_ = std::make_shared<Output>();
    output_->filter.emplace(
        openWriter(plan_, kind_, stage_.scene().settings.exports, output_->files), plan_.contents);
  }

  // Does the next part that needs GL, and gives what is then left to do with it, if anything.
  Task readNext() {
    if (!inFrame_) return readSurface();
    const std::vector<ExportGroup>& groups = plan_.contents.groups;
    for (; group_ < groups.size(); ++group_, strand_ = 0) {
      if (strand_ < groups[group_].strands) return readStrands();
    }
    inFrame_ = false;
    group_ = 0;
    ++frame_;
    if (frame_ == range_.end) report(Phase::Finishing, 1, 1, "Finishing");
    if (frame_ < range_.end && !isNumbered(request_.path)) return nullptr;
    return [this, output = std::exchange(output_, nullptr)] {
      output->filter->finish();
      output->files.commit();
      ++filesWritten_;
    };
  }

  Task readSurface() {
    // A piece steps through the frames before it just as the whole does.
    const auto timeOf = [&](int frame) { return request_.time + frame / plan_.contents.fps; };
    const bool arrived = playhead_.approach(timeOf(frame_));
    if (!arrived || frame_ < range_.first) {
      if (frame_ <= range_.first) {
        report(Phase::Simulating, stage_.time(), timeOf(range_.first),
               "Simulating up to the start");
      }
      if (arrived) ++frame_;
      return nullptr;
    }
    if (!output_) openFile(frame_);
    // Each file, and each frame of a .usda, has as many segments as the coat then needs.
    if (segments_.empty() || plan_.contents.frames == 1 ||
        (plan_.contents.coatChanges && extensionOf(request_.path) == ".usda")) {
      segments_.assign(plan_.contents.groups.size(), stage_.scene().settings.exports.segments);
    }
    inFrame_ = true;
    reportProgress();
    const glm::mat4 matrix = plan_.exportFromModel ? stage_.stageFromModel(kSubject) *
                                                         glm::inverse(*plan_.exportFromModel)
                                                   : glm::mat4(1);
    return [output = output_, surface = stage_.readSurface(kSubject), matrix]() mutable {
      output->filter->beginFrame(std::move(surface), matrix);
    };
  }

  Task readStrands() {
    const ExportGroup& group = plan_.contents.groups[group_];
    const std::uint32_t count = std::min(kPieceStrands, group.strands - strand_);
    const bool simulated = stage_.scene().settings.exports.shape == ExportShape::Simulated;
    StrandPiece piece{
        stage_.readStrands(kSubject, {strand_, count, simulated, segments_[group_], group.layer}),
        {},
        group_};
    if (!piece.ids.empty()) {
      segments_[group_] = piece.pointsPerStrand - 1;  // later frames keep to the first one's choice
      const Groom& groom = *stage_.assets()[kSubject].grooms[group.layer];
      piece.roots.reserve(piece.ids.size());
      for (const std::uint32_t id : piece.ids) piece.roots.push_back(groom.root(id));
    }
    strand_ += count;
    reportProgress();
    return [output = output_, piece = std::move(piece)]() mutable {
      output->filter->addStrands(std::move(piece));
    };
  }

  void reportProgress() {
    std::uint32_t strands = 0;
    std::uint32_t read = strand_;
    for (std::size_t group = 0; group < plan_.contents.groups.size(); ++group) {
      strands += plan_.contents.groups[group].strands;
      if (group < group_) read += plan_.contents.groups[group].strands;
    }
    const int frames = range_.end - range_.first;
    const int done = frame_ - range_.first;
    report(Phase::Writing, done + static_cast<double>(read) / std::max(strands, 1U), frames,
           frames == 1 && strands > 0 ? fmt::format("Strand {} of {}", read, strands)
                                      : fmt::format("Frame {} of {}", done + 1, frames));
  }

  ExportWhat kind_;
  ExportRequest request_;
  FrameRange range_;  // to read from the stage
  Stage stage_;
  Playhead playhead_{stage_};
  ExportPlan plan_;
  std::vector<int> segments_;  // of each group
  int frame_ = 0;
  bool inFrame_ = false;
  std::size_t group_ = 0;
  std::uint32_t strand_ = 0;
  std::shared_ptr<Output> output_;
  std::atomic<int> filesWritten_ = 0;
  Task next_;
  std::future<void> writing_;  // last, so that it is waited for before the rest goes
};

}  // namespace

std::vector<std::string> filesOf(const Scene& scene, const ExportRequest& request) {
  if (bakesMaps(request)) return filesOfMaps(scene, request);
  if (exportKind(scene, request) == ExportWhat::Vat) return vatPaths(request.path);
  if (!isNumbered(request.path)) return {request.path};
  const FrameRange range = framesAskedFor(request.frames, exportFrames(request));
  return numberedPaths(request.path, range.first, range.end);
}

std::unique_ptr<Job> startExport(const Scene& scene, const SceneAssets& assets,
                                 const ExportRequest& request) {
  if (bakesMaps(request)) return startMaps(scene, assets, request);
  const std::vector<std::string> files = filesOf(scene, request);
  const ExportWhat kind = exportKind(scene, request);
  refuseToReplaceSources(scene, assets, files);
  if (kind == ExportWhat::Vat) refuseToReplaceCompanions(request.path);
  const Scene exported = sceneToExport(scene, *assets[kSubject].model, kind, request.time);
  requireRoom(gpuCost(exported, assets, {0, 0}));
  removeLeftovers(files);
  ExportRequest timed = request;
  if (kind == ExportWhat::Game) timed.time = 0;  // nothing in its scene moves
  return std::make_unique<ExportJob>(exported, assets, timed, kind);
}

}  // namespace pelage
