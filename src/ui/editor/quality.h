#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "settings/scene.h"
#include "stage/stage.h"
#include "ui/editor/action.h"

namespace pelage {

// In the order of Quality.
inline constexpr std::array<std::string_view, 3> kQualityWords = {"low", "medium", "high"};

inline std::string_view qualityWord(Quality quality) {
  return kQualityWords.at(static_cast<std::size_t>(quality));
}

// High changes nothing. The others lighten what the window shows, and never a scene that is kept.
void limitRendering(Quality quality, RenderSettings& render);
float detailFor(Quality quality, const Scene& scene);
glm::ivec2 pictureSize(Quality quality, glm::ivec2 viewSize);

std::unique_ptr<Stage> stageAt(Quality quality, Scene scene, const SceneAssets& assets,
                               glm::ivec2 viewSize);

// One step down, or Low.
Quality lighterThan(Quality quality);

struct ViewDemand {
  glm::ivec2 size{0};
  bool comparing = false;
};
// The best quality, up to `wanted`, at which the view fits the GPU's memory. Throws if none does.
Quality qualityThatFits(Quality wanted, const Scene& scene, const SceneAssets& assets,
                        const ViewDemand& view);

// Finds the best quality that a machine keeps up with, from its first frames of a scene.
class AutoQuality {
 public:
  // Takes one frame's time at `quality`. Returns a lighter quality if one is needed.
  std::optional<Quality> measure(Quality quality, double frameMs);

 private:
  std::vector<double> times_;
  bool decided_ = false;
};

}  // namespace pelage
