#include "output/export_job.h"

#include <functional>
#include <future>
#include <utility>

#include "output/export/feed.h"
#include "output/export/plan.h"
#include "output/frames.h"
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
        stage_(scene, loadAssets(scene, assets)),
        segments_(scene.settings.exports.segments) {
    openFile();
  }

 private:
  using Task = std::function<void()>;

  bool work() override {
    if (!next_ && frame_ < plan_.frames) next_ = readNext();
    if (writing_.valid()) {
      if (writing_.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready)
        return true;
      writing_.get();
    }
    if (next_) {
      writing_ = std::async(std::launch::async, std::exchange(next_, nullptr));
    } else if (frame_ == plan_.frames) {
      files_.commit();
      return false;
    }
    return true;
  }

  void openFile() {
    plan_ = planExport(stage_, kind_, request_, frame_);
    feed_ = std::make_shared<ExportFeed>(openWriter(plan_.contents, kind_, plan_.fade, files_),
                                         plan_.contents);
  }

  // Does the next part that needs GL, and gives what is then left to do with it, if anything.
  Task readNext() {
    if (!inFrame_) return readSurface();
    if (strand_ < plan_.contents.strands) return readStrands();
    inFrame_ = false;
    strand_ = 0;
    ++frame_;
    if (frame_ == plan_.frames) report(Phase::Finishing, 1, 1, "Finishing");
    if (frame_ < plan_.frames && !isNumbered(request_.path)) return nullptr;
    return [feed = std::exchange(feed_, nullptr)] { feed->finish(); };
  }

  Task readSurface() {
    if (!playhead_.approach(request_.time + frame_ / plan_.contents.fps)) {
      if (frame_ == 0)
        report(Phase::Simulating, stage_.time(), request_.time, "Simulating up to the start");
      return nullptr;
    }
    if (!feed_) openFile();
    inFrame_ = true;
    reportPlace();
    const bool onStage = stage_.scene().settings.exports.space == ExportSpace::Stage;
    return [feed = feed_, surface = stage_.readSurface(0),
            matrix = onStage ? glm::mat4(1) : stage_.stageFromModel(0)]() mutable {
      feed->beginFrame(std::move(surface), matrix);
    };
  }

  Task readStrands() {
    // Small enough to stay in the processor's cache.
    constexpr std::uint32_t kPiece = kPageSlots / 8;
    const std::uint32_t count = std::min(kPiece, plan_.contents.strands - strand_);
    const bool simulated = stage_.scene().settings.exports.shape == ExportShape::Simulated;
    StrandPiece piece{stage_.readStrands(0, {strand_, count, simulated, segments_})};
    if (!piece.ids.empty()) {
      segments_ = piece.pointsPerStrand - 1;  // later frames keep to the first one's choice
      const Groom& groom = *stage_.assets()[0].groom;
      piece.roots.reserve(piece.ids.size());
      for (const std::uint32_t id : piece.ids) piece.roots.push_back(groom.root(id));
    }
    strand_ += count;
    reportPlace();
    return
        [feed = feed_, piece = std::move(piece)]() mutable { feed->addStrands(std::move(piece)); };
  }

  void reportPlace() {
    const std::uint32_t strands = plan_.contents.strands;
    report(
        Phase::Writing, frame_ + static_cast<double>(strand_) / std::max(strands, 1U), plan_.frames,
        plan_.frames == 1 && strands > 0 ? fmt::format("Strand {} of {}", strand_, strands)
                                         : fmt::format("Frame {} of {}", frame_ + 1, plan_.frames));
  }

  ExportWhat kind_;
  ExportRequest request_;
  Stage stage_;
  Playhead playhead_{stage_};
  ExportPlan plan_;
  int segments_;
  int frame_ = 0;
  bool inFrame_ = false;
  std::uint32_t strand_ = 0;
  FileBatch files_;
  std::shared_ptr<ExportFeed> feed_;
  Task next_;
  std::future<void> writing_;  // last, so that it is waited for before the files go
};

}  // namespace

std::vector<std::string> filesOf(const Scene& scene, const ExportRequest& request) {
  if (exportKind(scene, request) == ExportWhat::Vat) {
    const VatFiles vat(request.path);
    return {vat.mesh, vat.description, vat.positions, vat.normals, vat.godot, vat.unity};
  }
  return numberedPaths(request.path, 0, isNumbered(request.path) ? exportFrames(request) : 1);
}

std::unique_ptr<Job> startExport(const Scene& scene, const SceneAssets& assets,
                                 const ExportRequest& request) {
  refuseToReplaceSources(assets, filesOf(scene, request));
  const ExportWhat kind = exportKind(scene, request);
  return std::make_unique<ExportJob>(sceneToExport(scene, kind), assets, request, kind);
}

}  // namespace pelage
