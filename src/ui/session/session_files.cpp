// The parts of Session that open and save scenes, and the questions that guard the user's files.
#include <fmt/format.h>

#include <algorithm>

#include "core/files.h"
#include "core/hdr_image.h"
#include "ui/session/session.h"

namespace pelage {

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

void Session::saveTo(const std::string& path, const std::function<void()>& then) {
  std::string earlier;
  if (!notices.attempt([&] { earlier = editor_.save(path); })) return;
  recovery_.discard();
  remember(editor_.input());
  announce(path);
  if (!earlier.empty()) {
    notices.inform(fmt::format("The file as it was, with any comments, is kept as \"{}\".",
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

void Session::announce(const std::string& path) {
  notices.inform("Saved " + path);
}

}  // namespace pelage
