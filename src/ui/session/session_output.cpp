// The parts of Session that start and stop renders, exports and live takes.
#include <fmt/format.h>

#include "core/files.h"
#include "output/sources.h"
#include "settings/objects.h"
#include "ui/session/session.h"

namespace pelage {

Scene Session::sceneToExport() const {
  Scene scene = editor_.keptScene();
  makeSubject(scene, editor_.selection().object(scene).value_or(kSubject));
  std::string& layer = scene.settings.exports.layer;
  if (!findLayer(scene.objects[kSubject], layer)) layer.clear();
  return scene;
}

void Session::askToReplaceFrames(const std::string& path, const std::vector<std::string>& files,
                                 const StartFrames& start) {
  refuseToReplaceSources(editor_.scene(), editor_.stage().assets(), files);
  const auto from = [this, start](std::optional<FrameRange> frames) {
    return startOnceLoaded([start, frames] { start(frames); });
  };
  askToReplace(files, from({}));
  const auto missing = std::ranges::find_if_not(files, isFile);
  if (!question || !isNumbered(path) || missing == files.begin() || missing == files.end()) return;
  const FrameRange rest{static_cast<int>(missing - files.begin()), static_cast<int>(files.size())};
  question->text += fmt::format(" Carrying on starts at frame {}.", rest.first);
  question->answers.insert(question->answers.begin(), {"Carry on", from(rest)});
}

void Session::render(const RenderRequest& request) {
  const auto start = [this, request](std::optional<FrameRange> frames) {
    RenderRequest part = request;
    part.frames = frames;
    const Scene scene = editor_.keptScene();
    const SceneAssets assets = editor_.keptAssets();
    output_.start([=] { return startRender(scene, assets, part); }, part.path);
  };
  notices.attempt([&] { askToReplaceFrames(request.path, filesOf(request), start); });
}

void Session::exportSubject(const ExportRequest& request) {
  const auto start = [this, request](std::optional<FrameRange> frames) {
    ExportRequest part = request;
    part.frames = frames;
    const Scene scene = sceneToExport();
    const SceneAssets assets = loadAssets(scene, editor_.stage().assets());
    output_.start([=] { return startExport(scene, assets, part); }, part.path);
  };
  notices.attempt(
      [&] { askToReplaceFrames(request.path, filesOf(sceneToExport(), request), start); });
}

void Session::startTake(const std::string& path, double fps) {
  const auto start = [this, path, fps] {
    const glm::ivec2 size = pictureSize(editor_.quality(), editor_.viewSize());
    const VideoQuality quality = editor_.scene().settings.record.quality;
    output_.start(std::make_unique<LiveTake>(path, size, fps, quality), path);
  };
  notices.attempt([&] {
    // A take has no set length, so any frame of its name may be replaced.
    std::vector<std::string> files = numberedPaths(path, 0, isNumbered(path) ? kMaxFrames : 1);
    std::erase_if(files, std::not_fn(isFile));
    refuseToReplaceSources(editor_.scene(), editor_.stage().assets(), files);
    askToReplace(files, startOnceLoaded(start));
  });
}

std::function<void()> Session::startOnceLoaded(const std::function<void()>& start) {
  return [this, start] {
    notices.attempt([&] {
      if (!editor_.opening()) editor_.finishLoading();
      start();
    });
  };
}

void Session::finishTake() {
  if (notices.attempt([&] { output_.finishTake(); })) announce(output_.path());
}

void Session::cancelRecording() {
  const std::string kept = output_.cancel();
  kept.empty() ? notices.inform("Cancelled. Nothing was written.")
               : notices.warn("Cancelled. " + kept);
}

void Session::screenshot() {
  std::string path;
  for (int number = 1; path.empty() || isFile(path); ++number) {
    path = utf8FromPath(pathFromUtf8(folder) /
                        pathFromUtf8(fmt::format("{}-{:03}.png", name(), number)));
  }
  if (notices.attempt([&] { savePicture(editor_.draw(), path); })) announce(path);
}

}  // namespace pelage
