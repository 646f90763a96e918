// Flattens the default scene of a glTF file into one mesh.

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <map>
#include <numeric>
#include <set>

#include "core/vectors.h"
#include "model/finish.h"
#include "model/gltf/materials.h"
#include "model/gltf/primitive.h"
#include "model/gltf/rig.h"
#include "model/linked_files.h"
#include "model/loaders.h"

namespace pelage {

namespace {

constexpr std::size_t kMaxWeightSets = 8;

// What moves one instance of a mesh.
struct Binding {
  std::uint32_t node = 0;  // moves the vertices that have no weights
  std::uint32_t firstSkinJoint = 0;
  std::size_t skinJoints = 0;
  std::uint32_t firstMorph = 0;
};

// Exporters name sets that they do not write, and mean the first.
std::vector<float> uvsOf(GltfPrimitive& primitive, int set) {
  std::vector<float> uvs = primitive.attribute(fmt::format("TEXCOORD_{}", set), 2);
  return uvs.empty() ? primitive.attribute("TEXCOORD_0", 2) : std::move(uvs);
}

// Sketchfab gives each texture a copy of one set of UVs. Maps each copy to its original.
std::map<int, int> copiesAmong(GltfPrimitive& primitive, const std::set<int>& sets) {
  if (sets.size() < 2) return {};
  std::map<std::vector<float>, int> originals;
  std::map<int, int> copies;
  for (const int set : sets) {
    const auto [entry, added] = originals.try_emplace(uvsOf(primitive, set), set);
    if (!added) copies[set] = entry->second;
  }
  return copies;
}

class GltfFlattener {
 public:
  GltfFlattener(std::string_view bytes, const std::string& path)
      : file_(bytes, path), materials_(file_, model_) {}

  Model flatten(const std::string& path) {
    for (const char* list : {"buffers", "images"}) {
      for (const GltfValue item : file_[list].items()) noteLink(model_, path, item["uri"].text());
    }
    placeOfNode_ = readGltfNodes(file_, model_);
    std::set<int> jointNodes;
    for (const GltfValue skin : file_["skins"].items()) {
      for (const GltfValue joint : skin["joints"].items()) jointNodes.insert(joint.index());
    }
    model_.skinJointCount = static_cast<int>(jointNodes.size());
    model_.influenceStart = model_.morphStart = {0};

    // Everything is counted before any of it is read.
    std::vector<std::pair<int, std::vector<std::uint32_t>>> shown;
    std::uint64_t triangles = 0;
    for (const int index : shownGltfNodes(file_)) {
      const GltfValue node = file_["nodes"].item(index, "node");
      if (node["mesh"].index() < 0) continue;
      shown.emplace_back(index, readGltfInstances(file_, node, placeOfNode_[index], model_));
      for (const GltfValue primitive : meshOf(node)["primitives"].items()) {
        const std::uint64_t count = GltfPrimitive::countTriangles(file_, primitive);
        triangles += std::min(count, kMaxTriangles + 1) * shown.back().second.size();
        checkLimit(triangles, kMaxTriangles, "triangles");
      }
    }
    for (const auto& [index, instances] : shown) {
      for (const std::uint32_t instance : instances) addMesh(index, instance);
    }
    readGltfClips(file_, placeOfNode_, model_);
    if (!model_.secondUvs.empty()) model_.secondUvs.resize(model_.vertices.size());
    loadTextures(model_, materials_.textures(), path);
    dropUnusedImages(model_);
    return std::move(model_);
  }

 private:
  GltfValue meshOf(GltfValue node) const {
    return file_["meshes"].item(node["mesh"].index(), "mesh");
  }

  void addMesh(int index, std::uint32_t instance) {
    const GltfValue node = file_["nodes"].item(index, "node");
    const GltfValue mesh = meshOf(node);
    Binding binding{.node = instance, .firstMorph = model_.nodes[placeOfNode_[index]].firstMorph};
    if (const int skinIndex = node["skin"].index(); skinIndex >= 0) {
      const GltfValue skin = file_["skins"].item(skinIndex, "skin");
      const auto [entry, added] = firstJointOfSkin_.try_emplace(skinIndex, model_.joints.size());
      if (added) readGltfSkin(file_, skin, placeOfNode_, model_);
      binding.firstSkinJoint = entry->second;
      binding.skinJoints = skin["joints"].size();
    }
    Part part{.name = std::string(node["name"].text()),
              .meshName = std::string(mesh["name"].text()),
              .node = placeOfNode_[index]};
    if (part.name.empty()) part.name = part.meshName;
    for (const GltfValue primitive : mesh["primitives"].items()) {
      if (GltfPrimitive::countTriangles(file_, primitive) > 0)
        addPrimitive(primitive, binding, part);
    }
  }

