#include <algorithm>
#include <map>

#include "output/export/writer.h"

namespace pelage {
namespace {

// The frames wait in memory, where they take less than the file will.
class StrandPadder final : public ExportWriter {
 public:
  StrandPadder(std::unique_ptr<ExportWriter> writer, ExportContents contents)
      : writer_(std::move(writer)), contents_(std::move(contents)) {}

  void beginFrame(SurfaceData surface) override { frames_.push_back({std::move(surface)}); }

  void addStrands(const StrandPiece& piece) override {
    std::vector<StrandPiece>& pieces = frames_.back().pieces;
    if (seen_.size() == pieces.size()) seen_.emplace_back();
    for (std::size_t s = 0; s < piece.ids.size(); ++s) {
      seen_[pieces.size()].try_emplace(piece.ids[s], Strand{piece.roots[s], piece.colour(s, 0)});
    }
    pieces.push_back(piece);
    if (piece.ids.empty()) return;
    pointsPerStrand_[piece.group] = piece.pointsPerStrand;
    checkGlbSize(contents_, pointsPerStrand_);
  }

  void finish() override {
    for (Frame& frame : frames_) {
      writer_->beginFrame(frame.skin);
      for (std::size_t i = 0; i < seen_.size(); ++i) {
        writer_->addStrands(padded(frame.pieces[i], seen_[i], frame.skin));
      }
      frame = {};
    }
    writer_->finish();
  }

 private:
  struct Frame {
    SurfaceData skin;
    std::vector<StrandPiece> pieces;
  };
  // A strand as it first appears.
  struct Strand {
    Root root;
    glm::vec3 colour;  // at the root
  };
  using Strands = std::map<std::uint32_t, Strand>;

  StrandPiece padded(const StrandPiece& piece, const Strands& all, const SurfaceData& skin) const {
    StrandPiece whole{{.pointsPerStrand = pointsPerStrand_[piece.group]}, {}, piece.group};
    std::size_t next = 0;
    for (const auto& [id, strand] : all) {
      whole.ids.push_back(id);
      whole.roots.push_back(strand.root);
      if (next < piece.ids.size() && piece.ids[next] == id) {
        std::ranges::copy(piece.strand(next), std::back_inserter(whole.points));
        std::copy_n(&piece.colours[next++ * whole.pointsPerStrand], whole.pointsPerStrand,
                    std::back_inserter(whole.colours));
        continue;
      }
      const auto root = SkinPoint::ofRoot(*contents_.model, strand.root);
      whole.points.insert(whole.points.end(), whole.pointsPerStrand,
                          {root.interpolate(skin.positions), 0});
      whole.colours.insert(whole.colours.end(), whole.pointsPerStrand, strand.colour);
    }
    return whole;
  }

  std::unique_ptr<ExportWriter> writer_;
  ExportContents contents_;
  std::vector<Frame> frames_;
  std::vector<Strands> seen_;  // by piece
  std::vector<int> pointsPerStrand_ = std::vector<int>(contents_.groups.size());
};

}  // namespace

std::unique_ptr<ExportWriter> strandPadder(std::unique_ptr<ExportWriter> writer,
                                           const ExportContents& contents) {
  return std::make_unique<StrandPadder>(std::move(writer), contents);
}

}  // namespace pelage
