#include <algorithm>

#include "cli/commands.h"
#include "core/files.h"
#include "core/interrupt.h"
#include "gpu/context.h"
#include "output/export_job.h"
#include "output/render_job.h"
#include "output/sources.h"
#include "settings/sway_presets.h"

namespace pelage {
namespace {

void warnIfWindHasNoEffect(const Arguments& arguments, const Scene& scene) {
  const auto setsWind = [](const std::string& text) { return text.starts_with("wind.strength"); };
  if (std::ranges::none_of(arguments.assignments, setsWind) &&
      !scene.keyframes.contains("wind.strength")) {
    return;
  }
  const std::vector<std::size_t> objects = swayingWithoutWind(scene);
  if (objects.empty()) return;
  const bool refined = objectSettings(scene, objects[0]).sway.refine;
  printWarning(
      fmt::format("wind.strength does not change the sway of {}. For it to, set {}sway.wind=1.",
                  scene.objects[objects[0]].name, refined ? "" : "sway.refine=true and "));
}

// The caller has checked the request in listing its `files`, before the slow work here.
template <class Request, class Start>
void runJob(const Arguments& arguments, const Scene& scene, const std::vector<std::string>& files,
            const Request& request, const Start& start) {
  // The job sees only the scene after --set, which may no longer name one of the file's maps.
  if (!arguments.assignments.empty() && std::ranges::any_of(files, isFile)) {
    refuseToReplaceSources(openScene(arguments.input), {}, files);
  }
  const SceneAssets assets = loadAssetsWithWarnings(scene);
  warnIfWindHasNoEffect(arguments, scene);
  const Context context;
  catchInterrupts();
  runInTerminal(*start(scene, assets, request));
}

}  // namespace

void renderCommand(const Arguments& arguments) {
  const Scene scene = openScene(arguments.input, arguments.assignments);
  const RenderRequest saved = requestFor(scene.settings.record);
  RenderRequest request = arguments.request;
  request.size = arguments.size.value_or(saved.size);
  request.fps = arguments.fps.value_or(saved.fps);
  if (!request.duration && isFilm(request)) request.duration = saved.duration;
  runJob(arguments, scene, filesOf(request), request, startRender);
}

void exportCommand(const Arguments& arguments) {
  const RenderRequest& given = arguments.request;
  const Scene scene = openScene(arguments.input, arguments.assignments);
  const double fps = arguments.fps.value_or(requestFor(scene.settings.record).fps);
  const ExportRequest request{given.path, given.time, given.duration, fps, given.frames};
  runJob(arguments, scene, filesOf(scene, request), request, startExport);
}

}  // namespace pelage
