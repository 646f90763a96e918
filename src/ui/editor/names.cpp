#include "ui/editor/names.h"

#include <algorithm>
#include <optional>
#include <set>

#include "settings/layers.h"
#include "settings/scene_file.h"
#include "settings/scene_keys.h"
#include "settings/table.h"

namespace pelage {
namespace {

using MaybeName = std::optional<std::string>;

template <class Item>
MaybeName firstMissing(const std::vector<Item>& items, const std::vector<Item>& from) {
  for (const Item& item : items) {
    if (std::ranges::find(from, item.name, &Item::name) == from.end()) return item.name;
  }
  return {};
}

// Of objects or of layers.
template <class Item>
MaybeName listChange(const std::vector<Item>& before, const std::vector<Item>& after,
                     std::string_view kind) {
  const MaybeName added = firstMissing(after, before);
  const MaybeName removed = firstMissing(before, after);
  if (added) return fmt::format("{} {}{}", removed ? "Rename" : "Add", kind, *added);
  if (removed) return fmt::format("Delete {}{}", kind, *removed);
  if (!std::ranges::equal(before, after, {}, &Item::name, &Item::name)) return "Change the subject";
  return {};
}

std::string brushName(const Dab& dab) {
  if (dab.invert && dab.brush == Brush::Pin) return "Free";
  return titleOf(kBrushWords.at(static_cast<std::size_t>(dab.brush))) +
         (dab.invert ? ", inverted" : "");
}

MaybeName paintChange(const std::vector<Dab>& before, const std::vector<Dab>& after) {
  if (after.size() > before.size()) return brushName(after.back());
  if (after == before) return {};
  const auto pins = [](const std::vector<Dab>& paint) {
    return std::ranges::count(paint, Brush::Pin, &Dab::brush);
  };
  return pins(after) < pins(before) ? "Clear pins" : "Clear paint";
}

MaybeName objectChange(const SceneObject& before, const SceneObject& after) {
  if (before.model != after.model) return "Replace " + after.name;
  if (MaybeName name = listChange(before.layers, after.layers, "layer ")) return name;
  for (std::size_t layer = 0; layer < layerCount(after); ++layer) {
    if (MaybeName name = paintChange(paintOf(before, layer), paintOf(after, layer))) return name;
  }
  return {};
}

// Calls `found` with each key whose entry is not the same in both.
template <class Map, class Found>
void forDifferences(const Map& one, const Map& other, const Found& found) {
  for (const auto& [key, value] : one) {
    if (!other.contains(key) || other.at(key) != value) found(key);
  }
  for (const auto& [key, value] : other) {
    if (!one.contains(key)) found(key);
  }
}

// "Fur length" for one key. Several go by the group that most are in.
std::string keysName(const std::set<std::string>& keys, std::string_view many) {
  if (keys.size() == 1) return titleOf(*keys.begin());
  const auto group = [](const std::string& key) { return settingNamed(key).group(); };
  const auto votes = [&](const std::string& key) {
    return std::ranges::count(keys, group(key), group);
  };
  return titleOf(group(*std::ranges::max_element(keys, {}, votes))) + std::string(many);
}

MaybeName keyframesChange(const Scene& before, const Scene& after) {
  std::set<std::string> keys;
  forDifferences(before.keyframes, after.keyframes,
                 [&](const std::string& key) { keys.insert(resolveKey(after, key).setting->key); });
  return keys.empty() ? MaybeName() : keysName(keys, "") + " keyframes";
}

MaybeName settingsChange(const Scene& before, const Scene& after) {
  std::set<std::string> keys;
  for (const Setting& setting : settingsTable()) {
    if (setting.get(before.settings) != setting.get(after.settings)) keys.insert(setting.key);
  }
  const auto note = [&](const std::string& key) { keys.insert(key); };
  for (std::size_t i = 0; i < after.objects.size(); ++i) {
    forDifferences(before.objects[i].overrides, after.objects[i].overrides, note);
    for (std::size_t layer = 0; layer < after.objects[i].layers.size(); ++layer) {
      forDifferences(before.objects[i].layers[layer].values, after.objects[i].layers[layer].values,
                     note);
    }
  }
  // The wind's strength may bring sway.wind along.
  if (keys.size() == 2 && keys.contains("wind.strength")) keys.erase("sway.wind");
  return keys.empty() ? MaybeName() : keysName(keys, " settings");
}

}  // namespace

std::string titleOf(std::string_view key) {
  std::string title(key);
  std::ranges::replace(title, '.', ' ');
  std::ranges::replace(title, '_', ' ');
  if (!title.empty() && title[0] >= 'a' && title[0] <= 'z') title[0] += 'A' - 'a';
  return title;
}

std::string stepName(const Scene& before, const Scene& after) {
  if (const MaybeName name = listChange(before.objects, after.objects, "")) return *name;
  for (std::size_t i = 0; i < after.objects.size(); ++i) {
    if (const MaybeName name = objectChange(before.objects[i], after.objects[i])) return *name;
  }
  if (const MaybeName name = keyframesChange(before, after)) return *name;
  return settingsChange(before, after).value_or("Change");
}

}  // namespace pelage
