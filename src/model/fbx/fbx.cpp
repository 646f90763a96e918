// Flattens an FBX file into one mesh. Assimp reads its meshes, weights, materials and keys.

#include <assimp/config.h>
#include <assimp/scene.h>
#include <meshoptimizer.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <bit>
#include <set>

#include "core/colour.h"
#include "core/hash.h"
#include "core/text.h"
#include "core/vectors.h"
#include "model/fbx/materials.h"
#include "model/fbx/rig.h"
#include "model/finish.h"
#include "model/limits.h"
#include "model/loaders.h"
#include "model/model_text.h"
#include "model/polygon.h"

namespace pelage {

namespace {

glm::vec3 vectorOf(const aiVector3D& v) {
  return {v.x, v.y, v.z};
}

// Assimp gives each corner of each face a vertex. Those that are alike in all of this are one.
struct FbxCorner {
  Vertex vertex;
  glm::vec2 secondUv{0};
  std::uint32_t padding = 0;
  std::uint64_t rig = 0;  // a hash of its weights and morph offsets

  void addToRig(std::uint32_t index, float value) {
    rig = mixBits(rig ^ hashPair(index, std::bit_cast<std::uint32_t>(value)));
  }
};
static_assert(sizeof(FbxCorner) == sizeof(Vertex) + 20, "its bytes are compared");

// With V down the image. Exporters name sets that they do not write, and mean the first.
glm::vec2 uvOfCorner(const aiMesh& mesh, unsigned set, unsigned corner) {
  if (!mesh.HasTextureCoords(0)) return glm::vec2(0);
  const aiVector3D uv = mesh.mTextureCoords[mesh.HasTextureCoords(set) ? set : 0][corner];
  return isFinite(glm::vec2(uv.x, uv.y)) ? glm::vec2(uv.x, 1 - uv.y) : glm::vec2(0);
}

std::vector<FbxCorner> cornersOf(const aiMesh& mesh, const FbxUvSets& sets) {
  // Exporters write a set of colours that was never painted as black.
  const bool painted =
      mesh.HasVertexColors(0) && std::ranges::any_of(std::span(mesh.mColors[0], mesh.mNumVertices),
                                                     [](const aiColor4D& colour) {
                                                       return colour.r + colour.g + colour.b > 0;
                                                     });
  std::vector<FbxCorner> corners(mesh.mNumVertices);
  for (unsigned c = 0; c < mesh.mNumVertices; ++c) {
    Vertex& vertex = corners[c].vertex;
    vertex.position = vectorOf(mesh.mVertices[c]);
    vertex.normal = mesh.HasNormals() ? vectorOf(mesh.mNormals[c]) : glm::vec3(0);
    vertex.uv = sets.imageFromUv * glm::vec3(uvOfCorner(mesh, sets.first, c), 1);
    if (!isFinite(vertex.uv)) vertex.uv = glm::vec2(0);
    if (sets.second) corners[c].secondUv = uvOfCorner(mesh, *sets.second, c);
    if (!painted) continue;
    const aiColor4D& read = mesh.mColors[0][c];
    const glm::vec4 colour = glm::clamp(glm::vec4(read.r, read.g, read.b, read.a), 0.f, 1.f);
    if (isFinite(colour)) vertex.colour = {Colour{colour}.linear(), colour.a};
  }
  for (unsigned b = 0; b < mesh.mNumBones; ++b) {
    for (const aiVertexWeight& w :
         std::span(mesh.mBones[b]->mWeights, mesh.mBones[b]->mNumWeights)) {
      checkIndex(w.mVertexId, corners.size(), "vertex");
      corners[w.mVertexId].addToRig(b, w.mWeight);
    }
  }
  for (unsigned s = 0; s < mesh.mNumAnimMeshes; ++s) {
    for (unsigned c = 0; c < mesh.mNumVertices; ++c) {
      const aiVector3D& moved = mesh.mAnimMeshes[s]->mVertices[c];
      if (moved == mesh.mVertices[c]) continue;
      for (const float coordinate : {moved.x, moved.y, moved.z}) corners[c].addToRig(s, coordinate);
    }
  }
  return corners;
}

// Which vertex each corner is, and one corner for each vertex.
struct FbxWeld {
  std::vector<unsigned> vertexOf;
  std::vector<unsigned> cornerOf;

