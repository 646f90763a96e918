#include "model/gltf_primitive.h"

#include <draco/compression/decode.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace pelage {

namespace {

int accessorOf(const std::map<std::string, int>& attributes, const std::string& name) {
  const auto found = attributes.find(name);
  return found == attributes.end() ? -1 : found->second;
}

std::uint64_t trianglesFrom(int mode, std::uint64_t corners) {
  if (mode == TINYGLTF_MODE_TRIANGLES) return corners / 3;
  const bool chained = mode == TINYGLTF_MODE_TRIANGLE_STRIP || mode == TINYGLTF_MODE_TRIANGLE_FAN;
  return chained && corners > 2 ? corners - 2 : 0;
}

}  // namespace

GltfPrimitive::GltfPrimitive(GltfFile& file, const tinygltf::Primitive& primitive)
    : file_(file),
      primitive_(primitive),
      compression_(gltfExtension(primitive.extensions, "KHR_draco_mesh_compression")) {
  if (compression_.IsObject()) {
    const std::string_view bytes = file.view(gltfInteger(compression_, "bufferView", -1));
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    auto result = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!result.ok())
      failDamaged("has damaged Draco data ({})", result.status().error_msg_string());
    decoded_ = std::move(result).value();
    vertexCount_ = decoded_->num_points();
  } else {
    const int positions = accessorOf(primitive.attributes, "POSITION");
    vertexCount_ = gltfItem(file.document().accessors, positions, "accessor").count;
  }
  checkLimit(vertexCount_, kMaxVertices, "vertices");
}

GltfPrimitive::~GltfPrimitive() = default;

std::uint64_t GltfPrimitive::countTriangles(const tinygltf::Model& document,
                                            const tinygltf::Primitive& primitive) {
  if (!primitive.attributes.contains("POSITION")) return 0;
  const bool indexed = primitive.attributes.contains(kIndicesAttribute);
  const int corners = accessorOf(primitive.attributes, indexed ? kIndicesAttribute : "POSITION");
  return trianglesFrom(primitive.mode, gltfItem(document.accessors, corners, "accessor").count);
}

std::vector<glm::uvec3> GltfPrimitive::triangles() {
  std::vector<std::uint32_t> corners;
  const int mode = decoded_ ? TINYGLTF_MODE_TRIANGLES : primitive_.mode;
  if (decoded_) {
    for (draco::FaceIndex face(0); face < decoded_->num_faces(); ++face) {
      for (const draco::PointIndex& corner : decoded_->face(face))
        corners.push_back(corner.value());
    }
  } else if (primitive_.attributes.contains(kIndicesAttribute)) {
    corners = file_.integers(primitive_.attributes.at(kIndicesAttribute), 1);
  } else {
    corners.resize(vertexCount_);
    std::iota(corners.begin(), corners.end(), 0U);
  }
  for (const std::uint32_t corner : corners) {
    if (corner >= vertexCount_) {
      failDamaged("has the vertex index {}, which is out of range: there are {}", corner,
                  vertexCount_);
    }
  }
  std::vector<glm::uvec3> triangles(trianglesFrom(mode, corners.size()));
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    if (mode == TINYGLTF_MODE_TRIANGLES) {
      triangles[i] = {corners[3 * i], corners[3 * i + 1], corners[3 * i + 2]};
    } else if (mode == TINYGLTF_MODE_TRIANGLE_STRIP) {
      triangles[i] = {corners[i], corners[i + 1 + i % 2], corners[i + 2 - i % 2]};
    } else {
      triangles[i] = {corners[i + 1], corners[i + 2], corners[0]};
    }
  }
  return triangles;
}

std::vector<float> GltfPrimitive::attribute(const std::string& name, int width) {
  if (!primitive_.attributes.contains(name)) return {};
  const int accessor = primitive_.attributes.at(name);
  const int id = gltfInteger(gltfMember(compression_, "attributes"), name, -1);
  return id >= 0 ? decodedAttribute(id, accessor, width) : perVertex(accessor, width);
}

std::vector<float> GltfPrimitive::morphAttribute(std::size_t target, const std::string& name) {
  const int accessor = accessorOf(primitive_.targets[target], name);
  return accessor < 0 ? std::vector<float>() : perVertex(accessor, 3);
}

std::vector<float> GltfPrimitive::perVertex(int accessor, int width) {
  const std::size_t count = gltfItem(file_.document().accessors, accessor, "accessor").count;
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
  const tinygltf::Accessor& described = gltfItem(file_.document().accessors, accessor, "accessor");
  if (described.normalized && !source->normalized() &&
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
