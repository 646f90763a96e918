#pragma once

#include <tiny_gltf.h>

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/limits.h"
#include "model/linked_files.h"

namespace pelage {

// A primitive's index accessor is listed among its attributes, under this name.
inline constexpr const char* kIndicesAttribute = "indices";

// A glTF document, and checked access to its binary data.
class GltfFile {
 public:
  // `bytes` are a .glb or .gltf file, and must outlive this.
  GltfFile(std::string_view bytes, std::string path);

  // Has no buffers or images: those are read through the functions below.
  const tinygltf::Model& document() const { return document_; }

  // The bytes of a buffer view, decompressed.
  std::string_view view(int index);

  // An accessor's elements, each `width` numbers long. A VEC3 may be read as a VEC4 ending in 1.
  // Anything that is not finite is an error.
  std::vector<float> floats(int accessor, int width);
  std::vector<std::uint32_t> integers(int accessor, int width);

  TextureSource image(int index);

 private:
  struct Resource {
    std::string name;
    std::string uri;
    int view = -1;
  };

  std::string takeResources(std::string_view json);
  std::string_view buffer(int index);
  std::string_view decompressed(int index, const tinygltf::Value& meshopt);
  template <class T>
  std::vector<T> read(int index, int width);

  std::string path_;
  std::string_view binaryChunk_;
  tinygltf::Model document_;
  std::vector<Resource> buffers_;
  std::vector<Resource> images_;
  std::vector<std::optional<std::string_view>> bufferBytes_;
  std::vector<std::optional<std::string_view>> viewBytes_;
  std::deque<std::string> storage_;
  std::uint64_t numbersRead_ = 0;
};

template <class T>
const T& gltfItem(const std::vector<T>& items, std::int64_t index, std::string_view what) {
  if (index < 0 || index >= std::ssize(items)) {
    failDamaged("refers to {} {}, which is out of range: there are {}", what, index, items.size());
  }
  return items[index];
}

// These give a null value, or `fallback`, for whatever is absent or of another type.
const tinygltf::Value& gltfExtension(const tinygltf::ExtensionMap& extensions, const char* name);
const tinygltf::Value& gltfMember(const tinygltf::Value& object, const std::string& name);
int gltfInteger(const tinygltf::Value& object, const std::string& name, int fallback);
float gltfNumber(const tinygltf::Value& object, const char* name, float fallback);
std::vector<double> gltfNumbers(const tinygltf::Value& object, const char* name);

template <glm::length_t N>
glm::vec<N, float> gltfVector(std::span<const double> numbers, glm::vec<N, float> fallback) {
  if (numbers.size() != N) return fallback;
  for (glm::length_t i = 0; i < N; ++i) {
    if (std::abs(numbers[i]) > 1e30) failDamaged("has the impossible number {}", numbers[i]);
    fallback[i] = static_cast<float>(numbers[i]);
  }
  return fallback;
}

}  // namespace pelage