  explicit FbxWeld(const std::vector<FbxCorner>& corners) : vertexOf(corners.size()) {
    cornerOf.resize(meshopt_generateVertexRemap(vertexOf.data(), nullptr, corners.size(),
                                                corners.data(), corners.size(), sizeof(FbxCorner)));
    for (unsigned c = 0; c < corners.size(); ++c) cornerOf[vertexOf[c]] = c;
  }
};

class FbxFlattener {
 public:
  FbxFlattener(const FbxGraph& graph, const aiScene& scene) : graph_(graph), scene_(scene) {}

  Model flatten(const std::string& path) {
    nodes_ = readFbxNodes(graph_, model_);
    readFbxClips(graph_, scene_, nodes_, model_);
    uvSets_ = readFbxMaterials(scene_, path, model_);
    model_.influenceStart = model_.morphStart = {0};
    addMeshesUnder(*scene_.mRootNode, true);
    if (model_.triangles.empty()) addMeshesUnder(*scene_.mRootNode, false);
    if (!model_.secondUvs.empty()) model_.secondUvs.resize(model_.vertices.size());
    model_.skinJointCount = static_cast<int>(bones_.size());
    return std::move(model_);
  }

 private:
  const FbxObject& objectNamed(const aiString& alias) const {
    const FbxObject* object = graph_.named(alias.C_Str());
    if (!nodes_.contains(object)) failDamaged("has a bone or mesh that is not in its scene");
    return *object;
  }

  void addMeshesUnder(const aiNode& parent, bool visibleOnly) {
    for (const aiNode* node : std::span(parent.mChildren, parent.mNumChildren)) {
      for (const unsigned mesh : std::span(node->mMeshes, node->mNumMeshes)) {
        const FbxObject& owner = objectNamed(node->mName);
        if (visibleOnly && owner.number("Visibility", 1) == 0) continue;
        addMesh(*scene_.mMeshes[mesh], owner);
      }
      addMeshesUnder(*node, visibleOnly);
    }
  }

  void addMesh(const aiMesh& mesh, const FbxObject& owner) {
    const FbxObject* geometry = graph_.named(mesh.mName.C_Str());
    if (geometry == nullptr || !geometry->is("Mesh")) return;  // lines
    const FbxUvSets& sets = uvSets_.at(mesh.mMaterialIndex);
    const std::vector<FbxCorner> corners = cornersOf(mesh, sets);
    const FbxWeld weld(corners);
    const auto first = static_cast<std::uint32_t>(model_.triangles.size());
    addTriangles(mesh, weld);
    if (model_.triangles.size() == first) return;
    model_.parts.push_back(
        {.name = owner.name.empty() ? geometry->name : owner.name,
         .material = mesh.mMaterialIndex,
         .firstTriangle = first,
         .triangleCount = static_cast<std::uint32_t>(model_.triangles.size()) - first,
         .meshName = geometry->name,
         .node = nodes_.at(&owner)});
    checkLimit(model_.vertices.size() + weld.cornerOf.size(), kMaxVertices, "vertices");
    if (sets.second) model_.secondUvs.resize(model_.vertices.size());
    for (const unsigned corner : weld.cornerOf) {
      model_.vertices.push_back(corners[corner].vertex);
      if (sets.second) model_.secondUvs.push_back(corners[corner].secondUv);
    }
    model_.hasUvs = model_.hasUvs || mesh.HasTextureCoords(0);
    addInfluences(mesh, weld, owner, *geometry);
    addMorphs(mesh, weld, owner, *geometry);
  }

