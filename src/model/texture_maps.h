#pragma once

#include <map>

#include "model/model.h"

// Turning the texture maps of OBJ and FBX into glTF's.
namespace pelage {

// The map from Vertex::uv, whose V is down, that scales and moves UVs whose V is up.
glm::mat3x2 uvTransform(glm::vec2 scale, glm::vec2 offset);

// Exporters write a normal map as a bump map, where the format has heights.
bool holdsNormals(const Image& image);

// glTF keeps alpha in the base colour texture, and these formats in a map of its own.
class AlphaMaps {
 public:
  // Makes the material a cut-out, or blended if the map is mostly soft. May add to `images`.
  void apply(const TextureUse& alpha, Material& material, std::vector<Image>& images);

 private:
  std::map<std::pair<int, int>, int> joined_;  // by the images of the colour and of the alpha
};

}  // namespace pelage
