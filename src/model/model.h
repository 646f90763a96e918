#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/bounds.h"
#include "core/image.h"

namespace pelage {

// UVs have V down the image, as in glTF, with the base colour texture's transform applied.
struct Vertex {
  glm::vec3 position{0};  // in bind space: the joint matrices take it to model space
  glm::vec3 normal{0, 1, 0};
  glm::vec3 smoothNormal{0, 1, 0};  // the same for all vertices at one place; fur grows along it
  glm::vec2 uv{0};
  glm::vec4 colour{1};  // linear
};

struct Influence {
  std::uint32_t joint = 0;
  float weight = 1;
};

struct MorphDelta {
  glm::vec3 position{0};
  std::uint32_t target = 0;  // index into Pose::morphWeights
  glm::vec3 normal{0};
  std::uint32_t padding = 0;
};

struct TextureUse {
  int image = -1;  // index into Model::images, or none
  Wrap wrapU = Wrap::Repeat;
  Wrap wrapV = Wrap::Repeat;
  bool nearest = false;
  bool secondUvs = false;  // it is placed by Model::secondUvs, and not by Vertex::uv
  glm::mat3x2 imageFromUv{1};

  bool operator==(const TextureUse&) const = default;
};

// glTF's metallic-roughness material. Alpha is the product of the base colour's, its texture's and
// the vertices'. It is ignored unless the material is a cut-out or is blended.
struct Material {
  std::string name;
  glm::vec4 baseColour{0.8f, 0.8f, 0.8f, 1};  // linear
  glm::vec3 emission{0};                      // linear
  float roughness = 0.8f;
  float metallic = 0;
  float alphaCutoff = 0;   // above 0 it is a cut-out, with holes where alpha is less
  bool blended = false;    // alpha is the share of the surface that is there
  float transmission = 0;  // the share of light that passes through, tinted by the base colour
  float normalScale = 1;
  float occlusionStrength = 1;
  bool doubleSided = true;  // if not, the file means its back faces to be unseen
  TextureUse baseColourMap, normalMap, occlusionMap, emissionMap;
  TextureUse metallicRoughnessMap;  // green scales the roughness, and blue the metallic
  TextureUse transmissionMap;       // red
  bool thick = false;  // stays solid whatever surface.kind says, like the wood of a leafy tree
};

// A run of triangles with one material.
struct Part {
  std::string name;  // of its node, or else of its mesh; in an OBJ file, of its group or object
  std::uint32_t material = 0;
  std::uint32_t firstTriangle = 0;
  std::uint32_t triangleCount = 0;
  bool closed = false;     // its back faces cannot be seen from outside
  std::string meshName;    // in an OBJ file, the name of its object
  std::uint32_t node = 0;  // that shows it
  bool insideOut = false;  // the file's front faces looked inward, and have been turned
  bool clear = false;      // every bit of it is mostly see-through, like a cornea or a pane
};

// Parents come before their children.
struct Node {
  std::string name;
  int parent = -1;
  glm::vec3 translation{0};
  glm::quat rotation{1, 0, 0, 0};
  glm::vec3 scale{1};
  std::uint32_t firstMorph = 0;
  std::uint32_t morphCount = 0;
  // If `scale` hides it until a clip grows it: the largest that it gets, for the rest pose.
  std::optional<glm::vec3> grownScale;
};

struct Joint {
  std::uint32_t node = 0;
  glm::mat4 nodeFromBind{1};
  Bounds bounds;     // in bind space, of the vertices it moves, with their morphs
  float radius = 0;  // of a ball about the centre of `bounds` that holds them too
};

struct Channel {
  enum class Path { Translation, Rotation, Scale, Weights };
  enum class Interpolation { Step, Linear, Cubic };
  std::uint32_t node = 0;
  Path path = Path::Translation;
  Interpolation interpolation = Interpolation::Linear;
  std::vector<float> times;
  std::vector<float> values;
};

struct Clip {
  std::string name;
  float duration = 0;
  std::vector<Channel> channels;
};

// A texture or material file, as it was just before it was read or found missing.
struct LinkedFile {
  std::string path;
  std::int64_t stamp = 0;
};

struct BodyAnalysis;
struct Curves;
struct SwayRig;

// A whole file as one mesh. Every vertex is skinned: a rigid part follows one joint.
struct Model {
  std::vector<Vertex> vertices;
  std::vector<glm::vec2> secondUvs;   // one for each vertex, or none if no texture needs them
  std::vector<glm::uvec3> triangles;  // anticlockwise from outside, in the rest pose
  // Vertex v owns influences[influenceStart[v]] up to influenceStart[v + 1]; morphs likewise.
  std::vector<std::uint32_t> influenceStart;
  std::vector<Influence> influences;
  std::vector<std::uint32_t> morphStart;
  std::vector<MorphDelta> morphs;
  std::vector<float> morphWeights;      // at rest
  std::vector<std::string> morphNames;  // one for each weight; a name may be empty

  std::vector<Part> parts;
  std::vector<Material> materials;
  std::vector<Image> images;
  std::vector<Node> nodes;
  std::vector<Joint> joints;
  std::vector<Clip> clips;
  int skinJointCount = 0;   // nodes that the file's skins name
  float metresPerUnit = 1;  // only FBX says otherwise
  bool hasUvs = false;
  std::vector<std::string> warnings;
  std::vector<LinkedFile> links;
  std::string groomFile;  // if any, the mesh only stands in for that groom's missing body
  std::shared_ptr<const Curves> groom;           // what that file holds
  std::shared_ptr<const BodyAnalysis> analysis;  // null until readBody()
  std::shared_ptr<const SwayRig> swayRig;        // null unless rigForSway() has made one
};

// A .glb, .gltf, .fbx or .obj file, or a built-in shape such as "builtin:icosphere".
Model loadModel(const std::string& path, int subdivisions = 64);

// Whether a file that it links to has been written, or has come or gone, since it was loaded.
bool linksChanged(const Model& model);

}  // namespace pelage
