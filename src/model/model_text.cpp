#include "model/model_text.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/error.h"
#include "core/utf8.h"

namespace pelage {

void checkNotUtf16(std::string_view bytes) {
  const bool marked = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
  // With no byte-order mark, every other byte of the first keyword is zero.
  const bool spaced = bytes.size() >= 4 && (bytes[0] == 0) != (bytes[1] == 0) &&
                      (bytes[0] == 0) == (bytes[2] == 0) && (bytes[1] == 0) == (bytes[3] == 0);
  if (marked || spaced) fail("is UTF-16 text. Save it as UTF-8.");
}

std::string asUtf8(std::string_view text) {
  return isUtf8(text) ? std::string(text) : escapeBytes(text);
}

void makeNamesUtf8(Model& model) {
  std::vector<std::string*> names;
  for (Part& part : model.parts) names.insert(names.end(), {&part.name, &part.meshName});
  for (Material& material : model.materials) names.push_back(&material.name);
  for (Node& node : model.nodes) names.push_back(&node.name);
  for (Clip& clip : model.clips) names.push_back(&clip.name);
  for (std::string& name : model.morphNames) names.push_back(&name);
  if (std::ranges::all_of(names, [](const std::string* name) { return isUtf8(*name); })) return;

  std::set<std::string> taken;
  for (const std::string* name : names) taken.insert(*name);
  std::map<std::string, std::string> renamed;
  for (std::string* name : names) {
    if (isUtf8(*name)) continue;
    const auto [entry, added] = renamed.try_emplace(*name, asUtf8(*name));
    while (added && !taken.insert(entry->second).second) entry->second += '_';
    *name = entry->second;
  }
}

}  // namespace pelage
