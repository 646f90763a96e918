#include "model/gltf/primitive.h"

#include <draco/compression/decode.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace pelage {

namespace {

std::uint64_t trianglesFrom(std::uint32_t mode, std::uint64_t corners) {
  if (mode == kGltfTriangles) return corners / 3;
  const bool chained = mode == kGltfTriangleStrip || mode == kGltfTriangleFan;
  return chained && corners > 2 ? corners - 2 : 0;
}

}  // namespace

GltfPrimitive::GltfPrimitive(GltfFile& file, GltfValue primitive)
    : file_(file),
      primitive_(primitive),
      compression_(primitive.extension("KHR_draco_mesh_compression")) {
  if (compression_) {
    const std::string_view bytes = file.view(compression_.required("bufferView").index());
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    auto result = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!result.ok())
      failDamaged("has damaged Draco data ({})", result.status().error_msg_string());
    decoded_ = std::move(result).value();
    vertexCount_ = decoded_->num_points();
  } else {
    vertexCount_ = file.elementCount(primitive["attributes"]["POSITION"].index());
  }
  checkLimit(vertexCount_, kMaxVertices, "vertices");
}

GltfPrimitive::~GltfPrimitive() = default;

std::uint64_t GltfPrimitive::countTriangles(const GltfFile& file, GltfValue primitive) {
  const int positions = primitive["attributes"]["POSITION"].index();
  if (positions < 0) return 0;
  const int indices = primitive["indices"].index();
  return trianglesFrom(primitive["mode"].count(kGltfTriangles),
                       file.elementCount(indices >= 0 ? indices : positions));
}

std::vector<std::uint32_t> GltfPrimitive::indices() {
  std::vector<std::uint32_t> corners;
  if (decoded_) {
    for (draco::FaceIndex face(0); face < decoded_->num_faces(); ++face) {
      for (const draco::PointIndex& corner : decoded_->face(face))
        corners.push_back(corner.value());
    }
  } else if (const int accessor = primitive_["indices"].index(); accessor >= 0) {
    corners = file_.integers(accessor, 1);
  } else {
    corners.resize(vertexCount_);
    std::iota(corners.begin(), corners.end(), 0U);
  }
  for (const std::uint32_t corner : corners) checkIndex(corner, vertexCount_, "vertex index");
  return corners;
}

std::vector<glm::uvec3> GltfPrimitive::triangles() {
  const std::vector<std::uint32_t> corners = indices();
  const std::uint32_t mode = decoded_ ? kGltfTriangles : primitive_["mode"].count(kGltfTriangles);
  std::vector<glm::uvec3> triangles(trianglesFrom(mode, corners.size()));
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    if (mode == kGltfTriangles) {
      triangles[i] = {corners[3 * i], corners[3 * i + 1], corners[3 * i + 2]};
    } else if (mode == kGltfTriangleStrip) {
      triangles[i] = {corners[i], corners[i + 1 + i % 2], corners[i + 2 - i % 2]};
    } else {
      triangles[i] = {corners[i + 1], corners[i + 2], corners[0]};
    }
  }
  return triangles;
}

std::vector<float> GltfPrimitive::attribute(const std::string& name, int width) {
  const int accessor = primitive_["attributes"][name].index();
  if (accessor < 0) return {};
  const int id = compression_["attributes"][name].index();
  return id >= 0 ? decodedAttribute(id, accessor, width) : perVertex(accessor, width);
}

std::vector<float> GltfPrimitive::morphAttribute(std::size_t target, const std::string& name) {
  const int accessor =
      primitive_["targets"].item(static_cast<int>(target), "morph target")[name].index();
  return accessor < 0 ? std::vector<float>() : perVertex(accessor, 3);
}

std::vector<float> GltfPrimitive::perVertex(int accessor, int width) {
  const std::size_t count = file_.elementCount(accessor);
  if (count < vertexCount_) {
    failDamaged("accessor {} has {} elements for {} vertices", accessor, count, vertexCount_);
  }
  return file_.floats(accessor, width);
}

std::vector<float> GltfPrimitive::decodedAttribute(int id, int accessor, int width) const {
  const draco::PointAttribute* source = decoded_->GetAttributeByUniqueId(id);
  if (source == nullptr) failDamaged("has Draco data without its attribute {}", id);
  // The accessor says whether integers are fractions, and Draco's own flag may not.
  float scale = 1;
  if (file_.accessor(accessor)["normalized"].flag() && !source->normalized() &&
      draco::IsDataTypeIntegral(source->data_type())) {
    const bool isSigned =
        source->data_type() == draco::DT_INT8 || source->data_type() == draco::DT_INT16;
    scale =
        1 /
        (std::ldexp(1.f, 8 * draco::DataTypeLength(source->data_type()) - (isSigned ? 1 : 0)) - 1);
  }
  const int components = std::min<int>(source->num_components(), width);
  std::vector<float> values(vertexCount_ * width, 1.f);
  for (std::uint32_t v = 0; v < vertexCount_; ++v) {
    float* element = &values[std::size_t{v} * width];
    const draco::AttributeValueIndex index = source->mapped_index(draco::PointIndex(v));
    bool valid = index.value() < source->size() &&
                 source->ConvertValue(index, static_cast<std::int8_t>(components), element);
    for (int c = 0; c < components; ++c) {
      element[c] *= scale;
      valid = valid && std::isfinite(element[c]);
    }
    if (!valid) failDamaged("has damaged Draco data in attribute {}", id);
  }
  return values;
}

}  // namespace pelage
