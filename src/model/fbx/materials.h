#pragma once

#include "model/model.h"

struct aiScene;

namespace pelage {

// The sets of UVs that a material's textures use: for Vertex::uv, and for Model::secondUvs.
struct FbxUvSets {
  unsigned first = 0;
  std::optional<unsigned> second;
  glm::mat3x2 imageFromUv{1};  // of the first
};

// Fills in the materials and images, in the scene's order. Linked files are sought beside `path`.
std::vector<FbxUvSets> readFbxMaterials(const aiScene& scene, const std::string& path,
                                        Model& model);

}  // namespace pelage
