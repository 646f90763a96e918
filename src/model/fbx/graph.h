#pragma once

#include <glm/glm.hpp>
#include <map>
#include <string>

#include "model/fbx/records.h"

namespace pelage {

struct FbxObject {
  const FbxRecord* record = nullptr;
  std::string name;
  std::string_view keys;  // of a curve node: the property that it animates
  // In the file's order. A node's children are its nodes and meshes, a mesh's its deformers, and so
  // on; and a cluster's is its bone.
  std::vector<const FbxObject*> children;
  std::vector<const FbxObject*> parents;

  // By the record's name, such as "Model", or by the class of a geometry or deformer: "Cluster".
  bool is(std::string_view kind) const;
  std::vector<const FbxObject*> childrenThatAre(std::string_view kind) const;
  // One of its Properties70, or `otherwise`.
  double number(std::string_view property, double otherwise) const;
  glm::vec3 vector(std::string_view property, glm::vec3 otherwise = glm::vec3(0)) const;
};

// The objects of an FBX file and their connections, without their bulk. It has what Assimp loses:
// which of two objects of one name is meant, pivots, and the weights of blend shapes. It also stops
// a file that is past a limit, or that would hang or crash Assimp, before Assimp sees it.
class FbxGraph {
 public:
  // `bytes` must outlive this.
  explicit FbxGraph(std::string_view bytes);
  FbxGraph(const FbxGraph&) = delete;
  FbxGraph& operator=(const FbxGraph&) = delete;
  ~FbxGraph() = default;

  // The file for Assimp to read. Each node, clip and blend shape has a name of its own, and the
  // nodes' pivots are hidden, so that Assimp gives their keys as they are stored. So are curves
  // that would crash it.
  std::string forAssimp() const;
  // The object that has this name there, or null.
  const FbxObject* named(std::string_view alias) const;

  const FbxObject& root() const { return objects_.at(0); }
  const FbxObject& settings() const { return settings_; }
  const std::vector<const FbxObject*>& clips() const { return clips_; }

 private:
  void addObject(const FbxRecord& record);
  void connect();
  void checkSize() const;

  std::string_view bytes_;
  FbxRecord file_;
  FbxObject settings_;
  std::map<std::int64_t, FbxObject> objects_;  // by id
  std::map<std::string, const FbxObject*, std::less<>> aliases_;
  std::vector<const FbxObject*> clips_;
};

// The channels of all the blend shapes on a Geometry, or on those of a Model.
std::vector<const FbxObject*> blendChannelsOf(const FbxObject& owner);

}  // namespace pelage
