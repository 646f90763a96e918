#include "settings/value.h"

#include <fmt/format.h>

namespace pelage {
namespace {

struct ValueFormatter {
  std::string operator()(std::monostate) const { return "auto"; }
  std::string operator()(glm::vec3 v) const { return fmt::format("{},{},{}", v.x, v.y, v.z); }
  std::string operator()(Colour colour) const {
    const glm::uvec3 bytes(glm::round(colour.srgb * 255.f));
    const unsigned rgb = (bytes.r << 16U) | (bytes.g << 8U) | bytes.b;
    return Colour::hex(rgb) == colour ? fmt::format("#{:06x}", rgb) : (*this)(colour.srgb);
  }
  std::string operator()(const auto& plain) const { return fmt::format("{}", plain); }
};

}  // namespace

std::string formatValue(const Value& value) {
  return std::visit(ValueFormatter(), value);
}

}  // namespace pelage
