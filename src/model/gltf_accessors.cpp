// The parts of GltfFile that read buffer views and accessors.

#include <meshoptimizer.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "core/files.h"
#include "model/gltf_file.h"

namespace pelage {

namespace {

// A few bytes of JSON can ask for the same data, or for zeros, any number of times.
constexpr std::uint64_t kMaxNumbersRead = 2'000'000'000;

std::string_view slice(std::string_view bytes, std::uint64_t offset, std::uint64_t length,
                       int view) {
  if (offset > bytes.size() || length > bytes.size() - offset) {
    failDamaged("is cut short or inconsistent: buffer view {} reaches past the end of its data",
                view);
  }
  return bytes.substr(offset, length);
}

// Elements as a buffer view stores them.
struct Elements {
  std::string_view bytes;
  std::size_t stride = 0;
  std::size_t count = 0;
  int components = 0;
  int type = 0;
  bool normalised = false;
};

template <class Stored, class T>
void convertAs(const Elements& from, int width, T* to) {
  // Both of the two lowest signed values mean -1.
  const bool scaled = from.normalised && std::is_integral_v<Stored> && std::is_same_v<T, float>;
  const auto largest = static_cast<float>(std::numeric_limits<Stored>::max());
  for (std::size_t i = 0; i < from.count; ++i) {
    for (int c = 0; c < from.components; ++c) {
      Stored value{};
      std::memcpy(&value, from.bytes.data() + i * from.stride + c * sizeof(Stored), sizeof(Stored));
      to[i * width + c] = scaled
                              ? static_cast<T>(std::max(static_cast<float>(value) / largest, -1.f))
                              : static_cast<T>(value);
    }
  }
}

// `to` has room for `width` numbers an element.
template <class T>
void convert(Elements from, std::size_t offset, int view, int width, T* to) {
  const int size = tinygltf::GetComponentSizeInBytes(from.type) * from.components;
  if (size <= 0) failDamaged("has an accessor of the unknown component type {}", from.type);
  if (from.count == 0) return;
  if (from.stride == 0) from.stride = size;
  from.bytes = slice(from.bytes, offset, (from.count - 1) * from.stride + size, view);
  if (from.type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE)
    return convertAs<std::uint8_t>(from, width, to);
  if (from.type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT)
    return convertAs<std::uint16_t>(from, width, to);
  if (from.type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT)
    return convertAs<std::uint32_t>(from, width, to);
  if constexpr (std::is_same_v<T, float>) {
    if (from.type == TINYGLTF_COMPONENT_TYPE_BYTE) return convertAs<std::int8_t>(from, width, to);
    if (from.type == TINYGLTF_COMPONENT_TYPE_SHORT) return convertAs<std::int16_t>(from, width, to);
    if (from.type == TINYGLTF_COMPONENT_TYPE_FLOAT) return convertAs<float>(from, width, to);
  }
  failDamaged("has an accessor whose component type {} does not suit its use", from.type);
}

// meshoptimizer asserts what is checked here.
bool decodeMeshopt(std::string_view source, const std::string& mode, const std::string& filter,
                   std::size_t count, std::size_t stride, char* to) {
  const auto* from = reinterpret_cast<const unsigned char*>(source.data());
  if (mode != "ATTRIBUTES") {
    if (stride != 2 && stride != 4) return false;
    if (mode == "INDICES")
      return meshopt_decodeIndexSequence(to, count, stride, from, source.size()) == 0;
    return mode == "TRIANGLES" && count % 3 == 0 &&
           meshopt_decodeIndexBuffer(to, count, stride, from, source.size()) == 0;
  }
  if (stride % 4 != 0 || meshopt_decodeVertexBuffer(to, count, stride, from, source.size()) != 0) {
    return false;
  }
  if (filter == "OCTAHEDRAL" && stride <= 8) {
    meshopt_decodeFilterOct(to, count, stride);
  } else if (filter == "QUATERNION" && stride == 8) {
    meshopt_decodeFilterQuat(to, count, stride);
  } else if (filter == "EXPONENTIAL") {
    meshopt_decodeFilterExp(to, count, stride);
  } else {
    return filter.empty() || filter == "NONE";
  }
  return true;
}

}  // namespace

std::string_view GltfFile::view(int index) {
  const tinygltf::BufferView& described = gltfItem(document_.bufferViews, index, "buffer view");
  std::optional<std::string_view>& bytes = viewBytes_[index];
  if (bytes) return *bytes;
  const tinygltf::Value& meshopt = gltfExtension(described.extensions, "EXT_meshopt_compression");
  if (meshopt.IsObject()) return bytes.emplace(decompressed(index, meshopt));
  return bytes.emplace(
      slice(buffer(described.buffer), described.byteOffset, described.byteLength, index));
}

std::string_view GltfFile::decompressed(int index, const tinygltf::Value& meshopt) {
  const auto size = [&](const char* name) {
    return static_cast<std::uint32_t>(gltfInteger(meshopt, name, 0));
  };
  const std::string_view source = slice(buffer(gltfInteger(meshopt, "buffer", -1)),
                                        size("byteOffset"), size("byteLength"), index);
  const std::uint64_t stride = size("byteStride");
  const std::uint64_t length = stride * size("count");
  // The codec shrinks nothing more than 64 times.
  if (stride > 0 && stride <= 256 &&
      length <= std::min<std::uint64_t>(64 * source.size(), kMaxFileBytes)) {
    std::string& bytes = storage_.emplace_back(length, '\0');
    if (decodeMeshopt(source, gltfMember(meshopt, "mode").Get<std::string>(),
                      gltfMember(meshopt, "filter").Get<std::string>(), size("count"), stride,
                      bytes.data())) {
      return bytes;
    }
  }
  failDamaged("has damaged meshopt data in buffer view {}", index);
}

template <class T>
std::vector<T> GltfFile::read(int index, int width) {
  const tinygltf::Accessor& accessor = gltfItem(document_.accessors, index, "accessor");
  const int components = tinygltf::GetNumComponentsInType(accessor.type);
  const bool padded = components == 3 && width == 4;
  if (components != width && !padded) {
    failDamaged("accessor {} has {} numbers an element where {} are needed", index, components,
                width);
  }
  checkLimit(accessor.count, 4 * kMaxVertices / width, "elements in one accessor");
  numbersRead_ += accessor.count * width;
  checkLimit(numbersRead_, kMaxNumbersRead, "numbers");
  Elements elements{.count = accessor.count,
                    .components = components,
                    .type = accessor.componentType,
                    .normalised = accessor.normalized};
  if (accessor.bufferView >= 0) {
    elements.bytes = view(accessor.bufferView);
    elements.stride = document_.bufferViews[accessor.bufferView].byteStride;
    slice(elements.bytes, 0, accessor.count, accessor.bufferView);  // before allocating
  }
  std::vector<T> values(accessor.count * width);
  for (std::size_t i = 0; padded && i < accessor.count; ++i) values[i * width + 3] = 1;
  if (accessor.bufferView >= 0) {
    convert(elements, accessor.byteOffset, accessor.bufferView, width, values.data());
  }
  if (!accessor.sparse.isSparse) return values;

  const auto& sparse = accessor.sparse;
  const auto count = static_cast<std::size_t>(sparse.count);
  if (count > accessor.count)
    failDamaged("accessor {} has more sparse values than elements", index);
  std::vector<std::uint32_t> places(count);
  convert({view(sparse.indices.bufferView), 0, count, 1, sparse.indices.componentType},
          sparse.indices.byteOffset, sparse.indices.bufferView, 1, places.data());
  std::vector<T> replacements(count * components);
  convert(
      {view(sparse.values.bufferView), 0, count, components, elements.type, elements.normalised},
      sparse.values.byteOffset, sparse.values.bufferView, components, replacements.data());
  for (std::size_t i = 0; i < count; ++i) {
    if (places[i] >= accessor.count)
      failDamaged("accessor {} has a sparse index out of range", index);
    std::copy_n(&replacements[i * components], components, &values[std::size_t{places[i]} * width]);
  }
  return values;
}

std::vector<float> GltfFile::floats(int accessor, int width) {
  std::vector<float> values = read<float>(accessor, width);
  if (!std::ranges::all_of(values, [](float value) { return std::isfinite(value); })) {
    failDamaged("accessor {} has a value that is infinite or not a number (NaN)", accessor);
  }
  return values;
}

std::vector<std::uint32_t> GltfFile::integers(int accessor, int width) {
  return read<std::uint32_t>(accessor, width);
}

}  // namespace pelage
