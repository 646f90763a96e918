#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/gltf/value.h"
#include "model/limits.h"
#include "model/textures.h"

namespace pelage {

// A glTF document, and checked access to its binary data.
class GltfFile {
 public:
  // `bytes` are a .glb or .gltf file, and must outlive this.
  GltfFile(std::string_view bytes, std::string path);

  GltfValue operator[](std::string_view key) const { return root_[key]; }
  GltfValue accessor(int index) const { return root_["accessors"].item(index, "accessor"); }
  std::uint32_t elementCount(int accessor) const;

  // The bytes of a buffer view, decompressed.
  std::string_view view(int index);

  // An accessor's elements, each `width` numbers long. A VEC3 may be read as a VEC4 ending in 1.
  // Anything that is not finite is an error.
  std::vector<float> floats(int accessor, int width);
  std::vector<std::uint32_t> integers(int accessor, int width);

  // Its bytes last as long as this does.
  TextureSource image(int index);

 private:
  std::string_view buffer(int index);
  std::string_view decompressed(int index, GltfValue meshopt);
  template <class T>
  std::vector<T> read(int index, int width);

  std::string path_;
  std::string_view binaryChunk_;
  std::shared_ptr<const nlohmann::json> json_;
  GltfValue root_;
  std::vector<std::optional<std::string_view>> bufferBytes_;
  std::vector<std::optional<std::string_view>> viewBytes_;
  std::deque<std::string> storage_;
  std::uint64_t numbersRead_ = 0;
};

}  // namespace pelage
