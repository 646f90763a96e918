#include "model/gltf/rig.h"

#include <algorithm>
#include <array>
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
void decomposeInto(Node& node, const glm::mat4& matrix) {
  glm::mat3 axes(1);
  for (int i = 0; i < 3; ++i) {
    const glm::vec3 column = matrix[i];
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
  node.translation = matrix[3];
}

void addMorphWeights(GltfValue mesh, GltfValue source, Node& node, Model& model) {
  std::size_t count = 0;
  for (const GltfValue primitive : mesh["primitives"].items()) {
    count = std::max(count, primitive["targets"].size());
  }
  node.firstMorph = static_cast<std::uint32_t>(model.morphWeights.size());
  node.morphCount = static_cast<std::uint32_t>(count);
  checkLimit(node.firstMorph + count, kMaxNodes, "morph targets");
  const std::vector<GltfValue> weights =
      (source["weights"].size() > 0 ? source : mesh)["weights"].items();
  const std::vector<GltfValue> names = mesh["extras"]["targetNames"].items();
  for (std::size_t i = 0; i < count; ++i) {
    model.morphNames.emplace_back(i < names.size() ? names[i].text() : "");
    model.morphWeights.push_back(i < weights.size() ? std::clamp(weights[i].number(0), -1e6f, 1e6f)
                                                    : 0);
  }
}

std::vector<int> nodeIndices(GltfValue list, GltfValue nodes) {
  std::vector<int> indices;
  for (const GltfValue item : list.items()) {
    checkIndex(indices.emplace_back(item.index()), nodes.size(), "node");
  }
  return indices;
}

std::vector<int> childrenOf(GltfValue nodes, int index) {
  return nodeIndices(nodes.item(index, "node")["children"], nodes);
}

std::uint32_t placeOf(GltfValue node, const std::vector<std::uint32_t>& placeOfNode) {
  checkIndex(node.index(), placeOfNode.size(), "node");
  return placeOfNode[node.index()];
}

// -1 for a root.
std::vector<int> parentsOf(GltfValue nodes) {
  std::vector<int> parents(nodes.size(), -1);
  for (int i = 0; i < std::ssize(parents); ++i) {
    for (const int child : childrenOf(nodes, i)) {
      if (parents[child] >= 0) failDamaged("node {} has two parents, or is part of a cycle", child);
      parents[child] = i;
    }
  }
  return parents;
}

// Depth first, and each node once. `shownOnly` leaves out what KHR_node_visibility hides.
std::vector<int> descendants(GltfValue nodes, const std::vector<int>& roots, bool shownOnly) {
  std::vector<int> order;
  std::vector<bool> seen(nodes.size());
  std::vector<int> pending(roots.rbegin(), roots.rend());
  while (!pending.empty()) {
    const int index = pending.back();
    pending.pop_back();
    const GltfValue visible = nodes.item(index, "node").extension("KHR_node_visibility")["visible"];
    if (seen[index] || (shownOnly && !visible.flag(true))) continue;
    const std::vector<int> children = childrenOf(nodes, index);
    seen[index] = true;
    order.push_back(index);
    pending.insert(pending.end(), children.rbegin(), children.rend());
  }
  return order;
}

std::vector<int> rootsOf(const std::vector<int>& parents) {
  std::vector<int> roots;
  for (int i = 0; i < std::ssize(parents); ++i) {
    if (parents[i] < 0) roots.push_back(i);
  }
  return roots;
}

// False if the channel moves nothing that Pelage shows.
bool readChannel(GltfFile& file, GltfValue sampler, const Model& model, Channel& channel) {
  const std::string_view interpolation = sampler["interpolation"].text();
  const int input = sampler.required("input").index();
  const int output = sampler.required("output").index();
  if (interpolation == "STEP") channel.interpolation = Channel::Interpolation::Step;
  if (interpolation == "CUBICSPLINE") channel.interpolation = Channel::Interpolation::Cubic;
  const std::size_t width = channelWidth(model, channel);
  if (width == 0) return false;
  channel.times = file.floats(input, 1);
  if (channel.times.empty()) return false;
  if (!std::ranges::is_sorted(channel.times)) {
    failDamaged("accessor {} has key times that are out of order", input);
  }
  channel.values =
      file.floats(output, channel.path == Channel::Path::Weights ? 1 : static_cast<int>(width));
  const std::size_t perKey =
      channel.interpolation == Channel::Interpolation::Cubic ? 3 * width : width;
  if (channel.values.size() != channel.times.size() * perKey) {
    failDamaged("accessor {} has {} numbers for {} keys", output, channel.values.size(),
                channel.times.size());
  }
  if (std::ranges::any_of(channel.values, [](float value) { return std::abs(value) > 1e9f; })) {
    failDamaged("accessor {} has a key that is over 1e9", output);
  }
  return true;
}

}  // namespace

