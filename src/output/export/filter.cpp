#include "output/export/filter.h"

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/parallel.h"
#include "core/vectors.h"
#include "output/export/plan.h"

namespace pelage {
namespace {

// Importers reject a whole groom for one curve with a segment of no length.
bool isValidStrand(std::span<const glm::vec4> points) {
  for (std::size_t p = 1; p < points.size(); ++p) {
    const glm::vec3 link = points[p] - points[p - 1];
    if (!std::isnormal(glm::dot(link, link))) return false;
  }
  return points[0].w > 0;
}

// Keeps the strands that `wanted(index)` accepts, which is asked in order.
template <class Wanted>
void keepStrands(StrandPiece& piece, const Wanted& wanted) {
  const auto points = static_cast<std::size_t>(piece.pointsPerStrand);
  std::size_t kept = 0;
  for (std::size_t s = 0; s < piece.ids.size(); ++s) {
    if (!wanted(s)) continue;
    if (kept != s) {
      piece.ids[kept] = piece.ids[s];
      piece.roots[kept] = piece.roots[s];
      std::copy_n(&piece.colours[points * s], points, &piece.colours[points * kept]);
      std::copy_n(&piece.points[points * s], points, &piece.points[points * kept]);
    }
    ++kept;
  }
  piece.ids.resize(kept);
  piece.roots.resize(kept);
  piece.colours.resize(points * kept);
  piece.points.resize(points * kept);
}

}  // namespace

void ExportFilter::beginFrame(SurfaceData surface, const glm::mat4& stageFromExport) {
  ++frame_;
  piece_ = 0;
  exportFromStage_ = glm::inverse(glm::dmat4(stageFromExport));
  const glm::mat3 normalMatrix = glm::transpose(glm::mat3(stageFromExport));
  for (glm::vec3& position : surface.positions)
    position = exportFromStage_ * glm::vec4(position, 1);
  for (glm::vec3& normal : surface.normals) normal = unitOr(normalMatrix * normal, {0, 1, 0});
  writer_->beginFrame(std::move(surface));
}

void ExportFilter::addStrands(StrandPiece piece) {
  const glm::mat4 matrix = exportFromStage_;
  const auto scale = static_cast<float>(std::cbrt(std::abs(glm::determinant(glm::dmat3(matrix)))));
  parallelFor(
      piece.points.size(),
      [&](std::size_t p) {
        glm::vec4& point = piece.points[p];
        point = {glm::vec3(matrix * glm::vec4(glm::vec3(point), 1)), scale * point.w};
      },
      kPieceStrands);
  frame_ == 0 || contents_.coatChanges ? keepValid(piece) : keepAsInFirstFrame(piece);
  ++piece_;
  writer_->addStrands(piece);
}

void ExportFilter::keepValid(StrandPiece& piece) {
  keepStrands(piece, [&](std::size_t s) { return isValidStrand(piece.strand(s)); });
  strands_ += piece.ids.size();
  if (contents_.frames > 1 && !contents_.coatChanges) firstIds_.push_back(piece.ids);
}

void ExportFilter::keepAsInFirstFrame(StrandPiece& piece) const {
  const std::vector<std::uint32_t>& ids = firstIds_[piece_];
  keepStrands(piece, [&](std::size_t s) { return std::ranges::binary_search(ids, piece.ids[s]); });
  if (piece.ids.size() == ids.size()) return;
  fail(
      "{}: strands vanish by frame {}, and one file needs the same ones throughout. Put %04d in "
      "the name for a file a frame.",
      contents_.path, frame_);
}

void ExportFilter::finish() {
  // One frame of a sequence may be bare, as when the coat grows from nothing.
  const bool mayBeBare = contents_.coatChanges && contents_.frames == 1;
  if (!contents_.groups.empty() && strands_ == 0 && !mayBeBare) failWithoutStrands(contents_.path);
  writer_->finish();
}

}  // namespace pelage
