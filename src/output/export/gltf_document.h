#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <span>

#include "core/atomic_file.h"
#include "model/model.h"

namespace pelage {

// Returns its index there.
inline std::size_t appended(nlohmann::json& list, nlohmann::json item) {
  list.push_back(std::move(item));
  return list.size() - 1;
}

// The JSON and the binary chunk of a .glb file. Each `add` returns the index of what it adds.
// tinygltf would join the buffers into one and copy that twice, which a coat's gigabyte forbids.
class GltfDocument {
 public:
  enum class Use { Vertices, Normalized, Indices, Other };

  GltfDocument(std::string path, AtomicFile& file) : path_(std::move(path)), file_(file) {}

  // Of numbers, vectors or matrices.
  template <class Items>
  std::size_t addAccessor(const Items& items, Use use = Use::Vertices) {
    using Item = typename Items::value_type;
    return addAccessor(std::as_bytes(std::span(items)), items.size(), layoutOf(Item()), use);
  }
  std::size_t addPositions(std::span<const glm::vec3> positions);
  std::size_t addTriangles(std::span<const glm::uvec3> triangles, std::size_t vertices);
  // `count` vectors that are zero but at the rising `indices`.
  std::size_t addSparse(std::size_t count, std::span<const std::uint32_t> indices,
                        std::span<const glm::vec3> values);
  // An animation sampler's input. Equal lists share an accessor.
  std::size_t addTimes(const std::vector<float>& times);
  // `images` must stay where they are until the file is written. Model::secondUvs are written as
  // the set `secondUvSet`.
  std::size_t addMaterial(const Material& material, std::span<const Image* const> images,
                          int secondUvSet = 1);
  // Gives `owner` an extension, and lists that as used.
  void extend(nlohmann::json& owner, const char* name, nlohmann::json extension);

  // From now on the binary chunk goes straight to the file, after room for this much JSON.
  void stream(std::size_t jsonBytes);
  // Writes it with this JSON, and closes the file.
  void write(nlohmann::json json);

  nlohmann::json root = {{"asset", {{"version", "2.0"}, {"generator", "Pelage"}}}};

 private:
  struct Layout {
    int components = 1;
    int componentBytes = 4;
    bool integer = false;
  };
  template <class Item>
  static Layout layoutOf(const Item&) {
    if constexpr (std::is_arithmetic_v<Item>) {
      return {1, sizeof(Item), std::is_integral_v<Item>};
    } else {
      using Number = typename Item::value_type;
      constexpr int kNumberBytes = sizeof(Number);
      return {sizeof(Item) / kNumberBytes, kNumberBytes, std::is_integral_v<Number>};
    }
  }

  std::size_t addAccessor(std::span<const std::byte> bytes, std::size_t count, Layout layout,
                          Use use);
  std::size_t addView(std::span<const std::byte> bytes, Use use);
  std::size_t addTexture(const Image& image, const TextureUse& use);

  std::string path_;
  AtomicFile& file_;
  std::vector<std::string> waiting_;
  std::size_t length_ = 0;  // of the binary chunk
  std::optional<std::size_t> jsonRoom_;
  std::map<const Image*, std::size_t> images_;
  std::map<std::vector<float>, std::size_t> times_;
};

}  // namespace pelage
