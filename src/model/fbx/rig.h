#pragma once

#include "model/fbx/outline.h"
#include "model/model.h"

struct aiScene;

namespace pelage {

using FbxNodes = std::map<const FbxObject*, std::uint32_t>;  // indices into Model::nodes

// Fills in the nodes, their morph weights and the unit. The file's up axis becomes Y.
FbxNodes readFbxNodes(const FbxOutline& outline, Model& model);

void readFbxClips(const FbxOutline& outline, const aiScene& scene, const FbxNodes& nodes,
                  Model& model);

// The geometric transform, which moves a node's mesh and not its children.
glm::mat4 nodeFromGeometry(const FbxObject& node);

}  // namespace pelage
