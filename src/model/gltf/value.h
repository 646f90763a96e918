#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string_view>
#include <vector>

namespace pelage {

// A checked view of one value in a glTF file's JSON, which may be absent. What is absent or null
// reads as its fallback, and has no members. What is of the wrong type is an error that names it.
class GltfValue {
 public:
  GltfValue() = default;
  // `json` and `name` must outlive this.
  GltfValue(const nlohmann::json& json, std::string_view name);

  explicit operator bool() const { return json_ != nullptr; }
  GltfValue operator[](std::string_view key) const;
  GltfValue required(std::string_view key) const;
  GltfValue extension(std::string_view name) const { return (*this)["extensions"][name]; }

  // Of an array. `what` is the word for one item, in the error for an index out of range.
  std::size_t size() const;
  GltfValue item(std::int64_t index, std::string_view what) const;
  std::vector<GltfValue> items() const;

  int index() const;  // -1 if absent
  std::uint32_t count(std::uint32_t fallback = 0) const;
  float number(float fallback) const;
  bool flag(bool fallback = false) const;
  std::string_view text() const;  // empty unless it is a string

  // Fills `numbers` if this is an array of just that many.
  bool read(std::span<float> numbers) const;
  template <glm::length_t N>
  glm::vec<N, float> vector(glm::vec<N, float> fallback) const {
    read({&fallback.x, N});
    return fallback;
  }

 private:
  double real() const;

  const nlohmann::json* json_ = nullptr;
  std::string_view name_;  // its key, or its array's
};

}  // namespace pelage