std::vector<std::uint32_t> readGltfNodes(const GltfFile& file, Model& model) {
  const GltfValue nodes = file["nodes"];
  checkLimit(nodes.size(), kMaxNodes, "nodes");
  const std::vector<int> parents = parentsOf(nodes);
  const std::vector<int> order = descendants(nodes, rootsOf(parents), false);
  if (order.size() != nodes.size()) failDamaged("has a cycle of nodes: one is its own ancestor");
  std::vector<std::uint32_t> placeOfNode(nodes.size());
  for (const int index : order) {
    const GltfValue source = nodes.item(index, "node");
    Node node{.name = std::string(source["name"].text()),
              .parent = parents[index] < 0 ? -1 : static_cast<int>(placeOfNode[parents[index]]),
              .translation = source["translation"].vector(glm::vec3(0)),
              .rotation = rotationFrom(source["rotation"].vector(glm::vec4(0, 0, 0, 1))),
              .scale = source["scale"].vector(glm::vec3(1))};
    if (std::array<float, 16> matrix{}; source["matrix"].read(matrix)) {
      decomposeInto(node, glm::make_mat4(matrix.data()));
    }
    if (const int mesh = source["mesh"].index(); mesh >= 0) {
      addMorphWeights(file["meshes"].item(mesh, "mesh"), source, node, model);
    }
    placeOfNode[index] = static_cast<std::uint32_t>(model.nodes.size());
    model.nodes.push_back(std::move(node));
  }
  return placeOfNode;
}

std::vector<int> shownGltfNodes(const GltfFile& file) {
  const GltfValue nodes = file["nodes"];
  if (file["scenes"].size() == 0) return descendants(nodes, rootsOf(parentsOf(nodes)), true);
  const GltfValue scene = file["scenes"].item(std::max(file["scene"].index(), 0), "scene");
  return descendants(nodes, nodeIndices(scene["nodes"], nodes), true);
}

std::vector<std::uint32_t> readGltfInstances(GltfFile& file, GltfValue source, std::uint32_t parent,
                                             Model& model) {
  const GltfValue attributes = source.extension("EXT_mesh_gpu_instancing")["attributes"];
  const std::size_t first = model.nodes.size();
  const auto read = [&](const char* name, int width, const auto& assign) {
    const int accessor = attributes[name].index();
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

void readGltfSkin(GltfFile& file, GltfValue skin, const std::vector<std::uint32_t>& placeOfNode,
                  Model& model) {
  std::vector<float> matrices;
  const std::vector<GltfValue> joints = skin["joints"].items();
  if (const int accessor = skin["inverseBindMatrices"].index(); accessor >= 0) {
    matrices = file.floats(accessor, 16);
    if (matrices.size() < 16 * joints.size()) {
      failDamaged("has a skin with fewer inverse bind matrices than joints");
    }
  }
  for (std::size_t i = 0; i < joints.size(); ++i) {
    Joint joint{.node = placeOf(joints[i], placeOfNode)};
    if (!matrices.empty())
      joint.nodeFromBind = glm::mat4(glm::mat4x3(glm::make_mat4(&matrices[16 * i])));
    model.joints.push_back(joint);
  }
  checkLimit(model.joints.size(), kMaxNodes, "joints");
}

void readGltfClips(GltfFile& file, const std::vector<std::uint32_t>& placeOfNode, Model& model) {
  const std::map<std::string_view, Channel::Path> paths{{"translation", Channel::Path::Translation},
                                                        {"rotation", Channel::Path::Rotation},
                                                        {"scale", Channel::Path::Scale},
                                                        {"weights", Channel::Path::Weights}};
  std::uint64_t numbers = 0;
  for (const GltfValue animation : file["animations"].items()) {
    Clip clip{.name = std::string(animation["name"].text())};
    if (clip.name.empty()) clip.name = std::to_string(model.clips.size());
    for (const GltfValue source : animation["channels"].items()) {
      const GltfValue target = source["target"];
      const auto path = paths.find(target["path"].text());
      if (path == paths.end() || !target["node"]) continue;
      Channel channel{.node = placeOf(target["node"], placeOfNode), .path = path->second};
      const int sampler = source.required("sampler").index();
      if (!readChannel(file, animation["samplers"].item(sampler, "sampler"), model, channel))
        continue;
      numbers += channel.times.size() + channel.values.size();
      checkLimit(numbers, kMaxKeyNumbers, "numbers in its clips");
      clip.duration = std::max(clip.duration, channel.times.back());
      clip.channels.push_back(std::move(channel));
    }
    model.clips.push_back(std::move(clip));
  }
}

}  // namespace pelage
