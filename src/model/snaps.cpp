#include "model/snaps.h"

#include <algorithm>

#include "model/clip.h"

namespace pelage {

std::vector<Cut> cutsIn(const Model& model, const Clip& clip) {
  constexpr float kInstant = 1e-3f;          // s; two keys this close together are a cut
  constexpr std::size_t kMostCuts = 16'384;  // examined in one clip: nine minutes of stepped keys
  std::vector<Cut> cuts;
  for (const Channel& channel : clip.channels) {
    const bool stepped = channel.interpolation == Channel::Interpolation::Step;
    const std::size_t width = channelWidth(model, channel);
    const std::vector<float>& times = channel.times;
    for (std::size_t key = 1; key < times.size(); ++key) {
      const float* value = &channel.values[key * width];
      if (stepped ? !std::equal(value - width, value, value)
                  : times[key] - times[key - 1] < kInstant) {
        cuts.push_back({times[stepped ? key : key - 1], times[key]});
      }
    }
  }
  std::ranges::sort(cuts);
  cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
  cuts.resize(std::min(cuts.size(), kMostCuts));
  return cuts;
}

float poseDistance(const Model& model, float size, const Pose& a, const Pose& b,
                   PoseTolerance tolerance) {
  float most = 0;
  for (std::size_t joint = 0; joint < model.joints.size(); ++joint) {
    const Bounds& bounds = model.joints[joint].bounds;
    const glm::mat4 change = b.modelFromBind[joint] - a.modelFromBind[joint];
    for (int i = 0; i < 8 && !bounds.empty(); ++i) {
      most = std::max(most, glm::length(change * glm::vec4(bounds.corner(i), 1)));
    }
  }
  most /= tolerance.share * size;
  for (std::size_t i = 0; i < a.morphWeights.size(); ++i) {
    most = std::max(most, std::abs(a.morphWeights[i] - b.morphWeights[i]) / tolerance.morphWeight);
  }
  return most;
}

}  // namespace pelage
