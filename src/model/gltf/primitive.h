#pragma once

#include <memory>
#include <string>
#include <vector>

#include "model/gltf/file.h"

namespace draco {
class Mesh;
}

namespace pelage {

// A primitive's mode.
enum GltfMode : std::uint32_t {
  kGltfLines = 1,
  kGltfLineLoop,
  kGltfLineStrip,
  kGltfTriangles,
  kGltfTriangleStrip,
  kGltfTriangleFan
};

// The geometry of one primitive, whether it is stored plainly or compressed with Draco.
class GltfPrimitive {
 public:
  GltfPrimitive(GltfFile& file, GltfValue primitive);
  ~GltfPrimitive();
  GltfPrimitive(const GltfPrimitive&) = delete;
  GltfPrimitive& operator=(const GltfPrimitive&) = delete;

  // From the accessors' counts alone. 0 for points and lines.
  static std::uint64_t countTriangles(const GltfFile& file, GltfValue primitive);

  std::size_t vertexCount() const { return vertexCount_; }
  std::size_t morphCount() const { return primitive_["targets"].size(); }
  std::vector<std::uint32_t> indices();
  std::vector<glm::uvec3> triangles();

  // `width` numbers a vertex, or none if there is no such attribute.
  std::vector<float> attribute(const std::string& name, int width);
  std::vector<float> morphAttribute(std::size_t target, const std::string& name);

 private:
  std::vector<float> perVertex(int accessor, int width);
  std::vector<float> decodedAttribute(int id, int accessor, int width) const;

  GltfFile& file_;
  GltfValue primitive_;
  GltfValue compression_;
  std::unique_ptr<draco::Mesh> decoded_;
  std::size_t vertexCount_ = 0;
};

}  // namespace pelage
