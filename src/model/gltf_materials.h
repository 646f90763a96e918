#pragma once

#include <map>
#include <vector>

#include "model/gltf_file.h"

namespace pelage {

// Which of a primitive's UV sets a material uses, and its KHR_texture_transform.
struct UvMapping {
  int set = 0;
  glm::mat3 textureFromUv{1};

  bool operator==(const UvMapping&) const = default;
};

// Adds materials to a model as primitives ask for them, and notes the images that they need.
class GltfMaterials {
 public:
  struct Entry {
    std::uint32_t index = 0;  // into Model::materials
    UvMapping mapping;
  };

  GltfMaterials(GltfFile& file, Model& model) : file_(file), model_(model) {}

  // -1 is the default material.
  const Entry& use(int material);

  const std::vector<TextureSource>& textures() const { return textures_; }

 private:
  Material describe(const tinygltf::Material& source, UvMapping& mapping);
  TextureUse useTexture(int index);

  GltfFile& file_;
  Model& model_;
  std::map<int, Entry> entries_;
  std::map<int, int> textureOfImage_;
  std::vector<TextureSource> textures_;
};

}  // namespace pelage
