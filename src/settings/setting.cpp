#include "settings/setting.h"

#include <algorithm>
#include <cassert>
#include <charconv>
#include <cmath>
#include <cstring>

#include "core/error.h"
#include "core/text.h"
#include "core/words.h"
#include "settings/ramp.h"
#include "settings/scene_paths.h"
#include "settings/toml_text.h"

namespace pelage {
namespace {

// The smallest size of a component that "may not be 0": below it, matrices stop being invertible.
constexpr float kLeastNonzero = 1e-3f;

std::optional<Value> parseBool(const std::string& word) {
  if (word == "true" || word == "on" || word == "yes" || word == "1") return true;
  if (word == "false" || word == "off" || word == "no" || word == "0") return false;
  return {};
}

// "x,y,z", or one number for all three.
std::optional<glm::vec3> parseVector(std::string_view text) {
  const std::vector<std::string> pieces = splitList(text);
  if (pieces.size() != 1 && pieces.size() != 3) return {};
  glm::vec3 vector;
  for (int i = 0; i < 3; ++i) {
    const std::optional<double> number = parseNumber(pieces[i % pieces.size()]);
    if (!number) return {};
    vector[i] = static_cast<float>(*number);
  }
  return vector;
}

// "#rrggbb", or "r,g,b". A shell takes # for a comment, so it may be left out.
std::optional<Value> parseColour(std::string_view text) {
  const std::string_view digits = text.substr(text.starts_with('#') ? 1 : 0);
  const char* end = digits.data() + digits.size();
  unsigned rgb = 0;
  if (digits.size() == 6 && std::from_chars(digits.data(), end, rgb, 16).ptr == end) {
    return Colour::hex(rgb);
  }
  if (const auto vector = parseVector(text)) return Colour{*vector};
  return {};
}

std::optional<Value> parseAs(const Setting& setting, std::string_view text) {
  const std::string word = lowerCase(trimmed(text));
  if (setting.optional && word == "auto") return std::monostate();
  const std::optional<double> number = parseNumber(word);
  switch (setting.type) {
    case SettingType::Bool:
      return parseBool(word);
    case SettingType::Int:
      if (!number || *number != std::floor(*number)) return {};
      if (*number < setting.min || *number > setting.max) return {};
      return static_cast<int>(*number);
    case SettingType::Float:
      if (!number) return {};
      return static_cast<float>(*number);
    case SettingType::Vector:
      return parseVector(word);
    case SettingType::Colour:
      return parseColour(word);
    case SettingType::Choice:
      return word;
    case SettingType::Text:
    case SettingType::Path:
      break;
  }
  return std::string(text);
}

std::size_t choiceIndex(const Setting& setting, const std::string& word) {
  return std::find(setting.choices.begin(), setting.choices.end(), word) - setting.choices.begin();
}

bool accepts(const Setting& setting, const Value& value) {
  if (std::holds_alternative<std::monostate>(value)) return setting.optional;
  const auto inRange = [&](float x) {
    return x >= static_cast<float>(setting.min) && x <= static_cast<float>(setting.max) &&
           (!setting.nonzero || std::abs(x) >= kLeastNonzero);
  };
  const auto allInRange = [&](glm::vec3 v) { return inRange(v.x) && inRange(v.y) && inRange(v.z); };
  const auto* whole = std::get_if<int>(&value);
  const auto* text = std::get_if<std::string>(&value);
  switch (setting.type) {
    case SettingType::Bool:
      return std::holds_alternative<bool>(value);
    case SettingType::Int:
      return whole && *whole >= setting.min && *whole <= setting.max;
    case SettingType::Float:
      return std::holds_alternative<float>(value) && inRange(std::get<float>(value));
    case SettingType::Vector:
      return std::holds_alternative<glm::vec3>(value) && allInRange(std::get<glm::vec3>(value));
    case SettingType::Colour:
      return std::holds_alternative<Colour>(value) && allInRange(std::get<Colour>(value).srgb);
    case SettingType::Choice:
      return text && choiceIndex(setting, *text) < setting.choices.size();
    case SettingType::Text:
    case SettingType::Path:
      break;
  }
  return text != nullptr && (!setting.ramp || parseRamp(*text));
}

[[noreturn]] void refuseValue(const Setting& setting, std::string_view text) {
  const bool comma = setting.type == SettingType::Float && text.find(',') != text.npos;
  fail("{}: cannot be \"{:.200}\". It must be {}{}.", setting.key, text, setting.expectation(),
       comma ? ", with a decimal point and no comma" : "");
}

// "200.000" or "200,000": thousands in one country, and decimals in the next.
void refuseAmbiguousCount(const Setting& setting, std::string_view text) {
  const std::size_t mark = text.find_first_not_of("0123456789");
  if (mark < 1 || mark > 3 || text[0] == '0' || text.size() != mark + 4) return;
  const std::string_view after = text.substr(mark + 1);
  if (text.find_first_of(".,") != mark || after.find_first_not_of("0123456789") != after.npos)
    return;
  fail("{0}: \"{1}\" could mean {2} or {2}{3}. Write the one that you mean, as {2} or {2}_{3}.",
       setting.key, text, text.substr(0, mark), after);
}

// Calls `use` with the setting's field, as its own type. Choices are handled by the callers.
template <class Use>
void withField(const Setting& setting, std::byte* field, Use use) {
  const auto as = [&]<class T>(T*) {
    if (setting.optional) return use(*reinterpret_cast<std::optional<T>*>(field));
    return use(*reinterpret_cast<T*>(field));
  };
  switch (setting.type) {
    case SettingType::Bool:
      return as(static_cast<bool*>(nullptr));
    case SettingType::Int:
      return as(static_cast<int*>(nullptr));
    case SettingType::Float:
      return as(static_cast<float*>(nullptr));
    case SettingType::Vector:
      return as(static_cast<glm::vec3*>(nullptr));
    case SettingType::Colour:
      return as(static_cast<Colour*>(nullptr));
    default:
      return as(static_cast<std::string*>(nullptr));
  }
}

template <class T>
Value valueOfField(const T& field) {
  return field;
}
template <class T>
Value valueOfField(const std::optional<T>& field) {
  return field ? Value(*field) : Value();
}
template <class T>
void storeInField(T& field, const Value& value) {
  field = std::get<T>(value);
}
template <class T>
void storeInField(std::optional<T>& field, const Value& value) {
  field.reset();
  if (const T* held = std::get_if<T>(&value)) field = *held;
}

std::byte* fieldIn(const ObjectSettings& settings, const Setting& setting) {
  return reinterpret_cast<std::byte*>(const_cast<ObjectSettings*>(&settings)) + *setting.offset;
}

std::byte* fieldIn(const FurSettings& fur, const Setting& setting) {
  static const ObjectSettings any;
  const std::ptrdiff_t within =
      fieldIn(any, setting) - reinterpret_cast<const std::byte*>(&any.fur);
  return reinterpret_cast<std::byte*>(const_cast<FurSettings*>(&fur)) + within;
}

template <class Part>
Value readField(const Setting& setting, const Part& settings) {
  if (!setting.offset) return setting.defaultValue;
  std::byte* field = fieldIn(settings, setting);
  if (setting.type == SettingType::Choice) {
    int index = 0;
    std::memcpy(&index, field, sizeof index);
    return setting.choices.at(index);
  }
  Value value;
  withField(setting, field, [&](const auto& typed) { value = valueOfField(typed); });
  return value;
}

template <class Part>
void writeField(const Setting& setting, Part& settings, const Value& value) {
  if (!setting.offset) return;
  std::byte* field = fieldIn(settings, setting);
  if (setting.type == SettingType::Choice) {
    const auto index = static_cast<int>(choiceIndex(setting, std::get<std::string>(value)));
    std::memcpy(field, &index, sizeof index);
    return;
  }
  withField(setting, field, [&](auto& typed) { storeInField(typed, value); });
}

}  // namespace

Value Setting::parse(std::string_view text) const {
  if (type == SettingType::Int) refuseAmbiguousCount(*this, trimmed(text));
  std::optional<Value> value = parseAs(*this, text);
  if (!value || !accepts(*this, *value)) {
    if (const auto plain = textOfTomlValue(text)) value = parseAs(*this, *plain);
  }
  if (!value || !accepts(*this, *value)) refuseValue(*this, text);
  return checked(*value);
}

Value Setting::checked(Value value) const {
  if (type == SettingType::Float && std::holds_alternative<int>(value)) {
    value = static_cast<float>(std::get<int>(value));
  }
  if (!accepts(*this, value)) refuseValue(*this, formatValue(value));
  if (namesFile(*this, value)) return absolutePath(std::get<std::string>(value));
  return value;
}

std::string Setting::expectation() const {
  const std::string range = fmt::format("from {} to {}{}{}{}", min, max, unit.empty() ? "" : " ",
                                        unit, optional ? ", or auto" : "");
  switch (type) {
    case SettingType::Bool:
      return "true or false";
    case SettingType::Int:
      return "a whole number " + range;
    case SettingType::Float:
      return "a number " + range;
    case SettingType::Vector:
      return fmt::format("three numbers x,y,z {}{}", range, nonzero ? ", none of them 0" : "");
    case SettingType::Colour:
      return "a colour, as #rrggbb or as r,g,b from 0 to 1";
    case SettingType::Choice:
      return alternatives(choices);
    case SettingType::Text:
      return ramp ? fmt::format(
                        "up to {} stops from 0 to 1, as in 0.5 clear, 0.7 #c8a060, 1 #10080480",
                        kMostRampStops)
                  : "text";
    case SettingType::Path:
      break;
  }
  return choices.empty() ? "a path" : "a path, or " + alternatives(choices);
}

Value Setting::get(const Settings& settings) const {
  return readField(*this, settings);
}

Value Setting::get(const ObjectSettings& settings) const {
  assert(perObject);
  return readField(*this, settings);
}

Value Setting::get(const FurSettings& settings) const {
  assert(group() == "fur");
  return readField(*this, settings);
}

void Setting::set(FurSettings& settings, const Value& value) const {
  assert(group() == "fur");
  writeField(*this, settings, value);
}

void Setting::set(Settings& settings, const Value& value) const {
  writeField(*this, settings, value);
}

void Setting::set(ObjectSettings& settings, const Value& value) const {
  assert(perObject);
  writeField(*this, settings, value);
}

}  // namespace pelage
