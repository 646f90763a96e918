#pragma once

#include <sys/resource.h>

#include <csignal>
#include <string>
#include <vector>

#include "core/files.h"
#include "output/export_job.h"
#include "output/render_job.h"
#include "support/gpu_test.h"
#include "support/test_files.h"

namespace pelage {

using Assignments = std::vector<std::string>;

inline Scene sceneWith(const std::string& input, Assignments base, const Assignments& more) {
  base.insert(base.end(), {"render.msaa=1", "sun.shadows=false", "fur.shadow=false"});
  base.insert(base.end(), more.begin(), more.end());
  return openScene(input, base);
}

// Turning and bobbing, with a few thick strands.
inline Scene smallBall(const Assignments& more = {}) {
  return sceneWith(
      "furball", {"fur.count=600", "fur.width=0.03", "fur.length=0.25", "fur.collide=false"}, more);
}

// Until it is destroyed, no file can grow past `bytes`: a full disk, to us and to FFmpeg.
class FullDisk {
 public:
  explicit FullDisk(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{bytes, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  ~FullDisk() {
    setrlimit(RLIMIT_FSIZE, &before_);
    std::signal(SIGXFSZ, handler_);
  }
  FullDisk(const FullDisk&) = delete;
  FullDisk& operator=(const FullDisk&) = delete;

 private:
  void (*handler_)(int);
  rlimit before_{};
};

class OutputTest : public GpuTest {
 protected:
  static void finish(Job& job) {
    while (job.step()) continue;
  }

  // Each writes `request.path` inside the folder, and gives the whole path.
  std::string render(const Scene& scene, RenderRequest request) {
    request.path = folder.path(request.path);
    finish(*startRender(scene, loadAssets(scene), request));
    return request.path;
  }
  std::string exported(const Scene& scene, ExportRequest request) {
    request.path = folder.path(request.path);
    finish(*startExport(scene, loadAssets(scene), request));
    return request.path;
  }

  TempFolder folder;
};

}  // namespace pelage
