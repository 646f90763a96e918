#include "model/account/clip_poses.h"

#include <numbers>

#include "model/clip.h"

namespace pelage {

Pose poseAmongClips(const Model& model, std::size_t index) {
  const Clip& clip = model.clips[index % model.clips.size()];
  // Steps of the golden ratio never bunch.
  const std::size_t visit = index / model.clips.size();
  const double share = glm::fract(0.5 + static_cast<double>(visit) * std::numbers::phi);
  Pose pose{.morphWeights = model.morphWeights};
  std::vector<NodeTransform> nodes = restTransforms(model);
  sampleClip(model, clip, static_cast<float>(share * clip.duration), nodes, pose.morphWeights);
  placeNodes(model, nodes, pose);
  return pose;
}

}  // namespace pelage
