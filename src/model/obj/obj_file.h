#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace pelage {

struct ObjFace {
  std::uint32_t corners = 0;
  std::uint32_t smoothing = 0;  // a group, as finishModel() takes them
};

// The faces that share an object or group name and a material.
struct ObjGroup {
  std::string name;
  std::string material;
  std::string object;
  std::vector<glm::ivec3> corners;  // indices of position, UV and normal, from 0; -1 is none
  std::vector<ObjFace> faces;
  std::vector<std::uint32_t> lineVertices;  // indices of position, line after line
  std::vector<std::uint32_t> lineSizes;
};

// What an OBJ file says, with every index checked. Some writers index UVs or normals and then leave
// all of them out.
struct ObjFile {
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> colours;  // linear; of the first so many positions
  std::vector<glm::vec2> uvs;      // V up the image
  std::vector<glm::vec3> normals;
  std::vector<ObjGroup> groups;
  std::vector<std::string> libraries;  // the rest of each mtllib line
};

enum class ObjLines { Skip, Read };
ObjFile parseObj(std::string_view text, ObjLines lines = ObjLines::Skip);

}  // namespace pelage