  void addTriangles(const aiMesh& mesh, const FbxWeld& weld) {
    const auto first = static_cast<std::uint32_t>(model_.vertices.size());
    std::vector<glm::vec3> polygon;
    std::vector<glm::uvec3> triangles;
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
      if (face.mNumIndices < 3) continue;
      polygon.clear();
      for (const unsigned corner : std::span(face.mIndices, face.mNumIndices)) {
        checkIndex(corner, mesh.mNumVertices, "vertex");
        polygon.push_back(vectorOf(mesh.mVertices[corner]));
      }
      triangulate(polygon, triangles);
      const auto vertex = [&](std::uint32_t i) { return first + weld.vertexOf[face.mIndices[i]]; };
      for (const glm::uvec3 t : triangles) {
        model_.triangles.emplace_back(vertex(t.x), vertex(t.y), vertex(t.z));
      }
    }
  }

  // The meshes of one node, which are one for each material, share their joints.
  std::uint32_t jointFor(const FbxObject& owner, const FbxObject* cluster, const FbxObject& bone) {
    const auto [entry, added] = joints_.try_emplace({&owner, cluster}, model_.joints.size());
    if (!added) return entry->second;
    checkLimit(model_.joints.size() + 1, kMaxNodes, "joints");
    // Versions of Assimp differ in what they make of this matrix.
    glm::mat4 boneFromOwner(1);
    if (cluster != nullptr) {
      const std::vector<double> stored = (*cluster->record)["Transform"].value().numbers();
      if (stored.size() != 16) failDamaged("bone {} has no bind pose", bone.name);
      for (int i = 0; i < 16; ++i) boneFromOwner[i / 4][i % 4] = static_cast<float>(stored[i]);
      bones_.insert(&bone);
    }
    model_.joints.push_back({nodes_.at(&bone), boneFromOwner * nodeFromGeometry(owner)});
    return entry->second;
  }

  void addInfluences(const aiMesh& mesh, const FbxWeld& weld, const FbxObject& owner,
                     const FbxObject& geometry) {
    std::map<const FbxObject*, const FbxObject*> clusters;  // by bone
    for (const FbxObject* skin : geometry.childrenThatAre("Skin")) {
      for (const FbxObject* cluster : skin->childrenThatAre("Cluster")) {
        for (const FbxObject* bone : cluster->childrenThatAre("Model")) clusters[bone] = cluster;
      }
    }
    std::vector<std::vector<Influence>> influences(weld.cornerOf.size());
    for (const aiBone* source : std::span(mesh.mBones, mesh.mNumBones)) {
      const FbxObject& bone = objectNamed(source->mName);
      const std::uint32_t joint = jointFor(owner, clusters[&bone], bone);
      for (const aiVertexWeight& w : std::span(source->mWeights, source->mNumWeights)) {
        const unsigned v = weld.vertexOf[w.mVertexId];
        if (weld.cornerOf[v] == w.mVertexId && w.mWeight > 0) {
          influences[v].push_back({joint, std::min(w.mWeight, 1e9f)});
        }
      }
    }
    for (const std::vector<Influence>& own : influences) {
      float total = 0;
      for (const Influence influence : own) total += influence.weight;
      for (const auto [joint, weight] : own) model_.influences.push_back({joint, weight / total});
      if (own.empty()) model_.influences.push_back({.joint = jointFor(owner, nullptr, owner)});
      model_.influenceStart.push_back(static_cast<std::uint32_t>(model_.influences.size()));
    }
  }

