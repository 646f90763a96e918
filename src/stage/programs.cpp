#include "stage/programs.h"

#include "core/embedded.h"
#include "groom/groom.h"

namespace pelage {

std::vector<ProgramName> usualPrograms(const SceneAssets& assets) {
  constexpr std::string_view kFolder = "shaders/";
  const bool longHair = std::ranges::any_of(assets, [](const ObjectAssets& object) {
    return std::ranges::any_of(object.grooms, [](const auto& one) { return one && one->isLong(); });
  });
  std::vector<ProgramName> names{{"body/capture.vert", ""},
                                 {"body/shadow.vert", ""},
                                 {"body/surface.vert", "body/surface.frag"},
                                 {"body/detailed.vert", "body/detailed.frag"},
                                 {"body/detailed.vert", "body/cutout.frag"}};
  for (const EmbeddedFile& file : embeddedFiles()) {
    if (!file.name.ends_with(".comp")) continue;
    const std::string_view name = file.name.substr(kFolder.size());
    // Trials of the device, exports and the light's fitting draw no picture.
    if (name.starts_with("gpu/") || name.ends_with("/sample.comp") || name.starts_with("fur/fit_"))
      continue;
    if (longHair || !name.starts_with("fur/hair/")) names.emplace_back(name, "");
  }
  return names;
}

}  // namespace pelage
