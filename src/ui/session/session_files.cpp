// The parts of Session that read and write the user's files, and the questions that guard them.
#include <fmt/format.h>

#include <algorithm>

#include "core/files.h"
#include "core/hdr_image.h"
#include "output/sources.h"
#include "ui/session/session.h"

namespace pelage {
namespace {

std::string fileNameOf(const std::string& path) {
  return utf8FromPath(pathFromUtf8(path).filename());
}

}  // namespace

void Session::askToSave(const std::function<void()>& then) {
  if (!editor_.unsaved()) return then();
  question = {"Save your changes?",
              fmt::format("\"{}\" has changes that are not saved.", name()),
              {{"Save", [this, then] { save(then); }, true}, {"Don't save", then}, {"Cancel"}}};
}

void Session::askAboutChange() {
  question = {"The scene's file has changed",
              fmt::format("Something else has written \"{}\", and you have changes here that are "
                          "not saved. Reloading discards yours.",
                          fileNameOf(editor_.input())),
              {{"Reload", [this] { editor_.revert(); }},
               {"Save as…", [this] { saveAs(); }},
               {"Keep mine"}}};
}

void Session::askToReplace(const std::vector<std::string>& paths,
                           const std::function<void()>& then) {
  std::vector<std::string> taken;
  std::ranges::copy_if(paths, std::back_inserter(taken), isFile);
  if (taken.empty()) return then();
  const std::string first = fileNameOf(taken.front());
  question = {taken.size() == 1 ? "Replace the file?" : "Replace the files?",
              taken.size() == 1
                  ? fmt::format("\"{}\" already exists.", first)
                  : fmt::format("\"{}\" and {} more already exist.", first, taken.size() - 1),
              {{"Replace", then}, {"Cancel"}}};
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

void Session::offerLostWork() {
  const std::optional<LostWork> work = findLostWork();
  if (!work) return;
  const auto recover = [this, work] {
    recovering_ = work;
    editor_.recover(work->copy, work->input);
  };
  const auto discard = [this, work] {
    discardLostWork(*work);
    offerLostWork();
  };
  question = {
      "Recover unsaved work?",
      fmt::format("Pelage stopped with unsaved changes to \"{}\".", fileNameOf(work->input)),
      {{"Recover", recover, true}, {"Discard", discard}, {"Later"}}};
}

void Session::open(const std::string& input) {
  if (namesHdrImage(input)) return useEnvironment(input);
  askToSave([this, input] {
    recovering_.reset();
    act(act::Open{input});
  });
}

void Session::chooseAndOpen() {
  fileRequest = {.title = "Open a model, groom or scene",
                 .extensions = {".glb", ".gltf", ".fbx", ".obj", ".abc", ".hair", ".tfx", ".toml"},
                 .then = [this](const std::string& path) { open(path); }};
}

void Session::saveTo(const std::string& path, const std::function<void()>& then) {
  std::string earlier;
  if (!notices.attempt([&] { earlier = editor_.save(path); })) return;
  recovery_.discard();
  remember(editor_.input());
  announce(path);
  if (!earlier.empty()) {
    notices.add(Notices::Kind::News,
                fmt::format("The file as it was, with any comments, is kept as \"{}\".",
                            fileNameOf(earlier)));
  }
  if (then) then();
}

void Session::save(const std::function<void()>& then) {
  const std::string path = editor_.document().path();
  if (path.empty()) return saveAs(then);
  if (!editor_.document().changedOnDisk()) return saveTo(path, then);
  question = {"Replace the changed file?",
              fmt::format("Something else has written \"{}\" since it was read. If you replace "
                          "it, that version is kept beside it.",
                          fileNameOf(path)),
              {{"Replace", [this, path, then] { saveTo(path, then); }},
               {"Save as…", [this, then] { saveAs(then); }},
               {"Cancel"}}};
}

void Session::saveAs(const std::function<void()>& then) {
  fileRequest = {
      "Save the scene", {".toml"}, name() + ".toml", [this, then](const std::string& path) {
        askToReplace({path}, [this, path, then] { saveTo(path, then); });
      }};
}

void Session::quit() {
  const auto leave = [this] {
    askToSave([this] {
      recovery_.discard();
      finished_ = true;
    });
  };
  fileRequest.reset();
  if (!output_.busy()) return leave();
  question = {"Stop recording?",
              fmt::format("\"{}\" is not finished, and {}.", fileNameOf(output_.path()),
                          isNumbered(output_.path()) ? "only its finished frames will stay"
                                                     : "will not be written"),
              {{"Quit", leave}, {"Cancel"}}};
}

void Session::render(const RenderRequest& request) {
  const auto start = [this, request](std::optional<FrameRange> frames) {
    RenderRequest part = request;
    part.frames = frames;
    output_.start(startRender(editor_.keptScene(), editor_.keptAssets(), part), part.path);
  };
  notices.attempt([&] { askToReplaceFrames(request.path, filesOf(request), start); });
}

void Session::exportSubject(const ExportRequest& request) {
  const auto start = [this, request](std::optional<FrameRange> frames) {
    ExportRequest part = request;
    part.frames = frames;
    const Scene scene = sceneAboutSelection();
    output_.start(startExport(scene, loadAssets(scene, editor_.stage().assets()), part), part.path);
  };
  notices.attempt(
      [&] { askToReplaceFrames(request.path, filesOf(sceneAboutSelection(), request), start); });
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
  notices.add(kept.empty() ? Notices::Kind::News : Notices::Kind::Warning,
              "Cancelled. " + (kept.empty() ? "Nothing was written." : kept));
}

void Session::screenshot() {
  std::string path;
  for (int number = 1; path.empty() || isFile(path); ++number) {
    path = utf8FromPath(pathFromUtf8(folder) /
                        pathFromUtf8(fmt::format("{}-{:03}.png", name(), number)));
  }
  if (notices.attempt([&] { savePicture(editor_.draw(), path); })) announce(path);
}

void Session::announce(const std::string& path) {
  notices.add(Notices::Kind::News, "Saved " + path);
}

}  // namespace pelage
