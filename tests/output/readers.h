#pragma once

#include <glm/glm.hpp>
#include <map>
#include <string>
#include <vector>

// Readers of the exports that share no code with their writers.
namespace pelage {

using Points = std::vector<glm::vec3>;

struct HairFile {
  std::size_t strands = 0;
  std::size_t pointsPerStrand = 0;
  std::vector<std::uint16_t> segments;  // of each strand, if they differ
  Points points;
  std::vector<float> widths;
  Points colours;
};
HairFile readHair(const std::string& path);

// The vectors on the lines that start with `tag`: "v" or "vn".
Points readObj(const std::string& path, const std::string& tag);

// The numbers of the first array after each of `landmarks` has been passed in turn.
std::vector<float> readUsdArray(const std::string& path, const std::vector<std::string>& landmarks);

// A mesh of a .glb file, with its primitives joined.
struct GlbMesh {
  std::map<std::string, std::vector<float>> attributes;
  std::size_t triangles = 0;
  std::vector<float> times;  // of the animation's keys
  std::vector<Points> keys;  // the positions at each
};
GlbMesh readGlbMesh(const std::string& path, const std::string& name);

// The positions and normals of each frame, decoded as the JSON file at `path` says.
struct VatFrame {
  Points positions, normals;
};
std::vector<VatFrame> decodeVat(const std::string& path);

Points asPoints(const std::vector<float>& numbers);

}  // namespace pelage
