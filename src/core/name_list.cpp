#include "core/name_list.h"

#include <algorithm>
#include <optional>

#include "core/text.h"

namespace pelage {
namespace {

// Takes "..." or '...' off the front of `rest`.
std::optional<std::string> takeQuoted(std::string_view& rest) {
  if (!rest.starts_with('"') && !rest.starts_with('\'')) return {};
  const char quote = rest[0];
  std::string name;
  for (std::size_t i = 1; i < rest.size(); ++i) {
    if (rest[i] == quote) {
      rest = trimmed(rest.substr(i + 1));
      return name;
    }
    const std::string_view pair = rest.substr(i, 2);
    if (quote == '"' && (pair == "\\\"" || pair == "\\\\")) ++i;
    name += rest[i];
  }
  return {};
}

std::optional<std::vector<std::string>> quotedNames(std::string_view list) {
  if (!list.starts_with('[') || !list.ends_with(']')) return {};
  std::string_view rest = trimmed(list.substr(1, list.size() - 2));
  std::vector<std::string> names;
  while (!rest.empty()) {
    std::optional<std::string> name = takeQuoted(rest);
    if (!name || (!rest.empty() && rest[0] != ',')) return {};
    names.push_back(std::move(*name));
    if (!rest.empty()) rest = trimmed(rest.substr(1));
  }
  return names;
}

// The length of the shortest run of items at the front of `list` that is a name, or else of one.
std::size_t lengthOfName(std::string_view list,
                         const std::function<bool(std::string_view)>& isName) {
  constexpr int kMostCommas = 8;  // in one name; it keeps a long list of slips linear
  const auto itemEnd = [&](std::size_t from) {
    return std::min(list.find(',', from), list.size());
  };
  std::size_t end = itemEnd(0);
  for (int commas = 0; isName && commas <= kMostCommas; ++commas) {
    if (isName(trimmed(list.substr(0, end)))) return end;
    if (end == list.size()) break;
    end = itemEnd(end + 1);
  }
  return itemEnd(0);
}

}  // namespace

std::vector<std::string> splitNames(std::string_view list,
                                    const std::function<bool(std::string_view)>& isName) {
  if (auto names = quotedNames(trimmed(list))) return *names;
  std::vector<std::string> names;
  while (!list.empty()) {
    const std::size_t length = lengthOfName(list, isName);
    const std::string_view name = trimmed(list.substr(0, length));
    if (!name.empty()) names.emplace_back(name);
    list.remove_prefix(std::min(length + 1, list.size()));
  }
  return names;
}

std::string joinNames(std::span<const std::string> names) {
  std::string plain;
  for (const std::string& name : names) plain += (plain.empty() ? "" : ", ") + name;
  if (std::ranges::equal(splitNames(plain), names)) return plain;
  std::string list;
  for (const std::string& name : names) {
    list += list.empty() ? "[\"" : ", \"";
    for (const char letter : name) {
      if (letter == '"' || letter == '\\') list += '\\';
      list += letter;
    }
    list += '"';
  }
  return list + "]";
}

}  // namespace pelage
