#pragma once

#include "model/fbx/graph.h"
#include "model/model.h"

struct aiScene;

namespace pelage {

using FbxNodes = std::map<const FbxObject*, std::uint32_t>;  // indices into Model::nodes

// Fills in the nodes, their morph weights and the unit. The file's up axis becomes Y.
FbxNodes readFbxNodes(const FbxGraph& graph, Model& model);

void readFbxClips(const FbxGraph& graph, const aiScene& scene, const FbxNodes& nodes, Model& model);

// The geometric transform, which moves a node's mesh and not its children.
glm::mat4 nodeFromGeometry(const FbxObject& node);

}  // namespace pelage
