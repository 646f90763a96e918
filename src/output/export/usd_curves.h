#pragma once

#include <deque>
#include <optional>

#include "output/export/usd_skeleton.h"
#include "output/export/writer.h"

namespace pelage {

// Text that must come later in the export at `path`. It waits in a file beside it, which is never
// committed.
class UsdSpool {
 public:
  UsdSpool(const std::string& path, bool animated)
      : path_(path), file_(path), text_(file_, animated) {}

  UsdText& text() { return text_; }
  void copyTo(UsdText& target);

 private:
  std::string path_;
  AtomicFile file_;
  UsdText text_;
};

// One group's BasisCurves. The points stream out frame by frame, and what stays the same waits
// until the end. If the coat changes, the other attributes are spooled, since the samples of each
// must be written together.
class UsdCurves {
 public:
  // The first group writes straight to `file`, and later ones once the earlier have finished.
  UsdCurves(const ExportContents& contents, std::size_t group, std::string primName,
            const std::optional<UsdSkeleton>& skeleton, UsdText& file);

  void beginFrame();
  void add(const StrandPiece& piece);
  void finish();

 private:
  bool sampled() const { return contents_.frames > 1 && contents_.coatChanges; }
  UsdText& text() { return spool_ ? spool_->text() : file_; }
  void beginPrim();
  void endFrame();
  template <class Write>
  void forAttributes(const Write& write) const;

  const ExportContents& contents_;
  std::size_t group_;
  std::string primName_;
  const std::optional<UsdSkeleton>& skeleton_;
  UsdText& file_;
  std::optional<UsdSpool> spool_;
  std::deque<UsdSpool> attributeSpools_;
  bool begun_ = false;          // a layer with no strands has no prim
  std::vector<Bounds> bounds_;  // of each frame so far
  // Of the first frame's strands or, if they are sampled, the present one's.
  int pointsPerStrand_ = 0;
  std::vector<std::uint32_t> ids_;
  std::vector<SkinPoint> roots_;
  // A deque grows without copying.
  std::deque<glm::vec3> colours_;
  std::deque<float> widths_;
};

}  // namespace pelage
