#pragma once

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <string>

#include "core/words.h"
#include "settings/value.h"

namespace pelage {

using Json = nlohmann::ordered_json;

// 0.1 for 0.1f, and not the 0.10000000149 that widening gives.
inline double jsonNumber(float number) {
  return parseNumber(formatValue(number)).value_or(number);
}

inline Json jsonVector(glm::vec3 v) {
  return {jsonNumber(v.x), jsonNumber(v.y), jsonNumber(v.z)};
}

// Names from a model's file may not be UTF-8.
inline std::string jsonText(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

// A report with a line for each entry. The entries of an inner object are times.
inline std::string listing(const Json& report, const std::string& indent = "") {
  std::string text;
  for (const auto& [name, value] : report.items()) {
    const std::string label = indent + name;
    if (value.is_object()) {
      text += label + ", in ms\n" + listing(value, "  ");
    } else if (value.is_number_float()) {
      text += fmt::format("{:<25}{:.3f}\n", label, value.get<double>());
    } else {
      text += fmt::format("{:<25}{}\n", label,
                          value.is_string() ? value.get<std::string>() : value.dump());
    }
  }
  return text;
}

}  // namespace pelage
