#include "output/export/gltf_rig.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/type_ptr.hpp>
#include <set>

#include "core/parallel.h"
#include "output/export/names.h"

namespace pelage {
namespace {

using Json = nlohmann::json;
using Use = GltfDocument::Use;

Json numbersOf(glm::vec3 v) {
  return {v.x, v.y, v.z};
}

// glTF's keys start at 0 or later and rise strictly. The last is made to reach `duration`.
void tidyKeys(Channel& channel, float duration) {
  std::vector<float>& times = channel.times;
  std::vector<float>& values = channel.values;
  const bool cubic = channel.interpolation == Channel::Interpolation::Cubic;
  const auto stride = static_cast<std::ptrdiff_t>(values.size() / times.size());
  if (!cubic && std::equal(values.begin() + stride, values.end(), values.begin())) {
    times = {0};
    values.resize(stride);
  }
  const auto early =
      std::max<std::ptrdiff_t>(std::ranges::upper_bound(times, 0.f) - times.begin() - 1, 0);
  times.erase(times.begin(), times.begin() + early);
  values.erase(values.begin(), values.begin() + early * stride);
  if (times.back() < duration || (cubic && times.size() == 1)) {
    times.push_back(duration);
    values.resize(values.size() + stride);
    std::copy_n(values.end() - 2 * stride, stride, values.end() - stride);
    // The tangents between the two are flat.
    if (cubic) std::fill_n(values.end() - stride - stride / 3, 2 * stride / 3, 0.f);
  }
  times[0] = std::max(times[0], 0.f);
  for (std::size_t k = 1; k < times.size(); ++k) {
    constexpr float kShortest = 1e-6f;  // s
    times[k] = std::max(times[k], std::nextafter(times[k - 1] + kShortest, HUGE_VALF));
  }
  if (channel.path != Channel::Path::Rotation) return;
  for (std::size_t at = cubic ? 4 : 0; at < values.size(); at += stride) {
    const glm::vec4 xyzw = glm::make_vec4(&values[at]);
    const glm::vec4 unit = glm::length(xyzw) > 0 ? glm::normalize(xyzw) : glm::vec4(0, 0, 0, 1);
    std::copy_n(&unit.x, 4, &values[at]);
  }
}

template <class Vector>
std::vector<Vector> asVectors(const std::vector<float>& numbers) {
  std::vector<Vector> vectors(numbers.size() / Vector::length());
  std::ranges::copy(numbers, &vectors[0].x);
  return vectors;
}

}  // namespace

GltfRig::GltfRig(const ExportRig& rig, GltfDocument& document) : rig_(rig), document_(document) {
  if (rig.skinned) {
    addNodes();
    addSkin();
  }
  for (const Clip& clip : rig.model.clips) addClip(clip);
}

void GltfRig::addNodes() {
  Json& root = document_.root;
  for (const Node& node : rig_.model.nodes) {
    Json json = Json::object();
    const glm::quat r = glm::normalize(node.rotation);
    if (!node.name.empty()) json["name"] = node.name;
    if (node.translation != Node().translation) json["translation"] = numbersOf(node.translation);
    if (r != Node().rotation) json["rotation"] = {r.x, r.y, r.z, r.w};
    if (node.scale != Node().scale) json["scale"] = numbersOf(node.scale);
    const std::size_t index = appended(root["nodes"], std::move(json));
    (node.parent < 0 ? root["scenes"][0]["nodes"] : root["nodes"][node.parent]["children"])
        .push_back(index);
  }
}

void GltfRig::addSkin() {
  Json joints;
  std::vector<glm::mat4> matrices;
  for (const Joint& joint : rig_.model.joints) {
    joints.push_back(joint.node);
    matrices.emplace_back(glm::mat4x3(joint.nodeFromBind));  // with a last row of exactly 0 0 0 1
  }
  appended(
      document_.root["skins"],
      {{"joints", joints}, {"inverseBindMatrices", document_.addAccessor(matrices, Use::Other)}});
}

std::size_t GltfRig::addSampler(Channel channel, float duration, Json& animation) {
  constexpr std::array kInterpolations = {"STEP", "LINEAR", "CUBICSPLINE"};
  tidyKeys(channel, duration);
  const std::size_t times = document_.addTimes(channel.times);
  const std::size_t values =
      channel.path == Channel::Path::Weights ? document_.addAccessor(channel.values, Use::Other)
      : channel.path == Channel::Path::Rotation
          ? document_.addAccessor(asVectors<glm::vec4>(channel.values), Use::Other)
          : document_.addAccessor(asVectors<glm::vec3>(channel.values), Use::Other);
  Json sampler = {{"input", times}, {"output", values}};
  if (channel.interpolation != Channel::Interpolation::Linear) {
    sampler["interpolation"] = kInterpolations.at(static_cast<int>(channel.interpolation));
  }
  return appended(animation["samplers"], std::move(sampler));
}

void GltfRig::addClip(const Clip& clip) {
  constexpr std::array kPaths = {"translation", "rotation", "scale"};
  if (clip.channels.empty()) return;
  Json animation = {{"name", clip.name}};
  std::set<std::pair<std::uint32_t, Channel::Path>> targets;
  // Of two channels with one target, the later wins. One that reaches the end sets the duration.
  for (auto channel = clip.channels.rbegin(); channel != clip.channels.rend(); ++channel) {
    const float duration = targets.empty() ? clip.duration : 0;
    if (!targets.emplace(channel->node, channel->path).second) continue;
    const std::size_t sampler = addSampler(*channel, duration, animation);
    if (channel->path == Channel::Path::Weights) {
      weightSamplers_[document_.root["animations"].size()] = sampler;
    } else {
      const char* path = kPaths.at(static_cast<int>(channel->path));
      appended(animation["channels"],
               {{"sampler", sampler}, {"target", {{"node", channel->node}, {"path", path}}}});
    }
  }
  appended(document_.root["animations"], std::move(animation));
}

void GltfRig::addWeights(const Anchors& anchors, Json& attributes) {
  if (!rig_.skinned) return;
  std::vector<SkinWeights> own(anchors.points.size());
  parallelFor(
      own.size(),
      [&](std::size_t a) { own[a] = rig_.weightsAt(anchors.points[a], rig_.weightSets); }, 512);
  const auto spread = [&]<class Vector>(Vector, Use use, const auto& valueOf) {
    std::vector<Vector> values(anchors.vertexCount());
    for (std::size_t a = 0; a < own.size(); ++a) {
      std::fill(values.begin() + anchors.begin(a), values.begin() + anchors.ends[a],
                Vector(valueOf(own[a])));
    }
    return document_.addAccessor(values, use);
  };
  const bool few = rig_.model.joints.size() <= 256;
  for (int set = 0; set < rig_.weightSets; ++set) {
    const auto joints = [&](const SkinWeights& w) { return w.joints[set]; };
    attributes[fmt::format("JOINTS_{}", set)] = few ? spread(glm::u8vec4(), Use::Vertices, joints)
                                                    : spread(glm::u16vec4(), Use::Vertices, joints);
    attributes[fmt::format("WEIGHTS_{}", set)] = spread(
        glm::u16vec4(), Use::Normalized, [&](const SkinWeights& w) { return w.weights[set]; });
  }
}

Json GltfRig::addTargets(const Anchors& anchors, bool normals) {
  struct Moved {
    std::vector<std::uint32_t> vertices;
    std::vector<glm::vec3> positions, normals;
  };
  std::vector<Moved> moved(rig_.model.morphWeights.size());
  std::vector<MorphDelta> deltas;
  for (std::size_t a = 0; a < anchors.points.size() && !moved.empty(); ++a) {
    rig_.morphsAt(anchors.points[a], deltas);
    for (const MorphDelta& delta : deltas) {
      Moved& target = moved[delta.target];
      for (std::uint32_t v = anchors.begin(a); v < anchors.ends[a]; ++v) {
        target.vertices.push_back(v);
        target.positions.push_back(delta.position);
        if (normals) target.normals.push_back(delta.normal);
      }
    }
  }
  Json targets;
  const std::size_t count = anchors.vertexCount();
  for (const Moved& target : moved) {
    targets.push_back(
        {{"POSITION", document_.addSparse(count, target.vertices, target.positions)}});
    if (normals)
      targets.back()["NORMAL"] = document_.addSparse(count, target.vertices, target.normals);
  }
  return targets;
}

void GltfRig::attach(std::size_t mesh, std::size_t node, Json& json) const {
  if (rig_.skinned) json["nodes"][node]["skin"] = 0;
  if (rig_.model.morphWeights.empty()) return;
  json["meshes"][mesh]["weights"] = rig_.model.morphWeights;
  std::vector<std::string> names = rig_.model.morphNames;
  names.resize(rig_.model.morphWeights.size());
  std::set<std::string> taken;  // engines find a target by its name
  for (std::string& name : names) name = uniqueName(name.empty() ? "target" : name, taken);
  json["meshes"][mesh]["extras"]["targetNames"] = names;
  for (const auto& [animation, sampler] : weightSamplers_) {
    appended(json["animations"][animation]["channels"],
             {{"sampler", sampler}, {"target", {{"node", node}, {"path", "weights"}}}});
  }
}

}  // namespace pelage
