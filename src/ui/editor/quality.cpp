#include "ui/editor/quality.h"

#include <algorithm>

#include "gpu/device.h"
#include "output/comparison.h"
#include "settings/layers.h"
#include "stage/gpu_room.h"

namespace pelage {
namespace {

struct QualityLimits {
  float strands;  // and blades
  float scale;    // of the picture's sides
  float pixels;
  int msaa;
  int shadowSize;
};

QualityLimits limitsOf(Quality quality) {
  if (device().software) {
    return quality == Quality::Low ? QualityLimits{50e3f, 1, 0.25e6f, 1, 512}
                                   : QualityLimits{200e3f, 1, 1e6f, 1, 1024};
  }
  return quality == Quality::Low ? QualityLimits{150e3f, 0.7f, 1e6f, 1, 1024}
                                 : QualityLimits{600e3f, 1, 2.1e6f, 2, 2048};
}

}  // namespace

void limitRendering(Quality quality, RenderSettings& render) {
  if (quality == Quality::High) return;
  const QualityLimits limits = limitsOf(quality);
  render.msaa = std::min(render.msaa, limits.msaa);
  render.shadowSize = std::min(render.shadowSize, limits.shadowSize);
}

float detailFor(Quality quality, const Scene& scene) {
  if (quality == Quality::High) return 1;
  int most = scene.settings.ground.kind == GroundKind::Meadow ? scene.settings.grass.count : 0;
  for (std::size_t object = 0; object < scene.objects.size(); ++object) {
    for (const FurSettings& fur : layeredSettings(scene, object).layers)
      most = std::max(most, fur.count);
  }
  return std::min(1.f, limitsOf(quality).strands / static_cast<float>(std::max(most, 1)));
}

glm::ivec2 pictureSize(Quality quality, glm::ivec2 viewSize) {
  if (quality == Quality::High) return viewSize;
  const QualityLimits limits = limitsOf(quality);
  const glm::vec2 size(viewSize);
  const float scale = std::min(limits.scale, std::sqrt(limits.pixels / (size.x * size.y)));
  return glm::max(glm::ivec2(scale * size), 1);
}

Quality lighterThan(Quality quality) {
  return quality == Quality::High ? Quality::Medium : Quality::Low;
}

Quality qualityThatFits(Quality wanted, const Scene& scene, const SceneAssets& assets,
                        const ViewDemand& view) {
  const auto costOf = [&](Quality quality, const Scene& limited) {
    const auto cost = view.comparing ? comparisonCost : gpuCost;
    return cost(limited, assets, pictureSize(quality, view.size), detailFor(quality, limited));
  };
  // Most scenes fit as they are, and need no copy.
  if (costOf(wanted, scene).total() <= gpuBudget()) return wanted;
  Scene limited = scene;
  for (Quality quality = wanted;; quality = lighterThan(quality)) {
    limitRendering(quality, limited.settings.render);
    const GpuCost cost = costOf(quality, limited);
    if (quality == Quality::Low) requireRoom(cost, gpuBudget());
    if (cost.total() <= gpuBudget()) return quality;
  }
}

std::optional<Quality> AutoQuality::measure(Quality quality, double frameMs) {
  // The median passes over the frames that compile shaders.
  constexpr std::size_t kFrames = 15;
  constexpr double kSlowestMs = 25;
  if (decided_ || quality == Quality::Low) return {};
  times_.push_back(frameMs);
  if (times_.size() < kFrames) return {};
  std::sort(times_.begin(), times_.end());
  decided_ = times_[kFrames / 2] <= kSlowestMs;
  times_.clear();
  if (decided_) return {};
  return lighterThan(quality);
}

std::unique_ptr<Stage> stageAt(Quality quality, Scene scene, const SceneAssets& assets,
                               glm::ivec2 viewSize) {
  limitRendering(quality, scene.settings.render);
  return std::make_unique<Stage>(scene, assets, pictureSize(quality, viewSize),
                                 detailFor(quality, scene));
}

}  // namespace pelage
