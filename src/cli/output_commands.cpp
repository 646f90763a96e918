#include <algorithm>
#include <set>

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

// A job sees the scene after --set, which may have put another map in place of one in the file.
void spareMapsSetAside(const Arguments& arguments, const std::vector<std::string>& files) {
  if (arguments.assignments.empty() || std::ranges::none_of(files, isFile)) return;
  refuseToReplaceSources(openScene(arguments.input), {}, files);
}

void warnOfUnfeltWind(const Arguments& arguments, const Scene& scene) {
  const auto setsWind = [](const std::string& text) { return text.starts_with("wind.strength"); };
  if (std::ranges::none_of(arguments.assignments, setsWind) &&
      !scene.keyframes.contains("wind.strength")) {
    return;
  }
  const std::vector<std::size_t> objects = swayingWithoutWind(scene);
  if (objects.empty()) return;
  const bool refined = objectSettings(scene, objects[0]).sway.refine;
  fmt::print(stderr,
             "pelage: warning: wind.strength does not change the sway of {}. For it to, set "
             "{}sway.wind=1.\n",
             scene.objects[objects[0]].name, refined ? "" : "sway.refine=true and ");
}

}  // namespace

SceneAssets loadAssetsWithWarnings(const Scene& scene) {
  // No more, so that a count too large for the GPU is refused before it has cost any time.
  constexpr int kRootsAhead = 1 << 20;
  SceneAssets assets = loadAssets(scene, {}, kRootsAhead);
  std::set<const void*> warned;
  for (const ObjectAssets& object : assets) {
    if (warned.insert(object.model.get()).second) printWarnings(*object.model);
    for (const std::shared_ptr<Groom>& groom : object.grooms) {
      if (groom != nullptr && warned.insert(groom.get()).second) printWarnings(*groom);
    }
  }
  return assets;
}

// Both refuse an unsound request before the slow work.

void renderCommand(const Arguments& arguments) {
  const Scene scene = openScene(arguments.input, arguments.assignments);
  const RenderRequest saved = requestFor(scene.settings.record);
  RenderRequest request = arguments.request;
  request.size = arguments.size.value_or(saved.size);
  request.fps = arguments.fps.value_or(saved.fps);
  if (!request.duration && isFilm(request)) request.duration = saved.duration;
  spareMapsSetAside(arguments, filesOf(request));
  const SceneAssets assets = loadAssetsWithWarnings(scene);
  warnOfUnfeltWind(arguments, scene);
  const Context context;
  catchInterrupts();
  runInTerminal(*startRender(scene, assets, request));
}

void exportCommand(const Arguments& arguments) {
  const RenderRequest& given = arguments.request;
  const Scene scene = openScene(arguments.input, arguments.assignments);
  const double fps = arguments.fps.value_or(requestFor(scene.settings.record).fps);
  const ExportRequest request{given.path, given.time, given.duration, fps, given.frames};
  spareMapsSetAside(arguments, filesOf(scene, request));
  const SceneAssets assets = loadAssetsWithWarnings(scene);
  warnOfUnfeltWind(arguments, scene);
  const Context context;
  catchInterrupts();
  runInTerminal(*startExport(scene, assets, request));
}

}  // namespace pelage
