#pragma once

#include "output/export_job.h"

namespace pelage {

// What export.what and the file's name ask for: never Auto. Throws if the request is invalid.
ExportWhat exportKind(const Scene& scene, const ExportRequest& request);

inline bool isLoop(ExportWhat kind) {
  return kind == ExportWhat::Loop || kind == ExportWhat::Vat;
}

inline bool hasStrands(ExportWhat kind) {
  return kind == ExportWhat::Strands || kind == ExportWhat::Game;
}

// How many frames the request covers, unless it is for a loop.
int exportFrames(const ExportRequest& request);

// The scene without what the export does not need. At rest or for a game, nothing in it moves, and
// keyed settings are as they are at `time`.
Scene sceneToExport(Scene scene, const Model& subjectModel, ExportWhat kind, double time);

}  // namespace pelage