  void addPrimitive(GltfValue source, const Binding& binding, Part part) {
    GltfPrimitive primitive(file_, source);
    const int index = source["material"].index();
    const GltfMaterials::Entry& material =
        materials_.use(index, copiesAmong(primitive, materials_.uvSetsOf(index)));
    const auto first = static_cast<std::uint32_t>(model_.triangles.size());
    const std::vector<std::uint32_t> used = addTriangles(primitive);
    addVertices(primitive, used, material);
    if (material.secondUvSet >= 0) addSecondUvs(primitive, used, material.secondUvSet);
    addInfluences(primitive, used, binding);
    addMorphs(primitive, used, primitive.morphCount(), binding.firstMorph);

    part.material = material.index;
    part.firstTriangle = first;
    part.triangleCount = static_cast<std::uint32_t>(model_.triangles.size()) - first;
    std::vector<Part>& parts = model_.parts;
    if (!parts.empty() && parts.back().name == part.name &&
        parts.back().meshName == part.meshName && parts.back().material == part.material) {
      parts.back().triangleCount += part.triangleCount;
    } else {
      parts.push_back(std::move(part));
    }
  }

  // Returns the primitive's vertices that they use: several primitives may share one long list.
  std::vector<std::uint32_t> addTriangles(GltfPrimitive& primitive) {
    const std::vector<glm::uvec3> triangles = primitive.triangles();
    checkLimit(model_.triangles.size() + triangles.size(), kMaxTriangles, "triangles");
    std::vector<std::uint32_t> place(primitive.vertexCount(), 0);
    for (const glm::uvec3 t : triangles) place[t.x] = place[t.y] = place[t.z] = 1;
    std::vector<std::uint32_t> used;
    for (std::uint32_t v = 0; v < place.size(); ++v) {
      if (place[v] == 0) continue;
      place[v] = static_cast<std::uint32_t>(model_.vertices.size() + used.size());
      used.push_back(v);
    }
    checkLimit(model_.vertices.size() + used.size(), kMaxVertices, "vertices");
    for (const glm::uvec3 t : triangles)
      model_.triangles.emplace_back(place[t.x], place[t.y], place[t.z]);
    return used;
  }

  void addVertices(GltfPrimitive& primitive, const std::vector<std::uint32_t>& used,
                   const GltfMaterials::Entry& material) {
    const std::vector<float> positions = primitive.attribute("POSITION", 3);
    const std::vector<float> normals = primitive.attribute("NORMAL", 3);
    const std::vector<float> colours = primitive.attribute("COLOR_0", 4);
    const std::vector<float> uvs = uvsOf(primitive, std::max(material.uvSet, 0));
    model_.hasUvs = model_.hasUvs || !uvs.empty();
    std::size_t next = model_.vertices.size();
    model_.vertices.resize(next + used.size());
    for (const std::size_t v : used) {
      Vertex& vertex = model_.vertices[next++];
      vertex.position = glm::make_vec3(&positions[3 * v]);
      vertex.normal = normals.empty() ? glm::vec3(0) : glm::make_vec3(&normals[3 * v]);
      if (!colours.empty()) vertex.colour = glm::clamp(glm::make_vec4(&colours[4 * v]), 0.f, 1.f);
      if (!uvs.empty())
        vertex.uv = material.imageFromUv * glm::vec3(glm::make_vec2(&uvs[2 * v]), 1);
      if (!isFinite(vertex.uv)) vertex.uv = glm::vec2(0);
    }
  }

  // After addVertices().
  void addSecondUvs(GltfPrimitive& primitive, const std::vector<std::uint32_t>& used, int set) {
    const std::vector<float> uvs = uvsOf(primitive, set);
    model_.secondUvs.resize(model_.vertices.size() - used.size());
    for (const std::size_t v : used) {
      model_.secondUvs.push_back(uvs.empty() ? glm::vec2(0) : glm::make_vec2(&uvs[2 * v]));
    }
  }

