#include "settings/table.h"

#include <cassert>
#include <map>

#include "core/error.h"
#include "core/words.h"
#include "settings/rows/rows.h"

namespace pelage {
namespace {

std::vector<Setting> buildTable() {
  const Settings defaults;
  Rows rows(defaults);
  addModelRows(rows, defaults);
  addFurRows(rows, defaults);
  addWindRows(rows, defaults);
  addRenderRows(rows, defaults);
  addOutputRows(rows, defaults);
  return rows.finish();
}

}  // namespace

std::span<const Setting> settingsTable() {
  static const std::vector<Setting> table = buildTable();
  return table;
}

const Setting* findSetting(std::string_view key) {
  static const auto byKey = [] {
    std::map<std::string_view, const Setting*> index;
    for (const Setting& setting : settingsTable()) index[setting.key] = &setting;
    assert(index.size() == settingsTable().size());
    return index;
  }();
  const auto found = byKey.find(key);
  return found == byKey.end() ? nullptr : found->second;
}

const Setting& settingNamed(std::string_view key) {
  if (const Setting* setting = findSetting(key)) return *setting;
  std::vector<std::string> keys;
  for (const Setting& setting : settingsTable()) keys.push_back(setting.key);
  fail("{:.200}: unknown key. Did you mean {}? `pelage settings` lists every key.", key,
       nearestWord(key, keys));
}

}  // namespace pelage
