#include "output/export/request.h"

#include <algorithm>

#include "core/error.h"
#include "core/files.h"
#include "core/words.h"
#include "settings/layers.h"
#include "settings/scene_keys.h"

namespace pelage {
namespace {

std::vector<std::string> extensionsFor(ExportWhat what) {
  switch (what) {
    case ExportWhat::Surface:
      return {".obj", ".usda", ".glb"};
    case ExportWhat::Loop:
    case ExportWhat::Game:
      return {".glb"};
    case ExportWhat::Vat:
      return {".glb", ".json"};
    default:
      return {".hair", ".usda", ".glb", ".obj"};
  }
}

}  // namespace

ExportWhat exportKind(const Scene& scene, const ExportRequest& request) {
  checkTiming(request.time, request.duration, request.fps);
  if (scene.objects.empty()) fail("{}: the scene has no object to export. Add one.", request.path);
  const std::string extension = extensionOf(request.path);
  ExportWhat kind = scene.settings.exports.what;
  const std::vector<std::string> extensions = extensionsFor(kind);
  if (std::ranges::find(extensions, extension) == extensions.end()) {
    fail("{}: not a format for export.what={}. End the name in {}.", request.path,
         formatValue(valueOf(scene, "export.what")), alternatives(extensions));
  }
  const bool groomAlone =
      objectSettings(scene, kSubject).fur.groom.file == scene.objects[kSubject].model;
  if (kind == ExportWhat::Auto) {
    const bool surface = extension == ".obj" && scene.settings.exports.layer.empty() && !groomAlone;
    kind = surface ? ExportWhat::Surface : ExportWhat::Strands;
  }

  if (const std::string& layer = scene.settings.exports.layer; !layer.empty()) {
    withErrorPrefix("export.layer", [&] { layerNamed(scene.objects[kSubject], layer); });
  }
  const bool numbered = isNumbered(request.path);
  if (isLoop(kind) && numbered) {
    fail("{}: a loop is one export. Take the frame number out of the name.", request.path);
  }
  if (kind == ExportWhat::Game && exportFrames(request) > 1) {
    fail(
        "{}: a game export is one file, with every clip in it. Give it no frame number and no "
        "duration.",
        request.path);
  }
  if (request.frames && !numbered) {
    fail("{}: --frames needs a file a frame. Put %04d in the name.", request.path);
  }
  framesAskedFor(request.frames, exportFrames(request));
  if (exportFrames(request) > 1 && !numbered && (extension == ".hair" || extension == ".obj")) {
    fail("{}: holds one frame, not {}. Put %04d in the name for a file a frame, or use .usda.",
         request.path, exportFrames(request));
  }
  return kind;
}

int exportFrames(const ExportRequest& request) {
  return frameCount(request.duration.value_or(isNumbered(request.path) ? kDefaultDuration : 0),
                    request.fps);
}

}  // namespace pelage
