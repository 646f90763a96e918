#include "model/joint_bounds.h"

#include <algorithm>

namespace pelage {

namespace {

// The least and the greatest weight that each morph target is given.
std::vector<glm::vec2> morphRanges(const Model& model) {
  std::vector<glm::vec2> ranges;
  ranges.reserve(model.morphWeights.size());
  for (const float rest : model.morphWeights) {
    ranges.emplace_back(std::min(rest, 0.f), std::max(rest, 1.f));
  }
  for (const Clip& clip : model.clips) {
    for (const Channel& channel : clip.channels) {
      if (channel.path != Channel::Path::Weights) continue;
      const Node& node = model.nodes[channel.node];
      const bool cubic = channel.interpolation == Channel::Interpolation::Cubic;
      for (std::size_t i = 0; i < channel.values.size(); ++i) {
        if (cubic && i / node.morphCount % 3 != 1) continue;  // a tangent
        glm::vec2& range = ranges[node.firstMorph + i % node.morphCount];
        range = {std::min(range.x, channel.values[i]), std::max(range.y, channel.values[i])};
      }
    }
  }
  return ranges;
}

}  // namespace

void measureJointBounds(Model& model) {
  const std::vector<glm::vec2> ranges = morphRanges(model);
  for (Joint& joint : model.joints) joint = {joint.node, joint.nodeFromBind};
  for (std::size_t v = 0; v < model.vertices.size(); ++v) {
    Bounds box{model.vertices[v].position, model.vertices[v].position};
    for (std::uint32_t i = model.morphStart[v]; i < model.morphStart[v + 1]; ++i) {
      const MorphDelta& delta = model.morphs[i];
      const glm::vec3 least = delta.position * ranges[delta.target].x;
      const glm::vec3 most = delta.position * ranges[delta.target].y;
      box.min += glm::min(least, most);
      box.max += glm::max(least, most);
    }
    for (std::uint32_t i = model.influenceStart[v]; i < model.influenceStart[v + 1]; ++i) {
      model.joints[model.influences[i].joint].bounds.add(box);
    }
  }
  for (std::size_t v = 0; v < model.vertices.size(); ++v) {
    const bool morphs = model.morphStart[v + 1] > model.morphStart[v];
    for (std::uint32_t i = model.influenceStart[v]; i < model.influenceStart[v + 1]; ++i) {
      Joint& joint = model.joints[model.influences[i].joint];
      const float distance = glm::distance(model.vertices[v].position, joint.bounds.centre());
      joint.radius = std::max(joint.radius, morphs ? joint.bounds.radius() : distance);
    }
  }
}

}  // namespace pelage
