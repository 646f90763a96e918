#include "model/gltf/value.h"

#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "model/limits.h"

namespace pelage {

GltfValue::GltfValue(const nlohmann::json& json, std::string_view name)
    : json_(json.is_null() ? nullptr : &json), name_(name) {}

GltfValue GltfValue::operator[](std::string_view key) const {
  if (json_ == nullptr) return {};
  const auto found = json_->find(key);
  return found == json_->end() ? GltfValue() : GltfValue(*found, found.key());
}

GltfValue GltfValue::required(std::string_view key) const {
  const GltfValue member = (*this)[key];
  if (!member) failDamaged(R"(is not valid glTF: "{}" is missing from "{}")", key, name_);
  return member;
}

std::size_t GltfValue::size() const {
  if (json_ == nullptr || json_->empty()) return 0;
  if (!json_->is_array()) failDamaged(R"(is not valid glTF: "{}" is not a list)", name_);
  return json_->size();
}

GltfValue GltfValue::item(std::int64_t index, std::string_view what) const {
  checkIndex(index, size(), what);
  GltfValue item((*json_)[index], name_);
  if (!item) failDamaged(R"(is not valid glTF: "{}" has a null in it)", name_);
  return item;
}

std::vector<GltfValue> GltfValue::items() const {
  std::vector<GltfValue> items(size());
  for (std::int64_t i = 0; i < std::ssize(items); ++i) items[i] = item(i, name_);
  return items;
}

double GltfValue::real() const {
  if (!json_->is_number()) failDamaged(R"(is not valid glTF: "{}" is not a number)", name_);
  return json_->get<double>();
}

int GltfValue::index() const {
  // Some writers spell "none" as -1.
  if (json_ == nullptr || real() == -1) return -1;
  return static_cast<int>(std::min<std::uint32_t>(count(), std::numeric_limits<int>::max()));
}

std::uint32_t GltfValue::count(std::uint32_t fallback) const {
  if (json_ == nullptr) return fallback;
  const double value = real();
  if (value < 0 || value > std::numeric_limits<std::uint32_t>::max() || value != std::floor(value))
    failDamaged(R"(has "{}" {}, which is out of range)", name_, value);
  return static_cast<std::uint32_t>(value);
}

float GltfValue::number(float fallback) const {
  constexpr double kLargest = 1e30;  // leaves a float room for sums
  if (json_ == nullptr) return fallback;
  if (std::abs(real()) > kLargest) failDamaged(R"(has the impossible "{}" {})", name_, real());
  return static_cast<float>(real());
}

bool GltfValue::flag(bool fallback) const {
  if (json_ == nullptr) return fallback;
  return json_->is_boolean() ? json_->get<bool>() : real() != 0;
}

std::string_view GltfValue::text() const {
  if (json_ == nullptr || !json_->is_string()) return {};
  return json_->get_ref<const std::string&>();
}

bool GltfValue::read(std::span<float> numbers) const {
  if (size() != numbers.size()) return false;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    numbers[i] = GltfValue((*json_)[i], name_).number(numbers[i]);
  }
  return true;
}

}  // namespace pelage