  // For each of the owner's morph weights, its shape in this mesh or null. Assimp names one by
  // itself or by its channel. A channel with in-between shapes has its full one last.
  std::vector<const aiAnimMesh*> shapesOf(const aiMesh& mesh, const FbxObject& owner,
                                          const FbxObject& geometry) {
    std::map<const FbxObject*, const aiAnimMesh*> named;
    for (const aiAnimMesh* shape : std::span(mesh.mAnimMeshes, mesh.mNumAnimMeshes)) {
      // Newer versions join both names with a dot.
      const std::string_view name = shape->mName.C_Str();
      named[graph_.named(name.substr(name.rfind('.') + 1))] = shape;
    }
    const std::vector<const FbxObject*> own = blendChannelsOf(geometry);
    std::vector<const aiAnimMesh*> shapes;
    for (const FbxObject* channel : blendChannelsOf(owner)) {
      const std::vector<const FbxObject*> stored = channel->childrenThatAre("Shape");
      shapes.push_back(named[named.contains(channel) || stored.empty() ? channel : stored.back()]);
      if (shapes.back() == nullptr && std::ranges::count(own, channel) > 0 &&
          lostShapes_.insert(channel).second) {
        model_.warnings.push_back(
            fmt::format("blend shape {}: cannot be read, and is left out.", channel->name));
      }
    }
    return shapes;
  }

  void addMorphs(const aiMesh& mesh, const FbxWeld& weld, const FbxObject& owner,
                 const FbxObject& geometry) {
    constexpr float kRounding = 1e-6f;  // Assimp normalises a shape's normals again
    const std::vector<const aiAnimMesh*> shapes = shapesOf(mesh, owner, geometry);
    const std::uint32_t first = model_.nodes[nodes_.at(&owner)].firstMorph;
    for (const unsigned c : weld.cornerOf) {
      for (std::uint32_t s = 0; s < shapes.size(); ++s) {
        if (shapes[s] == nullptr) continue;
        MorphDelta delta{vectorOf(shapes[s]->mVertices[c] - mesh.mVertices[c]), first + s};
        if (shapes[s]->HasNormals())
          delta.normal = vectorOf(shapes[s]->mNormals[c] - mesh.mNormals[c]);
        if (!(glm::length(delta.normal) > kRounding)) delta.normal = glm::vec3(0);
        if (delta.position == glm::vec3(0) && delta.normal == glm::vec3(0)) continue;
        if (!(glm::length(delta.position) + glm::length(delta.normal) <= 1e9f)) {
          failDamaged("has a morph offset that is not a number, or is over 1e9");
        }
        model_.morphs.push_back(delta);
      }
      checkLimit(model_.morphs.size(), kMaxMorphDeltas, "morph offsets");
      model_.morphStart.push_back(static_cast<std::uint32_t>(model_.morphs.size()));
    }
  }

  const FbxGraph& graph_;
  const aiScene& scene_;
  Model model_;
  FbxNodes nodes_;
  std::vector<FbxUvSets> uvSets_;  // of each material
  // By the node of the mesh and the cluster, which is null for vertices that have no weights.
  std::map<std::pair<const FbxObject*, const FbxObject*>, std::uint32_t> joints_;
  std::set<const FbxObject*> bones_, lostShapes_;
};

// From memory, so that Assimp opens no file.
const aiScene& readWithAssimp(Assimp::Importer& importer, const std::string& bytes) {
  // Its helper nodes for pivots take a joint's transform twice, and Mixamo's characters fall apart.
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_EMBEDDED_TEXTURES_LEGACY_NAMING, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_CAMERAS, false);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_LIGHTS, false);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  const aiScene* scene = importer.ReadFileFromMemory(bytes.data(), bytes.size(), 0, "fbx");
  if (scene == nullptr || scene->mRootNode == nullptr) {
    failDamaged("cannot be read as FBX ({})", asUtf8(trimmed(importer.GetErrorString())));
  }
  return *scene;
}

}  // namespace

Model loadFbx(std::string_view bytes, const std::string& path) {
  const FbxGraph graph(bytes);
  Assimp::Importer importer;
  Model model = FbxFlattener(graph, readWithAssimp(importer, graph.forAssimp())).flatten(path);
  importer.FreeScene();
  return finishModel(std::move(model));
}

}  // namespace pelage
