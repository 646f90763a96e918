#pragma once

#include "output/export_job.h"

// An export to a .png bakes the subject's paint to maps in its UVs. It needs no GL.
namespace pelage {

bool bakesMaps(const ExportRequest& request);

// The first is the request's own. Throws if the request is invalid.
std::vector<std::string> filesOfMaps(const Scene& scene, const ExportRequest& request);

std::unique_ptr<Job> startMaps(const Scene& scene, const SceneAssets& assets,
                               const ExportRequest& request);

}  // namespace pelage
