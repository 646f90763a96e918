#include "settings/toml_text.h"

#include <algorithm>
#include <sstream>

#include "core/error.h"
#include "core/files.h"
#include "core/name_list.h"
#include "core/utf8.h"

namespace pelage {
namespace {

// toml++ frees nested tables by recursion, and does not limit the depth of a dotted key.
constexpr std::size_t kMaxDotsOnLine = 10'000;

bool hasEndlessKey(std::string_view text) {
  std::size_t dots = 0;
  return std::ranges::any_of(text, [&](char letter) {
    dots = letter == '\n' ? 0 : dots + (letter == '.' ? 1 : 0);
    return dots > kMaxDotsOnLine;
  });
}

std::string_view lineOf(std::string_view text, toml::source_index number) {
  for (; number > 1; --number) text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  return text.substr(0, text.find('\n'));
}

// From a column, which counts characters from 1, to the line's end.
std::string_view fromColumn(std::string_view line, toml::source_index column) {
  for (; column > 1 && !line.empty(); --column) takeCharacter(line);
  return line;
}

std::string_view remedyFor(const toml::parse_error& error, std::string_view text) {
  const std::string_view line = lineOf(text, error.source().begin.line);
  const std::string_view rest = fromColumn(line, error.source().begin.column);
  const auto has = [](std::string_view whole, std::string_view part) {
    return whole.find(part) != std::string_view::npos;
  };
  if (has(line, "\\") && has(line, "\"")) {
    return "Between double quotes a backslash starts an escape: write / in a path, or use single "
           "quotes.";
  }
  if (has(line, "“") || has(line, "”") || has(line, "‘")) return "Use straight quotes.";
  if (rest.size() > 1 && rest[0] == ',' && rest[1] >= '0' && rest[1] <= '9') {
    return "Write a decimal point and not a comma, thousands as 200_000, and a list as [x, y, z].";
  }
  return "Correct that line.";
}

void refuseOtherEncodings(std::string_view text, const std::string& path) {
  // Without its byte-order mark, UTF-16 still has a zero beside each ASCII letter.
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") ||
      text.substr(0, 2).find('\0') != std::string_view::npos) {
    fail("{}: is UTF-16 or UTF-32 text, and a scene file is UTF-8. Save it as UTF-8.", path);
  }
  for (int line = 1; !text.empty();) {
    const std::optional<char32_t> character = takeCharacter(text);
    if (!character) fail("{}:{}: is not UTF-8 text. Save the file as UTF-8.", path, line);
    if (character == U'\n') ++line;
  }
}

}  // namespace

toml::table parseToml(std::string_view text, const std::string& path) {
  refuseOtherEncodings(text, path);
  if (hasEndlessKey(text)) fail("{}: has an overlong line. Break it into several.", path);
  text = withoutBom(text);
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    fail("{}:{}: is not valid TOML ({}). {}", path, error.source().begin.line, error.description(),
         remedyFor(error, text));
  }
}

std::string textOfNode(const toml::node& node) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* flag = node.as_boolean()) return fmt::format("{}", flag->get());
  if (const auto* whole = node.as_integer()) return fmt::format("{}", whole->get());
  if (const auto* number = node.as_floating_point()) return fmt::format("{}", number->get());
  if (holdsBytes(node)) return unescapeBytes(textOfNode(*node.as_table()->get("bytes")));
  const toml::array* list = node.as_array();
  if (list == nullptr) fail("a table or a date is not a value. Write a number, a list or text.");
  std::vector<std::string> items;
  std::string plain;
  for (const toml::node& item : *list) {
    if (!items.empty()) plain += ',';
    plain += items.emplace_back(textOfNode(item));
  }
  const bool ofNames = std::ranges::any_of(*list, &toml::node::is_string);
  return ofNames && splitNames(plain) != items ? joinNames(items) : plain;
}

std::optional<std::string> textOfTomlValue(std::string_view value) {
  if (value.find('\n') != std::string_view::npos) return {};
  try {
    return textOfNode(*parseToml(fmt::format("value = {}", value), {}).get("value"));
  } catch (const Error&) {
    return {};
  }
}

std::string_view spellingOf(const toml::node& node, std::string_view text) {
  const toml::source_region& place = node.source();
  const std::string_view line = lineOf(withoutBom(text), place.begin.line);
  const std::string_view rest = fromColumn(line, place.begin.column);
  return rest.substr(0, rest.size() - fromColumn(line, place.end.column).size());
}

std::string tomlString(const std::string& text) {
  if (!isUtf8(text)) return fmt::format("{{ bytes = {} }}", tomlString(escapeBytes(text)));
  std::ostringstream stream;
  stream << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings);
  return stream.str();
}

bool holdsBytes(const toml::node& node) {
  const toml::table* table = node.as_table();
  return table != nullptr && table->size() == 1 && (*table)["bytes"].is_string();
}

}  // namespace pelage
