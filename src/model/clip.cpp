#include "model/clip.h"

#include <algorithm>
#include <numbers>

namespace pelage {

namespace {

// A channel at one time, by appendix C of the glTF 2.0 specification.
class Keys {
 public:
  Keys(const Channel& channel, std::size_t width, float time) : channel_(channel), width_(width) {
    const std::vector<float>& times = channel.times;
    const auto next =
        static_cast<std::size_t>(std::ranges::upper_bound(times, time) - times.begin());
    before_ = after_ = std::max<std::size_t>(next, 1) - 1;
    if (next == 0 || next == times.size() ||
        channel.interpolation == Channel::Interpolation::Step) {
      return;
    }
    after_ = next;
    span_ = times[after_] - times[before_];
    t_ = (time - times[before_]) / span_;
  }

  float number(std::size_t i) const {
    if (!cubic()) return glm::mix(stored(before_, i), stored(after_, i), t_);
    // Each key stores its tangent in, its value and its tangent out.
    const float s = 1 - t_;
    return glm::mix(stored(3 * before_ + 1, i), stored(3 * after_ + 1, i), t_ * t_ * (3 - 2 * t_)) +
           span_ * t_ * s * (s * stored(3 * before_ + 2, i) - t_ * stored(3 * after_, i));
  }

  glm::vec3 vector() const { return {number(0), number(1), number(2)}; }

  glm::quat rotation() const {
    if (cubic()) return glm::normalize(glm::quat(number(3), vector()));
    return glm::normalize(glm::slerp(storedRotation(before_), storedRotation(after_), t_));
  }

 private:
  bool cubic() const { return channel_.interpolation == Channel::Interpolation::Cubic; }
  float stored(std::size_t value, std::size_t i) const {
    return channel_.values[value * width_ + i];
  }
  glm::quat storedRotation(std::size_t key) const {
    return glm::normalize(
        glm::quat(stored(key, 3), stored(key, 0), stored(key, 1), stored(key, 2)));
  }

  const Channel& channel_;
  std::size_t width_;
  std::size_t before_ = 0;
  std::size_t after_ = 0;
  float span_ = 0;  // s between the two keys
  float t_ = 0;
};

}  // namespace

std::size_t channelWidth(const Model& model, const Channel& channel) {
  if (channel.path == Channel::Path::Weights) return model.nodes[channel.node].morphCount;
  return channel.path == Channel::Path::Rotation ? 4 : 3;
}

void sampleClip(const Model& model, const Clip& clip, float time, std::span<NodeTransform> nodes,
                std::span<float> morphWeights) {
  for (const Channel& channel : clip.channels) {
    const std::size_t width = channelWidth(model, channel);
    const Keys keys(channel, width, time);
    switch (channel.path) {
      case Channel::Path::Translation:
        nodes[channel.node].translation = keys.vector();
        break;
      case Channel::Path::Rotation:
        nodes[channel.node].rotation = keys.rotation();
        break;
      case Channel::Path::Scale:
        nodes[channel.node].scale = keys.vector();
        break;
      case Channel::Path::Weights:
        for (std::size_t i = 0; i < width; ++i) {
          morphWeights[model.nodes[channel.node].firstMorph + i] = keys.number(i);
        }
        break;
    }
  }
}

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

void findGrownScales(Model& model) {
  constexpr float kLeastGrowth = 10;  // times; squash and stretch stay far below it
  for (const Clip& clip : model.clips) {
    for (const Channel& channel : clip.channels) {
      if (channel.path != Channel::Path::Scale) continue;
      Node& node = model.nodes[channel.node];
      const bool cubic = channel.interpolation == Channel::Interpolation::Cubic;
      for (std::size_t key = 0; key < channel.times.size(); ++key) {
        const float* value = &channel.values[3 * (cubic ? 3 * key + 1 : key)];
        const glm::vec3 scale(value[0], value[1], value[2]);
        if (glm::length(scale) > glm::length(node.grownScale.value_or(kLeastGrowth * node.scale))) {
          node.grownScale = scale;
        }
      }
    }
  }
}

}  // namespace pelage
