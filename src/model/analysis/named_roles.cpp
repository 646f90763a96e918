// The names are those of Unreal Engine's FBX import (UCX_ and its like), of Godot's import hints
// (-colonly), and of the levels of detail that Unity and Unreal read (_LOD0).

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <optional>

#include "core/text.h"
#include "model/analysis/guesses.h"

namespace pelage {

namespace {

bool isLetter(char c) {
  return c >= 'a' && c <= 'z';
}

// In lower case: its own, its mesh's, and those of the nodes above it, the nearest first.
std::vector<std::string> namesOver(const Model& model, const Part& part) {
  constexpr std::size_t kMostNames = 16;  // a hierarchy may be a million deep
  std::vector<std::string> names{lowerCase(part.name), lowerCase(part.meshName)};
  for (int node = model.nodes[part.node].parent; node >= 0 && names.size() < kMostNames;
       node = model.nodes[node].parent) {
    names.push_back(lowerCase(model.nodes[node].name));
  }
  return names;
}

bool namesCollision(std::string_view name) {
  constexpr std::array<std::string_view, 4> kPrefixes{"ucx_", "ubx_", "usp_", "ucp_"};
  constexpr std::array<std::string_view, 2> kHints{"colonly", "convcolonly"};
  const auto hinted = [&](std::string_view hint) {
    const std::size_t at = name.rfind(hint);
    return at != name.npos && at > 0 && !isLetter(name[at - 1]);
  };
  return std::ranges::any_of(kPrefixes, [&](auto prefix) { return name.starts_with(prefix); }) ||
         std::ranges::any_of(kHints, hinted);
}

struct Level {
  std::string stem;  // what comes before "_lod"
  int number = 0;
};

std::optional<Level> levelIn(std::string_view name) {
  const std::size_t at = name.rfind("lod");
  if (at == name.npos || (at > 0 && isLetter(name[at - 1]))) return {};
  std::string_view digits = name.substr(at + 3);
  if (digits.starts_with('_')) digits.remove_prefix(1);
  Level level{std::string(name.substr(0, at > 0 ? at - 1 : 0))};
  const auto read = std::from_chars(digits.data(), digits.data() + digits.size(), level.number);
  if (read.ec != std::errc()) return {};
  return level;
}

// A part with no level in its names is the finest of its own name, as Sheep is beside Sheep_LOD1.
Level levelOf(const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    if (std::optional<Level> level = levelIn(name)) return *level;
  }
  return {names[0], 0};
}

}  // namespace

std::vector<Role> rolesFromNames(const Model& model, const std::vector<bool>& hidden) {
  std::vector<Role> roles(model.parts.size(), Role::Body);
  std::vector<Level> levels;
  std::map<std::string, int> finest;
  for (std::size_t i = 0; i < roles.size(); ++i) {
    const std::vector<std::string> names = namesOver(model, model.parts[i]);
    const Level& level = levels.emplace_back(levelOf(names));
    if (hidden[i] || model.parts[i].triangleCount == 0) continue;
    if (std::ranges::any_of(names, namesCollision)) {
      roles[i] = Role::Collision;
    } else {
      int& number = finest.try_emplace(level.stem, level.number).first->second;
      number = std::min(number, level.number);
    }
  }
  if (finest.empty()) std::ranges::fill(roles, Role::Body);
  for (std::size_t i = 0; i < roles.size(); ++i) {
    const auto group = finest.find(levels[i].stem);
    if (roles[i] == Role::Body && group != finest.end() && levels[i].number > group->second) {
      roles[i] = Role::CoarseLevel;
    }
  }
  return roles;
}

}  // namespace pelage
