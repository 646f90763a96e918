#include "output/maps/maps_job.h"

#include <atomic>
#include <future>

#include "core/error.h"
#include "core/files.h"
#include "output/file_batch.h"
#include "output/maps/layer_maps.h"
#include "output/picture_files.h"
#include "output/sources.h"
#include "settings/layers.h"
#include "settings/scene_file.h"
#include "stage/grooms.h"

namespace pelage {
namespace {

constexpr std::string_view kMapsHeader = "# Maps baked by Pelage.";

struct MapFile {
  std::optional<std::size_t> layer;  // none for the sway's mask
  FurMap map = FurMap::Colour;
  std::string path;
};

std::string besideMaps(const std::string& path, const std::string& suffix) {
  return pathBeside(path, utf8FromPath(pathFromUtf8(path).stem()) + suffix);
}

std::string listOfMaps(const std::string& path) {
  return besideMaps(path, "_maps.txt");
}

std::string quotedFileName(const std::string& path) {
  return quotedForScene(fileNameOf(path));
}

// A layer may be called anything, and two may differ only in case.
std::string layerSuffix(const SceneObject& object, std::size_t layer) {
  if (layer == kCoat) return {};
  const std::string_view name = layerName(object, layer);
  const auto plain = [](char c) { return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9'); };
  return std::ranges::all_of(name, plain) ? fmt::format("_{}", name)
                                          : fmt::format("_layer-{}", layer);
}

std::vector<MapFile> planMaps(const Scene& scene, const ExportRequest& request) {
  if (scene.objects.empty()) fail("{}: the scene has no object to export. Add one.", request.path);
  if (isNumbered(request.path) || request.frames) {
    fail("{}: maps do not change over time. Leave out the frames.", request.path);
  }
  const SceneObject& subject = scene.objects[kSubject];
  const std::string& only = scene.settings.exports.layer;
  const std::size_t named = only.empty() ? kCoat : layerNamed(subject, only);
  const auto painted = [&](std::size_t layer, Brush brush) {
    return std::ranges::count(paintOf(subject, layer), brush, &Dab::brush) > 0;
  };
  std::vector<MapFile> files;
  for (std::size_t layer = 0; layer < layerCount(subject); ++layer) {
    const bool wanted =
        only.empty() ? layerSettings(scene, kSubject, layer).visible : layer == named;
    if (!wanted || mostStrands(scene, kSubject)[layer] == 0) continue;
    for (std::size_t i = 0; i < kFurMapWords.size(); ++i) {
      const auto map = static_cast<FurMap>(i);
      if (map == FurMap::Puff && !painted(layer, Brush::Puff)) continue;
      if (map == FurMap::Curl && !painted(layer, Brush::Curl)) continue;
      const std::string suffix =
          fmt::format("{}_{}.png", layerSuffix(subject, layer), kFurMapWords.at(i));
      files.push_back({layer, map, besideMaps(request.path, suffix)});
    }
  }
  if (objectSettings(scene, kSubject).sway.amplitude != 0 || painted(kCoat, Brush::Pin)) {
    files.push_back({.path = besideMaps(request.path, "_sway.png")});
  }
  if (files.empty()) {
    fail("{}: the subject has neither fur nor sway to bake. Check fur.count.", request.path);
  }
  files[0].path = request.path;
  return files;
}

// A user's own maps are likely to have just these names.
void refuseToReplaceOthersMaps(const std::vector<std::string>& files) {
  const std::string list = isFile(files.back()) ? readFile(files.back()) : "";
  for (const std::string& file : std::span(files).subspan(1)) {
    const bool ours =
        list.starts_with(kMapsHeader) &&
        (file == files.back() || list.find(quotedFileName(file)) != std::string::npos);
    if (isFile(file) && !ours) {
      fail("{}: is in the way, and is not from an earlier bake. Move it, or choose another name.",
           file);
    }
  }
}

class MapsJob final : public Job {
 public:
  MapsJob(Scene scene, SceneAssets assets, const ExportRequest& request)
      : scene_(std::move(scene)),
        assets_(std::move(assets)),
        request_(request),
        files_(planMaps(scene_, request)),
        list_(fmt::format("{} In a scene file, these keys take the place of the paint.\n",
                          kMapsHeader)),
        baking_(std::async(std::launch::async, [this] { bake(); })) {}
  ~MapsJob() override { stopped_ = true; }
  MapsJob(const MapsJob&) = delete;
  MapsJob& operator=(const MapsJob&) = delete;

  FramesKept stop() override {
    stopped_ = true;
    return {};
  }

 private:
  bool work() override {
    report(Phase::Writing, done_, static_cast<double>(files_.size()), "Baking maps");
    if (baking_.wait_for(std::chrono::milliseconds(5)) != std::future_status::ready) return true;
    baking_.get();
    batch_.add(listOfMaps(request_.path)).write(list_);
    batch_.commit();
    return false;
  }

  void bake() {
    std::optional<LayerMaps> maps;
    for (std::size_t i = 0; i < files_.size() && !stopped_; done_ = static_cast<double>(++i)) {
      const MapFile& file = files_[i];
      if (file.layer && file.map == FurMap::Colour) {
        maps.emplace(scene_, assets_, *file.layer, request_.time, stopped_);
        if (stopped_) return;
        list_ += fmt::format(
            "\n# The layer {}\n{}fur.start_bald = false\nfur.regrow = true\nfur.mask = \"\"\n",
            quotedForScene(std::string(layerName(scene_.objects[kSubject], *file.layer))),
            maps->scaleSettings());
      }
      const MapPixels pixels = file.layer ? maps->pixels(file.map) : swayMap(scene_, assets_);
      batch_.add(file.path).write(
          encodePng(pixels, glm::ivec2(scene_.settings.exports.mapSize), false));
      list_ += lineFor(file);
    }
  }

  static std::string lineFor(const MapFile& file) {
    const std::string name = quotedFileName(file.path);
    const std::string_view word = kFurMapWords.at(static_cast<std::size_t>(file.map));
    if (!file.layer) {
      return fmt::format("\nsway.mask = \"texture\"\nsway.invert = false\nsway.texture = {}\n",
                         name);
    }
    if (file.map == FurMap::Colour && file.layer == kCoat) {
      return fmt::format(
          "surface.image = {}\nsurface.tint = \"#ffffff\"\nfur.colouring = \"surface\"\n", name);
    }
    if (file.map == FurMap::Colour || file.map >= FurMap::Puff) {
      return fmt::format("# {} is its {}, which no key reads\n", name, word);
    }
    return fmt::format("fur.{}_map = {}\n", word, name);
  }

  Scene scene_;
  SceneAssets assets_;
  ExportRequest request_;
  std::vector<MapFile> files_;
  std::string list_;
  FileBatch batch_;
  std::atomic<double> done_ = 0;  // files
  std::atomic<bool> stopped_ = false;
  std::future<void> baking_;  // last, so that it is waited for before the rest goes
};

}  // namespace

bool bakesMaps(const ExportRequest& request) {
  return extensionOf(request.path) == ".png";
}

std::vector<std::string> filesOfMaps(const Scene& scene, const ExportRequest& request) {
  std::vector<std::string> paths;
  for (const MapFile& file : planMaps(scene, request)) paths.push_back(file.path);
  paths.push_back(listOfMaps(request.path));
  return paths;
}

std::unique_ptr<Job> startMaps(const Scene& scene, const SceneAssets& assets,
                               const ExportRequest& request) {
  const std::vector<std::string> files = filesOfMaps(scene, request);
  refuseToReplaceSources(scene, assets, files);
  refuseToReplaceOthersMaps(files);
  SceneAssets own = loadAssets(scene, assets, 0);
  if (!own[kSubject].model->hasUvs) {
    fail("{}: the model has no UVs to lay maps on. Unwrap it, and the paint will still fit.",
         request.path);
  }
  removeLeftovers(files);
  return std::make_unique<MapsJob>(scene, std::move(own), request);
}

}  // namespace pelage