  void addInfluences(GltfPrimitive& primitive, const std::vector<std::uint32_t>& used,
                     const Binding& binding) {
    std::vector<std::vector<float>> joints;
    std::vector<std::vector<float>> weights;
    for (std::size_t set = 0; set < kMaxWeightSets && binding.skinJoints > 0; ++set) {
      std::vector<float> setJoints = primitive.attribute(fmt::format("JOINTS_{}", set), 4);
      std::vector<float> setWeights = primitive.attribute(fmt::format("WEIGHTS_{}", set), 4);
      if (setJoints.empty() || setWeights.empty()) break;
      joints.push_back(std::move(setJoints));
      weights.push_back(std::move(setWeights));
    }
    // Vertices without any weight stay with the skin's first joint.
    const std::uint32_t fallback =
        joints.empty() ? rigidJoint(binding.node) : binding.firstSkinJoint;
    std::vector<Influence>& influences = model_.influences;
    for (const std::size_t v : used) {
      const std::size_t first = influences.size();
      float total = 0;
      for (std::size_t i = 0; i < 4 * joints.size(); ++i) {
        const float weight = std::min(weights[i / 4][4 * v + i % 4], 1e9f);
        const float joint = joints[i / 4][4 * v + i % 4];
        if (weight <= 0) continue;
        if (joint < 0 || joint >= static_cast<float>(binding.skinJoints)) {
          failDamaged("has the joint index {}, which is out of range: its skin has {}", joint,
                      binding.skinJoints);
        }
        influences.push_back({binding.firstSkinJoint + static_cast<std::uint32_t>(joint), weight});
        total += weight;
      }
      for (std::size_t i = first; i < influences.size(); ++i) influences[i].weight /= total;
      if (influences.size() == first) influences.push_back({.joint = fallback});
      model_.influenceStart.push_back(static_cast<std::uint32_t>(influences.size()));
    }
  }

  std::uint32_t rigidJoint(std::uint32_t node) {
    const auto [entry, added] = jointOfNode_.try_emplace(node, model_.joints.size());
    if (added) model_.joints.push_back({.node = node});
    return entry->second;
  }

  // Only the offsets that are not zero are kept: most targets move a small part of the mesh.
  void addMorphs(GltfPrimitive& primitive, const std::vector<std::uint32_t>& used,
                 std::size_t targets, std::uint32_t firstMorph) {
    std::vector<std::vector<MorphDelta>> deltas(targets > 0 ? used.size() : 0);
    std::uint64_t count = model_.morphs.size();
    for (std::uint32_t target = 0; target < targets; ++target) {
      const std::vector<float> positions = primitive.morphAttribute(target, "POSITION");
      const std::vector<float> normals = primitive.morphAttribute(target, "NORMAL");
      if (positions.empty() && normals.empty()) continue;
      for (std::size_t i = 0; i < used.size(); ++i) {
        MorphDelta delta{.target = firstMorph + target};
        const std::size_t offset = std::size_t{3} * used[i];
        if (!positions.empty()) delta.position = glm::make_vec3(&positions[offset]);
        if (!normals.empty()) delta.normal = glm::make_vec3(&normals[offset]);
        if (delta.position == glm::vec3(0) && delta.normal == glm::vec3(0)) continue;
        checkLimit(++count, kMaxMorphDeltas, "morph offsets");
        deltas[i].push_back(delta);
      }
    }
    for (std::size_t i = 0; i < used.size(); ++i) {
      if (targets > 0)
        model_.morphs.insert(model_.morphs.end(), deltas[i].begin(), deltas[i].end());
      model_.morphStart.push_back(static_cast<std::uint32_t>(model_.morphs.size()));
    }
  }

  GltfFile file_;
  Model model_;
  GltfMaterials materials_;
  std::vector<std::uint32_t> placeOfNode_;
  std::map<int, std::uint32_t> firstJointOfSkin_;
  std::map<std::uint32_t, std::uint32_t> jointOfNode_;
};

}  // namespace

Model loadGltf(std::string_view bytes, const std::string& path) {
  Model model = GltfFlattener(bytes, path).flatten(path);
  // The specification asks for flat shading where normals are missing.
  return finishModel(std::move(model), 1);
}

}  // namespace pelage
