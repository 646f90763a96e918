#pragma once

#include <glm/glm.hpp>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pelage {

struct MtlTexture {
  std::string name;     // empty for none
  glm::vec2 scale{1};   // -s, on UVs whose V is up the image
  glm::vec2 offset{0};  // -o
  float bump = 1;       // -bm
  bool clamp = false;
};

struct MtlMaterial {
  glm::vec3 diffuse{0.8f};
  std::optional<glm::vec3> emission;
  float shininess = 1;
  float roughness = 0;  // 0 leaves it to the shininess
  float metallic = 0;
  std::optional<float> dissolve;      // d: 1 is opaque
  std::optional<float> transparency;  // Tr: 0 is opaque
  MtlTexture diffuseMap, alphaMap, normalMap, bumpMap, emissionMap;
};

// What an MTL file says.
struct MtlFile {
  std::map<std::string, MtlMaterial> materials;
  std::vector<std::string> textures;  // all that it names, of any kind
  std::vector<std::string> warnings;
};

MtlFile parseMtl(std::string_view text);

}  // namespace pelage
