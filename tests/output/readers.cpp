#include "output/readers.h"

#include <gtest/gtest.h>
#include <tiny_gltf.h>

#include <cstring>
#include <nlohmann/json.hpp>
#include <numeric>
#include <sstream>

#include "core/files.h"
#include "output/read_exr.h"

namespace pelage {
namespace {

template <class T>
std::vector<T> takeArray(std::string_view& bytes, std::size_t count) {
  std::vector<T> items(count);
  if (bytes.size() < count * sizeof(T)) throw std::runtime_error("the file is too short");
  std::copy_n(bytes.data(), count * sizeof(T), reinterpret_cast<char*>(items.data()));
  bytes.remove_prefix(count * sizeof(T));
  return items;
}

std::vector<float> accessorFloats(const tinygltf::Model& gltf, int index) {
  const tinygltf::Accessor& accessor = gltf.accessors.at(index);
  if (accessor.componentType != TINYGLTF_COMPONENT_TYPE_FLOAT) return {};
  const tinygltf::BufferView& view = gltf.bufferViews.at(accessor.bufferView);
  std::string_view bytes(reinterpret_cast<const char*>(&gltf.buffers[0].data.at(view.byteOffset)),
                         view.byteLength);
  return takeArray<float>(bytes, accessor.count * tinygltf::GetNumComponentsInType(accessor.type));
}

Points morphed(const tinygltf::Model& gltf, const tinygltf::Primitive& primitive,
               const float* weights) {
  Points points = asPoints(accessorFloats(gltf, primitive.attributes.at("POSITION")));
  for (std::size_t target = 0; target < primitive.targets.size(); ++target) {
    if (weights[target] == 0) continue;
    const Points deltas = asPoints(accessorFloats(gltf, primitive.targets[target].at("POSITION")));
    for (std::size_t v = 0; v < points.size(); ++v) points[v] += weights[target] * deltas.at(v);
  }
  return points;
}

struct ExrTexture {
  explicit ExrTexture(const std::string& path) : image(readExr(path)), size(image.size) {}
  glm::vec3 nearest(glm::vec2 uv) const {
    const glm::ivec2 texel = uv * glm::vec2(size);
    return image.pixels.at(texel.y * size.x + texel.x);
  }

  ImageOf<float> image;
  glm::ivec2 size;
};

}  // namespace

Points asPoints(const std::vector<float>& numbers) {
  Points points;
  for (std::size_t i = 0; i + 2 < numbers.size(); i += 3) {
    points.emplace_back(numbers[i], numbers[i + 1], numbers[i + 2]);
  }
  return points;
}

HairFile readHair(const std::string& path) {
  const std::string file = readFile(path);
  std::string_view bytes = file;
  EXPECT_TRUE(bytes.starts_with("HAIR"));
  const std::vector<std::uint32_t> header = takeArray<std::uint32_t>(bytes, 32);
  EXPECT_EQ(header[3] & ~1U, 0b10110U) << "points, thickness and colour";
  HairFile hair{header[1], header[4] + 1};
  if ((header[3] & 1U) != 0) {
    hair.segments = takeArray<std::uint16_t>(bytes, header[1]);
    EXPECT_EQ(header[2], std::accumulate(hair.segments.begin(), hair.segments.end(), hair.strands));
  } else {
    EXPECT_EQ(header[2], hair.strands * hair.pointsPerStrand);
  }
  hair.points = takeArray<glm::vec3>(bytes, header[2]);
  hair.widths = takeArray<float>(bytes, header[2]);
  hair.colours = takeArray<glm::vec3>(bytes, header[2]);
  EXPECT_TRUE(bytes.empty());
  return hair;
}

Points readObj(const std::string& path, const std::string& tag) {
  Points points;
  std::istringstream text(readFile(path));
  for (std::string word; text >> word;) {
    if (word != tag) continue;
    glm::vec3& point = points.emplace_back();
    text >> point.x >> point.y >> point.z;
  }
  return points;
}

std::vector<float> readUsdArray(const std::string& path,
                                const std::vector<std::string>& landmarks) {
  const std::string file = readFile(path);
  std::size_t at = 0;
  for (const std::string& landmark : landmarks) {
    at = file.find(landmark, at);
    if (at == std::string::npos) return {};
    at += landmark.size();
  }
  at = file.find('[', at) + 1;
  std::string array = file.substr(at, file.find(']', at) - at);
  std::erase_if(array, [](char c) { return c == '(' || c == ')' || c == ','; });
  std::istringstream text(array);
  return {std::istream_iterator<float>(text), {}};
}

GlbMesh readGlbMesh(const std::string& path, const std::string& name) {
  tinygltf::Model gltf;
  std::string error;
  EXPECT_TRUE(tinygltf::TinyGLTF().LoadBinaryFromFile(&gltf, &error, &error, path)) << error;
  GlbMesh result;
  std::vector<float> weights;
  if (!gltf.animations.empty()) {
    result.times = accessorFloats(gltf, gltf.animations[0].samplers[0].input);
    weights = accessorFloats(gltf, gltf.animations[0].samplers[0].output);
    result.keys.resize(result.times.size());
  }
  for (const tinygltf::Mesh& mesh : gltf.meshes) {
    if (mesh.name != name) continue;
    for (const tinygltf::Primitive& primitive : mesh.primitives) {
      result.triangles += gltf.accessors.at(primitive.indices).count / 3;
      for (const auto& [attribute, accessor] : primitive.attributes) {
        for (const float value : accessorFloats(gltf, accessor))
          result.attributes[attribute].push_back(value);
      }
      for (std::size_t key = 0; key < result.keys.size(); ++key) {
        const Points points = morphed(gltf, primitive, &weights.at(key * primitive.targets.size()));
        result.keys[key].insert(result.keys[key].end(), points.begin(), points.end());
      }
    }
  }
  return result;
}

std::vector<VatFrame> decodeVat(const std::string& path) {
  const auto json = nlohmann::json::parse(readFile(path));
  const auto beside = [&](const char* key) {
    return pathBeside(path, json[key].get<std::string>());
  };
  const GlbMesh mesh = readGlbMesh(beside("mesh"), "Body");
  const ExrTexture positions(beside("position_texture"));
  const ExrTexture normals(beside("normal_texture"));
  const Points base = asPoints(mesh.attributes.at("POSITION"));
  const std::vector<float>& lookup = mesh.attributes.at("TEXCOORD_1");
  const glm::vec3 low = asPoints(json["offset_range"]["min"])[0];
  const glm::vec3 high = asPoints(json["offset_range"]["max"])[0];

  std::vector<VatFrame> frames(json["frames"].get<std::size_t>());
  for (std::size_t f = 0; f < frames.size(); ++f) {
    for (std::size_t v = 0; v < base.size(); ++v) {
      const glm::vec2 uv(lookup[2 * v], lookup[2 * v + 1] + static_cast<float>(f) /
                                                                static_cast<float>(frames.size()));
      frames[f].positions.push_back(base[v] + glm::mix(low, high, positions.nearest(uv)));
      frames[f].normals.push_back(2.f * normals.nearest(uv) - 1.f);
    }
  }
  return frames;
}

}  // namespace pelage
