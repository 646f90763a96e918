#include <array>

#include "cli/commands.h"
#include "cli/json.h"
#include "settings/table.h"

namespace pelage {
namespace {

constexpr const char* kReferenceOpening = R"(# Settings

<!-- Generated: tools/run settings --markdown > docs/settings.md -->

Change a key with `--set key=value`, in a [scene file](scenes.md), or in the window's panels. Write
a vector as `x,y,z` and a colour as `#rrggbb`. Each object may have its own `model`, `surface`, `fur`
and `sway` keys: see [which objects a key goes to](scenes.md#which-objects-a-key-goes-to).
)";

const char* typeName(SettingType type) {
  constexpr std::array kNames = {"bool",   "int",  "float",  "vec3",
                                 "colour", "enum", "string", "path"};
  return kNames.at(static_cast<std::size_t>(type));
}

Json jsonValue(const Value& value) {
  if (const auto* flag = std::get_if<bool>(&value)) return *flag;
  if (const auto* whole = std::get_if<int>(&value)) return *whole;
  if (const auto* number = std::get_if<float>(&value)) return jsonNumber(*number);
  if (const auto* vector = std::get_if<glm::vec3>(&value)) return jsonVector(*vector);
  return formatValue(value);
}

Json jsonRow(const Setting& setting) {
  const auto limit = [&](double number) -> Json {
    if (!setting.hasRange() || setting.type == SettingType::Colour) return nullptr;
    return setting.type == SettingType::Int ? Json(static_cast<int>(number)) : Json(number);
  };
  Json row = {{"key", setting.key},
              {"type", typeName(setting.type)},
              {"default", jsonValue(setting.defaultValue)},
              {"min", limit(setting.min)},
              {"max", limit(setting.max)},
              {"unit", setting.unit},
              {"help", setting.help},
              {"per_object", setting.perObject}};
  if (setting.type == SettingType::Choice) row["choices"] = setting.choices;
  return row;
}

std::string settingsJson() {
  Json rows = Json::array();
  for (const Setting& setting : settingsTable()) rows.push_back(jsonRow(setting));
  return jsonText(rows);
}

std::string settingsMarkdown() {
  std::string text = kReferenceOpening;
  std::string_view group;
  for (const Setting& setting : settingsTable()) {
    if (setting.group() != group) {
      group = setting.group();
      text += fmt::format(
          "\n## {}\n\n| key | default | takes | meaning |\n| --- | --- | --- | --- |\n", group);
    }
    const std::string value = formatValue(setting.defaultValue);
    text += fmt::format(
        "| `{}` | {} | {} | {} |\n", setting.key, value.empty() ? "" : "`" + value + "`",
        setting.type == SettingType::Colour ? "a colour" : setting.expectation(), setting.help);
  }
  return text;
}

std::string settingsListing() {
  std::string text;
  for (const Setting& setting : settingsTable()) {
    text += fmt::format("{}={}  ({})\n    {}\n", setting.key, formatValue(setting.defaultValue),
                        setting.expectation(), setting.help);
  }
  return text;
}

}  // namespace

std::string settingsCommand(const Arguments& arguments) {
  // Here, --set is a way to check a key and its value.
  if (!arguments.assignments.empty()) openScene(arguments.input, arguments.assignments);
  if (arguments.json) return settingsJson();
  return arguments.markdown ? settingsMarkdown() : settingsListing();
}

}  // namespace pelage
