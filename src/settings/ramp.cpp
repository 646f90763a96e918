#include "settings/ramp.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "core/text.h"
#include "core/words.h"

namespace pelage {
namespace {

std::optional<RampStop> parseStop(std::string_view text) {
  const std::size_t gap = std::min(text.find_first_of(" \t#"), text.size());
  const std::optional<double> position = parseNumber(text.substr(0, gap));
  if (!position || !(*position >= 0 && *position <= 1)) return {};
  std::string digits = lowerCase(trimmed(text.substr(gap)));
  if (digits == "clear") digits = "00000000";
  if (digits.starts_with('#')) digits.erase(0, 1);
  if (digits.size() == 6) digits += "ff";
  const char* end = digits.data() + digits.size();
  unsigned rgba = 0;
  if (digits.size() != 8 || std::from_chars(digits.data(), end, rgba, 16).ptr != end) return {};
  return RampStop{static_cast<float>(*position), Colour::hex(rgba >> 8U),
                  static_cast<float>(rgba & 255U) / 255};
}

glm::vec4 premultipliedStop(const RampStop& stop) {
  return glm::vec4(stop.colour.linear(), 1) * stop.opacity;
}

}  // namespace

std::optional<Ramp> parseRamp(std::string_view text) {
  Ramp ramp;
  for (const std::string& item : splitList(text)) {
    const std::optional<RampStop> stop = parseStop(item);
    if (!stop || ramp.size() == kMostRampStops) return {};
    ramp.push_back(*stop);
  }
  std::ranges::stable_sort(ramp, {}, &RampStop::position);
  return ramp;
}

std::string formatRamp(const Ramp& ramp) {
  std::string text;
  for (const RampStop& stop : ramp) {
    const glm::uvec4 bytes(glm::round(255.f * glm::vec4(stop.colour.srgb, stop.opacity)));
    std::string colour = fmt::format("#{:02x}{:02x}{:02x}", bytes.r, bytes.g, bytes.b);
    if (bytes.a < 255) colour += fmt::format("{:02x}", bytes.a);
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", stop.position,
                        bytes == glm::uvec4(0) ? "clear" : colour);
  }
  return text;
}

glm::vec4 rampAt(const Ramp& ramp, float position) {
  if (ramp.empty()) return glm::vec4(0);
  const auto next = std::ranges::upper_bound(ramp, position, {}, &RampStop::position);
  if (next == ramp.begin()) return premultipliedStop(ramp.front());
  if (next == ramp.end()) return premultipliedStop(ramp.back());
  const RampStop& last = *std::prev(next);
  return glm::mix(premultipliedStop(last), premultipliedStop(*next),
                  (position - last.position) / (next->position - last.position));
}

}  // namespace pelage
