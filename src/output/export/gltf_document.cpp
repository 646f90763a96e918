#include "output/export/gltf_document.h"

#include <algorithm>
#include <array>
#include <cassert>

#include "core/error.h"
#include "model/pose.h"

namespace pelage {
namespace {

// glTF borrows these numbers from OpenGL.
constexpr int kGltfUnsignedByte = 5121;
constexpr int kGltfUnsignedShort = 5123;
constexpr int kGltfUnsignedInt = 5125;
constexpr int kGltfFloat = 5126;
constexpr int kGltfVertices = 34962;
constexpr int kGltfIndices = 34963;

constexpr std::size_t kGlbHeader = 12;
constexpr std::size_t kChunkHeader = 8;

std::size_t alignedTo4(std::size_t bytes) {
  return (bytes + 3) / 4 * 4;
}

template <class... Words>
std::string packedWords(Words... words) {
  const std::array packed{static_cast<std::uint32_t>(words)...};
  return {reinterpret_cast<const char*>(packed.data()), sizeof packed};
}

nlohmann::json extremes(const Bounds& b) {
  return {{"min", {b.min.x, b.min.y, b.min.z}}, {"max", {b.max.x, b.max.y, b.max.z}}};
}

}  // namespace

std::size_t GltfDocument::addView(std::span<const std::byte> bytes, Use use) {
  constexpr std::size_t kLargestChunk = 4'000'000'000;  // its length is a 32-bit number
  nlohmann::json view = {{"buffer", 0}, {"byteOffset", length_}, {"byteLength", bytes.size()}};
  if (use != Use::Other) view["target"] = use == Use::Indices ? kGltfIndices : kGltfVertices;
  length_ += alignedTo4(bytes.size());
  if (length_ > kLargestChunk) fail("{}: would be over 4 GB. Lower export.count.", path_);
  const std::string_view data(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  const std::string padding(alignedTo4(data.size()) - data.size(), '\0');
  for (const std::string_view part : {data, std::string_view(padding)}) {
    if (jsonRoom_) {
      file_.write(part);
    } else {
      waiting_.emplace_back(part);
    }
  }
  return appended(root["bufferViews"], std::move(view));
}

std::size_t GltfDocument::addAccessor(std::span<const std::byte> bytes, std::size_t count,
                                      Layout layout, Use use) {
  constexpr std::array kIntegerTypes = {kGltfUnsignedByte, kGltfUnsignedShort, kGltfUnsignedInt};
  nlohmann::json accessor = {
      {"bufferView", addView(bytes, use)},
      {"componentType", layout.integer ? kIntegerTypes.at(layout.componentBytes / 2) : kGltfFloat},
      {"count", count},
      {"type", layout.components == 1  ? "SCALAR"
               : layout.components > 4 ? "MAT4"
                                       : fmt::format("VEC{}", layout.components)}};
  if (use == Use::Normalized) accessor["normalized"] = true;
  return appended(root["accessors"], std::move(accessor));
}

std::size_t GltfDocument::addPositions(std::span<const glm::vec3> positions) {
  const std::size_t accessor = addAccessor(positions);
  root["accessors"][accessor].update(extremes(boundsOf(positions)));
  return accessor;
}

std::size_t GltfDocument::addTimes(const std::vector<float>& times) {
  const auto [entry, added] = times_.try_emplace(times);
  if (!added) return entry->second;
  entry->second = addAccessor(times, Use::Other);
  root["accessors"][entry->second].update({{"min", nlohmann::json::array({times.front()})},
                                           {"max", nlohmann::json::array({times.back()})}});
  return entry->second;
}

std::size_t GltfDocument::addTriangles(std::span<const glm::uvec3> triangles,
                                       std::size_t vertices) {
  const std::span indices(&triangles[0].x, 3 * triangles.size());
  if (vertices > std::numeric_limits<std::uint16_t>::max())
    return addAccessor(indices, Use::Indices);
  return addAccessor(std::vector<std::uint16_t>(indices.begin(), indices.end()), Use::Indices);
}

std::size_t GltfDocument::addSparse(std::size_t count, std::span<const std::uint32_t> indices,
                                    std::span<const glm::vec3> values) {
  // Some importers fail on an accessor with no data at all.
  static constexpr std::array<std::uint32_t, 1> kFirst{0};
  static constexpr std::array<glm::vec3, 1> kNoOffset{glm::vec3(0)};
  if (indices.empty()) return addSparse(count, kFirst, kNoOffset);
  if (indices.size() == count) return addPositions(values);
  Bounds bounds = boundsOf(values);
  bounds.add(glm::vec3(0));
  nlohmann::json accessor = {{"componentType", kGltfFloat}, {"count", count}, {"type", "VEC3"}};
  accessor.update(extremes(bounds));
  accessor["sparse"] = {{"count", indices.size()},
                        {"indices",
                         {{"bufferView", addView(std::as_bytes(indices), Use::Other)},
                          {"componentType", kGltfUnsignedInt}}},
                        {"values", {{"bufferView", addView(std::as_bytes(values), Use::Other)}}}};
  return appended(root["accessors"], std::move(accessor));
}

void GltfDocument::stream(std::size_t jsonBytes) {
  jsonRoom_ = alignedTo4(jsonBytes);
  file_.write(std::string(kGlbHeader + kChunkHeader + *jsonRoom_ + kChunkHeader, ' '));
  for (const std::string& bytes : std::exchange(waiting_, {})) file_.write(bytes);
}

void GltfDocument::write(nlohmann::json json) {
  constexpr std::uint32_t kMagic = 0x46546c67;        // "glTF"
  constexpr std::uint32_t kJsonChunk = 0x4e4f534a;    // "JSON"
  constexpr std::uint32_t kBinaryChunk = 0x004e4942;  // "BIN"
  // A frame with no strands and no body is a file with nothing in it, not even a binary chunk.
  if (length_ > 0) json["buffers"][0]["byteLength"] = length_;
  std::string text = json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  assert(text.size() <= jsonRoom_.value_or(text.size()));
  text.resize(jsonRoom_.value_or(alignedTo4(text.size())), ' ');
  const std::string binaryHeader = length_ > 0 ? packedWords(length_, kBinaryChunk) : "";
  const std::size_t total = kGlbHeader + kChunkHeader + text.size() + binaryHeader.size() + length_;
  const std::string head =
      packedWords(kMagic, 2, total, text.size(), kJsonChunk) + text + binaryHeader;
  if (jsonRoom_) {
    file_.rewriteStart(head);
  } else {
    file_.write(head);
    for (const std::string& bytes : waiting_) file_.write(bytes);
  }
  file_.close();
}

}  // namespace pelage
