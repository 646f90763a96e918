#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "output/job.h"
#include "stage/assets.h"

namespace pelage {

// The options of `pelage export`. The rest is in the scene's export.* settings.
struct ExportRequest {
  // .hair, .usda, .glb or .obj; with %04d, a file a frame. For `vat`, the .glb or the .json.
  std::string path;
  double time = 0;                 // s
  std::optional<double> duration;  // s of a range of frames, or of a loop
  double fps = 30;
  std::optional<FrameRange> frames;  // of a file a frame
};

// The files that the request would write. Needs no GL, and throws if the request is invalid.
std::vector<std::string> filesOf(const Scene& scene, const ExportRequest& request);

// Exports the subject, from a stage of the job's own.
std::unique_ptr<Job> startExport(const Scene& scene, const SceneAssets& assets,
                                 const ExportRequest& request);

}  // namespace pelage
