#pragma once

#include "output/export/writer.h"
#include "output/export_job.h"

namespace pelage {

class Stage;

// What export.what and the file's name ask for: never Auto. Throws if they or the request are
// unsound.
ExportWhat exportKind(const Scene& scene, const ExportRequest& request);

// How many frames the request covers, unless it is for a loop.
int exportFrames(const ExportRequest& request);

// The scene without what the export does not need, and at rest if export.pose says so. For a
// game, it stands still as it is set at `time`.
Scene sceneToExport(Scene scene, const Model& subjectModel, ExportWhat kind, double time);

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
