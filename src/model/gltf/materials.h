#pragma once

#include <map>
#include <set>
#include <vector>

#include "model/gltf/file.h"

namespace pelage {

// Adds materials to a model as primitives ask for them, and notes the images that they need.
class GltfMaterials {
 public:
  // A material, and where the vertices that use it get their UVs.
  struct Entry {
    std::uint32_t index = 0;   // into Model::materials
    int uvSet = -1;            // for Vertex::uv; -1 with no texture
    glm::mat3 imageFromUv{1};  // applied to that set
    int secondUvSet = -1;      // for Model::secondUvs, or none
  };

  GltfMaterials(GltfFile& file, Model& model) : file_(file), model_(model) {}

  // The sets of UVs that its textures name. -1 is the default material.
  std::set<int> uvSetsOf(int material) const;

  // For a primitive in which each key of `copies` is a set of UVs that repeats the one it maps to.
  const Entry& use(int material, const std::map<int, int>& copies);

  const std::vector<TextureSource>& textures() const { return textures_; }

 private:
  Material readMaterial(GltfValue source, const std::map<int, int>& copies, Entry& entry);
  TextureUse placedTexture(GltfValue reference, int set, Entry& entry);
  TextureUse useTexture(int index);

  GltfFile& file_;
  Model& model_;
  std::map<std::pair<int, std::map<int, int>>, Entry> entries_;
  std::map<int, int> textureOfImage_;
  std::vector<TextureSource> textures_;
};

}  // namespace pelage
