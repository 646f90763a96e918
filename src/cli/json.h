#pragma once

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

}  // namespace pelage
