#include "output/sources.h"

#include <map>

#include "core/error.h"
#include "core/files.h"
#include "output/comparison_side.h"
#include "settings/scene_paths.h"

namespace pelage {

void refuseToReplaceSources(const Scene& scene, const SceneAssets& assets,
                            const std::vector<std::string>& files) {
  namespace fs = std::filesystem;
  // By size, so that a long sequence is not compared with every source.
  std::multimap<std::uintmax_t, fs::path> sources;
  std::error_code missing;
  const auto add = [&](const std::string& path) {
    const std::uintmax_t size = fs::file_size(pathFromUtf8(path), missing);
    if (!missing) sources.emplace(size, pathFromUtf8(path));
  };
  for (const std::string& path : pathsNamedBy(scene)) add(path);
  for (const std::string& path : pathsNamedBySides(scene)) add(path);
  for (const ObjectAssets& object : assets) {
    for (const LinkedFile& link : object.model->links) add(link.path);
  }
  for (const std::string& file : files) {
    const auto [first, end] = sources.equal_range(fs::file_size(pathFromUtf8(file), missing));
    for (auto source = first; source != end; ++source) {
      if (!fs::equivalent(pathFromUtf8(file), source->second, missing)) continue;
      fail(
          "{}: is a file that the scene or one of its models names, and would be lost. Choose "
          "another name.",
          file);
    }
  }
}

}  // namespace pelage
