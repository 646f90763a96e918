#include "model/part_names.h"

#include <algorithm>
#include <set>

#include "core/error.h"
#include "core/name_list.h"
#include "core/text.h"
#include "core/words.h"

namespace pelage {

namespace {

[[noreturn]] void failUnknownPart(std::span<const PartNames> parts, std::string_view key,
                                  std::string_view name) {
  std::set<std::string> known;
  for (const PartNames& names : parts) known.insert({names.part, names.material});
  known.erase("");
  if (known.empty()) {
    fail("{}: the model names no parts or materials, so no \"{}\". Leave it unset.", key, name);
  }
  std::vector<std::string> names(known.begin(), known.end());
  constexpr std::size_t kMostListed = 40;
  if (names.size() > kMostListed) {
    std::string nearest = nearestWord(name, names);
    names.resize(kMostListed);
    names.front() = std::move(nearest);
    names.back() = "another";
  }
  fail("{}: the model has no part or material \"{}\". Use {}.", key, name, alternatives(names));
}

bool sameName(std::string_view a, std::string_view b) {
  a = trimmed(a);
  b = trimmed(b);
  return a.size() == b.size() && lowerCase(a) == lowerCase(b);
}

}  // namespace

std::vector<std::string> wordsIn(std::string_view name) {
  const auto lower = [](char c) { return c >= 'a' && c <= 'z'; };
  std::string spaced;
  for (const char c : name) {
    const bool upper = c >= 'A' && c <= 'Z';
    if (upper && !spaced.empty() && lower(spaced.back())) spaced += ' ';
    spaced += upper || lower(c) ? c : ' ';
  }
  return splitList(lowerCase(spaced), ' ');
}

bool PartNames::has(std::string_view name) const {
  return sameName(part, name) || sameName(material, name);
}

std::vector<std::string> splitPartList(std::string_view list, std::span<const PartNames> parts) {
  return splitNames(list, [&](std::string_view name) {
    return std::ranges::any_of(parts, [&](const PartNames& names) { return names.has(name); });
  });
}

std::vector<bool> partsListed(std::string_view list, std::span<const PartNames> parts,
                              std::string_view key) {
  std::vector<bool> listed(parts.size());
  for (const std::string& name : splitPartList(list, parts)) {
    bool found = false;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      if (parts[i].has(name)) listed[i] = found = true;
    }
    if (!found) failUnknownPart(parts, key, name);
  }
  return listed;
}

}  // namespace pelage
