#include "model/gltf_rig.h"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <map>
#include <numeric>

#include "core/vectors.h"
#include "model/clip.h"

namespace pelage {

namespace {

glm::quat rotationFrom(glm::vec4 xyzw) {
  return glm::normalize(glm::quat(xyzw.w, xyzw.x, xyzw.y, xyzw.z));
}

// The specification rules out shear.
void decomposeInto(Node& node, std::span<const double> matrix) {
  glm::mat3 axes(1);
  for (int i = 0; i < 3; ++i) {
    const glm::vec3 column = gltfVector(matrix.subspan(std::size_t{4} * i, 3), glm::vec3(0));
    node.scale[i] = glm::length(column);
    axes[i] = unitOr(column, glm::vec3(0));
  }
  for (int i = 0; i < 3; ++i) {  // a flattened axis still has a direction
    if (node.scale[i] == 0) axes[i] = glm::cross(axes[(i + 1) % 3], axes[(i + 2) % 3]);
  }
  if (glm::determinant(axes) < 0) {
    node.scale.x *= -1;
    axes[0] *= -1;
  }
  node.rotation = glm::normalize(glm::quat_cast(axes));
  node.translation = gltfVector(matrix.subspan(12, 3), glm::vec3(0));
}

void addMorphWeights(const tinygltf::Mesh& mesh, const tinygltf::Node& source, Node& node,
                     Model& model) {
  std::size_t count = 0;
  for (const tinygltf::Primitive& primitive : mesh.primitives) {
    count = std::max(count, primitive.targets.size());
  }
  node.firstMorph = static_cast<std::uint32_t>(model.morphWeights.size());
  node.morphCount = static_cast<std::uint32_t>(count);
  checkLimit(node.firstMorph + count, kMaxNodes, "morph targets");
  const std::vector<double>& weights = source.weights.empty() ? mesh.weights : source.weights;
  for (std::size_t i = 0; i < count; ++i) {
    model.morphWeights.push_back(
        i < weights.size() ? static_cast<float>(std::clamp(weights[i], -1e6, 1e6)) : 0);
  }
}

// -1 for a root.
std::vector<int> parentsOf(const std::vector<tinygltf::Node>& nodes) {
  std::vector<int> parents(nodes.size(), -1);
  for (int i = 0; i < std::ssize(nodes); ++i) {
    for (const int child : nodes[i].children) {
      gltfItem(nodes, child, "node");
      if (parents[child] >= 0) failDamaged("node {} has two parents, or is part of a cycle", child);
      parents[child] = i;
    }
  }
  return parents;
}

// Depth first, and each node once.
std::vector<int> descendants(const std::vector<tinygltf::Node>& nodes,
                             const std::vector<int>& roots) {
  std::vector<int> order;
  std::vector<bool> seen(nodes.size());
  std::vector<int> pending(roots.rbegin(), roots.rend());
  while (!pending.empty()) {
    const int index = pending.back();
    pending.pop_back();
    const std::vector<int>& children = gltfItem(nodes, index, "node").children;
    if (seen[index]) continue;
    seen[index] = true;
    order.push_back(index);
    pending.insert(pending.end(), children.rbegin(), children.rend());
  }
  return order;
}

std::vector<int> allNodesInOrder(const std::vector<tinygltf::Node>& nodes) {
  const std::vector<int> parents = parentsOf(nodes);
  std::vector<int> roots;
  for (int i = 0; i < std::ssize(nodes); ++i) {
    if (parents[i] < 0) roots.push_back(i);
  }
  std::vector<int> order = descendants(nodes, roots);
  if (order.size() != nodes.size()) failDamaged("has a cycle of nodes: one is its own ancestor");
  return order;
}

// False if the channel moves nothing that Pelage shows.
bool readChannel(GltfFile& file, const tinygltf::AnimationSampler& sampler, const Model& model,
                 Channel& channel) {
  if (sampler.interpolation == "STEP") channel.interpolation = Channel::Interpolation::Step;
  if (sampler.interpolation == "CUBICSPLINE") channel.interpolation = Channel::Interpolation::Cubic;
  const std::size_t width = channelWidth(model, channel);
  if (width == 0) return false;
  channel.times = file.floats(sampler.input, 1);
  if (channel.times.empty()) return false;
  if (!std::ranges::is_sorted(channel.times)) {
    failDamaged("accessor {} has key times that are out of order", sampler.input);
  }
  channel.values = file.floats(
      sampler.output, channel.path == Channel::Path::Weights ? 1 : static_cast<int>(width));
  const std::size_t perKey =
      channel.interpolation == Channel::Interpolation::Cubic ? 3 * width : width;
  if (channel.values.size() != channel.times.size() * perKey) {
    failDamaged("accessor {} has {} numbers for {} keys", sampler.output, channel.values.size(),
                channel.times.size());
  }
  if (std::ranges::any_of(channel.values, [](float value) { return std::abs(value) > 1e9f; })) {
    failDamaged("accessor {} has a key that is over 1e9", sampler.output);
  }
  return true;
}

}  // namespace

std::vector<std::uint32_t> readGltfNodes(const GltfFile& file, Model& model) {
  const tinygltf::Model& document = file.document();
  checkLimit(document.nodes.size(), kMaxNodes, "nodes");
  const std::vector<int> parents = parentsOf(document.nodes);
  std::vector<std::uint32_t> placeOfNode(document.nodes.size());
  for (const int index : allNodesInOrder(document.nodes)) {
    const tinygltf::Node& source = document.nodes[index];
    Node node{.name = source.name,
              .parent = parents[index] < 0 ? -1 : static_cast<int>(placeOfNode[parents[index]]),
              .translation = gltfVector(source.translation, glm::vec3(0)),
              .rotation = rotationFrom(gltfVector(source.rotation, glm::vec4(0, 0, 0, 1))),
              .scale = gltfVector(source.scale, glm::vec3(1))};
    if (source.matrix.size() == 16) decomposeInto(node, source.matrix);
    if (source.mesh >= 0)
      addMorphWeights(gltfItem(document.meshes, source.mesh, "mesh"), source, node, model);
    placeOfNode[index] = static_cast<std::uint32_t>(model.nodes.size());
    model.nodes.push_back(std::move(node));
  }
  return placeOfNode;
}

std::vector<int> shownGltfNodes(const GltfFile& file) {
  const tinygltf::Model& document = file.document();
  if (document.scenes.empty()) return allNodesInOrder(document.nodes);
  return descendants(document.nodes,
                     gltfItem(document.scenes, std::max(document.defaultScene, 0), "scene").nodes);
}

std::vector<std::uint32_t> readGltfInstances(GltfFile& file, const tinygltf::Node& source,
                                             std::uint32_t parent, Model& model) {
  const tinygltf::Value& attributes =
      gltfMember(gltfExtension(source.extensions, "EXT_mesh_gpu_instancing"), "attributes");
  const std::size_t first = model.nodes.size();
  const auto read = [&](const char* name, int width, const auto& assign) {
    const int accessor = gltfInteger(attributes, name, -1);
    if (accessor < 0) return;
    const std::vector<float> values = file.floats(accessor, width);
    const std::size_t count = values.size() / width;
    checkLimit(first + count, kMaxNodes, "nodes");
    model.nodes.resize(std::max(model.nodes.size(), first + count),
                       {.parent = static_cast<int>(parent)});
    for (std::size_t i = 0; i < count; ++i) assign(model.nodes[first + i], &values[i * width]);
  };
  read("TRANSLATION", 3, [](Node& node, const float* v) { node.translation = glm::make_vec3(v); });
  read("ROTATION", 4,
       [](Node& node, const float* v) { node.rotation = rotationFrom(glm::make_vec4(v)); });
  read("SCALE", 3, [](Node& node, const float* v) { node.scale = glm::make_vec3(v); });
  if (model.nodes.size() == first) return {parent};
  std::vector<std::uint32_t> instances(model.nodes.size() - first);
  std::iota(instances.begin(), instances.end(), static_cast<std::uint32_t>(first));
  return instances;
}

void readGltfSkin(GltfFile& file, const tinygltf::Skin& skin,
                  const std::vector<std::uint32_t>& placeOfNode, Model& model) {
  std::vector<float> matrices;
  if (skin.inverseBindMatrices >= 0) {
    matrices = file.floats(skin.inverseBindMatrices, 16);
    if (matrices.size() < 16 * skin.joints.size()) {
      failDamaged("has a skin with fewer inverse bind matrices than joints");
    }
  }
  for (std::size_t i = 0; i < skin.joints.size(); ++i) {
    Joint joint{.node = gltfItem(placeOfNode, skin.joints[i], "node")};
    if (!matrices.empty())
      joint.nodeFromBind = glm::mat4(glm::mat4x3(glm::make_mat4(&matrices[16 * i])));
    model.joints.push_back(joint);
  }
  checkLimit(model.joints.size(), kMaxNodes, "joints");
}

void readGltfClips(GltfFile& file, const std::vector<std::uint32_t>& placeOfNode, Model& model) {
  const std::map<std::string, Channel::Path> paths{{"translation", Channel::Path::Translation},
                                                   {"rotation", Channel::Path::Rotation},
                                                   {"scale", Channel::Path::Scale},
                                                   {"weights", Channel::Path::Weights}};
  std::uint64_t numbers = 0;
  for (const tinygltf::Animation& animation : file.document().animations) {
    // An unnamed clip goes by its index.
    Clip clip{.name = animation.name.empty() ? std::to_string(model.clips.size()) : animation.name};
    for (const tinygltf::AnimationChannel& source : animation.channels) {
      const auto path = paths.find(source.target_path);
      if (path == paths.end()) continue;
      Channel channel{.node = gltfItem(placeOfNode, source.target_node, "node"),
                      .path = path->second};
      if (!readChannel(file, gltfItem(animation.samplers, source.sampler, "sampler"), model,
                       channel)) {
        continue;
      }
      numbers += channel.times.size() + channel.values.size();
      checkLimit(numbers, kMaxKeyNumbers, "numbers in its clips");
      clip.duration = std::max(clip.duration, channel.times.back());
      clip.channels.push_back(std::move(channel));
    }
    model.clips.push_back(std::move(clip));
  }
}

}  // namespace pelage
