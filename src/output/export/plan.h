#pragma once

#include "output/export/request.h"
#include "output/export/writer.h"

namespace pelage {

class Stage;

struct ExportPlan {
  ExportContents contents;                   // of each file
  int frames = 1;                            // to read from the stage
  int fade = 0;                              // how many of those lie past the end of a loop
  std::optional<glm::mat4> exportFromModel;  // none if the export is in stage space
};

// For the file that starts with `frame`.
ExportPlan planExport(const Stage& stage, ExportWhat kind, const ExportRequest& request, int frame);

[[noreturn]] void failWithoutStrands(const std::string& path);

std::unique_ptr<ExportWriter> openWriter(const ExportPlan& plan, ExportWhat kind,
                                         const ExportSettings& settings, FileBatch& files);

}  // namespace pelage
