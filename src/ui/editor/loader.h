#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <vector>

#include "settings/scene_document.h"
#include "stage/assets.h"

namespace pelage {

struct LoadedScene {
  Scene scene;
  SceneAssets assets;
  SceneDocument document;
  std::vector<std::string> assignments;  // of --set, which the scene has and its file has not
};

// Reads INPUT's own file at once, and gives the slow rest of the work.
inline std::function<LoadedScene()> loadingOf(const std::string& input,
                                              const std::vector<std::string>& assignments) {
  LoadedScene loaded{.document = SceneDocument(input), .assignments = assignments};
  loaded.scene = openScene(input, assignments);
  return [loaded = std::move(loaded)]() mutable {
    loaded.assets = loadAssets(loaded.scene);
    return std::move(loaded);
  };
}

// Reads files and scatters roots on another thread. Only the latest piece of work counts.
class Loader {
 public:
  void start(std::function<LoadedScene()> work) {
    // Destroying a future that is still running would wait for it.
    std::erase_if(superseded_, finished);
    abandon();
    result_ = std::async(std::launch::async, std::move(work));
  }

  void abandon() {
    if (busy()) superseded_.push_back(std::move(result_));
  }

  bool busy() const { return result_.valid(); }
  bool ready() const { return busy() && finished(result_); }
  // Waits, and throws what the work threw.
  LoadedScene take() {
    std::erase_if(superseded_, finished);
    return result_.get();
  }

 private:
  static bool finished(const std::future<LoadedScene>& result) {
    return result.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  }

  std::future<LoadedScene> result_;
  std::vector<std::future<LoadedScene>> superseded_;
};

}  // namespace pelage
