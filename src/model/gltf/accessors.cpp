// The parts of GltfFile that read buffer views and accessors.

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "model/gltf/file.h"
#include "model/gltf/meshopt.h"

namespace pelage {

namespace {

// A few bytes of JSON can ask for the same data, or for zeros, any number of times.
constexpr std::uint64_t kMaxNumbersRead = 2'000'000'000;

// glTF borrows these numbers from OpenGL.
constexpr int kByte = 5120;
constexpr int kUnsignedByte = 5121;
constexpr int kShort = 5122;
constexpr int kUnsignedShort = 5123;
constexpr int kUnsignedInt = 5125;
constexpr int kFloat = 5126;

// 0 for an unknown type, as below.
int componentBytes(int type) {
  if (type == kByte || type == kUnsignedByte) return 1;
  if (type == kShort || type == kUnsignedShort) return 2;
  return type == kUnsignedInt || type == kFloat ? 4 : 0;
}

int componentsIn(std::string_view type) {
  if (type == "SCALAR") return 1;
  if (type == "MAT4") return 16;
  return type == "VEC2" || type == "VEC3" || type == "VEC4" ? type.back() - '0' : 0;
}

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
  const int size = componentBytes(from.type) * from.components;
  if (size <= 0) failDamaged("has an accessor of the unknown component type {}", from.type);
  if (from.count == 0) return;
  if (from.stride == 0) from.stride = size;
  from.bytes = slice(from.bytes, offset, (from.count - 1) * from.stride + size, view);
  if (from.type == kUnsignedByte) return convertAs<std::uint8_t>(from, width, to);
  if (from.type == kUnsignedShort) return convertAs<std::uint16_t>(from, width, to);
  if (from.type == kUnsignedInt) return convertAs<std::uint32_t>(from, width, to);
  if constexpr (std::is_same_v<T, float>) {
    if (from.type == kByte) return convertAs<std::int8_t>(from, width, to);
    if (from.type == kShort) return convertAs<std::int16_t>(from, width, to);
    if (from.type == kFloat) return convertAs<float>(from, width, to);
  }
  failDamaged("has an accessor whose component type {} does not suit its use", from.type);
}

}  // namespace

std::uint32_t GltfFile::elementCount(int accessor) const {
  return this->accessor(accessor).required("count").count();
}

std::string_view GltfFile::view(int index) {
  const GltfValue described = root_["bufferViews"].item(index, "buffer view");
  std::optional<std::string_view>& bytes = viewBytes_[index];
  if (bytes) return *bytes;
  for (const char* name : {"KHR_meshopt_compression", "EXT_meshopt_compression"}) {
    if (const GltfValue meshopt = described.extension(name)) {
      return bytes.emplace(decompressed(index, meshopt));
    }
  }
  return bytes.emplace(slice(buffer(described.required("buffer").index()),
                             described["byteOffset"].count(),
                             described.required("byteLength").count(), index));
}

std::string_view GltfFile::decompressed(int index, GltfValue meshopt) {
  std::optional<std::string> bytes =
      decodeMeshopt({slice(buffer(meshopt.required("buffer").index()),
                           meshopt["byteOffset"].count(), meshopt["byteLength"].count(), index),
                     meshopt["mode"].text(), meshopt["filter"].text(), meshopt["count"].count(),
                     meshopt["byteStride"].count()});
  if (!bytes) failDamaged("has damaged meshopt data in buffer view {}", index);
  return storage_.emplace_back(std::move(*bytes));
}

template <class T>
std::vector<T> GltfFile::read(int index, int width) {
  const GltfValue described = accessor(index);
  const int components = componentsIn(described.required("type").text());
  const bool padded = components == 3 && width == 4;
  if (components != width && !padded) {
    failDamaged("accessor {} has {} numbers an element where {} are needed", index, components,
                width);
  }
  Elements elements{.count = elementCount(index),
                    .components = components,
                    .type = described.required("componentType").index(),
                    .normalised = described["normalized"].flag()};
  checkLimit(elements.count, 4 * kMaxVertices / width, "elements in one accessor");
  numbersRead_ += elements.count * width;
  checkLimit(numbersRead_, kMaxNumbersRead, "numbers");
  const int stored = described["bufferView"].index();
  if (stored >= 0) {
    elements.bytes = view(stored);
    elements.stride = root_["bufferViews"].item(stored, "buffer view")["byteStride"].count();
    slice(elements.bytes, 0, elements.count, stored);  // before allocating
  }
  std::vector<T> values(elements.count * width);
  for (std::size_t i = 0; padded && i < elements.count; ++i) values[i * width + 3] = 1;
  if (stored >= 0) convert(elements, described["byteOffset"].count(), stored, width, values.data());
  const GltfValue sparse = described["sparse"];
  if (!sparse) return values;

  const std::size_t count = sparse.required("count").count();
  if (count > elements.count)
    failDamaged("accessor {} has more sparse values than elements", index);
  const auto readSparse = [&](GltfValue list, int listWidth, int type, auto* to) {
    const int source = list.required("bufferView").index();
    convert({view(source), 0, count, listWidth, type, elements.normalised},
            list["byteOffset"].count(), source, listWidth, to);
  };
  std::vector<std::uint32_t> places(count);
  const GltfValue indices = sparse.required("indices");
  readSparse(indices, 1, indices.required("componentType").index(), places.data());
  std::vector<T> replacements(count * components);
  readSparse(sparse.required("values"), components, elements.type, replacements.data());
  for (std::size_t i = 0; i < count; ++i) {
    if (places[i] >= elements.count)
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
