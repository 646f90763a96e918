#pragma once

#include "output/export/writer.h"

namespace pelage {

// Takes what a stage gives to one file's writer: into the export's space, and without the strands
// that would spoil the file.
class ExportFilter {
 public:
  ExportFilter(std::unique_ptr<ExportWriter> writer, const ExportContents& contents)
      : writer_(std::move(writer)), contents_(contents) {}

  void beginFrame(SurfaceData surface, const glm::mat4& stageFromExport);
  void addStrands(StrandPiece piece);
  void finish();

 private:
  void keepValid(StrandPiece& piece);
  void keepAsInFirstFrame(StrandPiece& piece) const;

  std::unique_ptr<ExportWriter> writer_;
  ExportContents contents_;
  glm::mat4 exportFromStage_{1};
  int frame_ = -1;
  std::size_t piece_ = 0;
  std::size_t strands_ = 0;
  std::vector<std::vector<std::uint32_t>> firstIds_;  // of each piece of the first frame
};

}  // namespace pelage
