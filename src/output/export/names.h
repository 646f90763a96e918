#pragma once

#include <set>

#include "output/export/writer.h"

namespace pelage {

// `wanted`, or else the first of `wanted_2`, `wanted_3` and so on that is not taken. It takes it.
inline std::string uniqueName(const std::string& wanted, std::set<std::string>& taken) {
  std::string name = wanted;
  for (int number = 2; !taken.insert(name).second; ++number) {
    name = wanted + "_" + std::to_string(number);
  }
  return name;
}

// A distinct name for each group, made legal by `sanitise`. A lone coat is called `coatName`.
inline std::vector<std::string> groupNames(const ExportContents& contents, const char* coatName,
                                           std::string (*sanitise)(std::string) = nullptr) {
  std::set<std::string> taken{"Body"};
  std::vector<std::string> names;
  for (const ExportGroup& group : contents.groups) {
    const std::string name = group.name.empty() ? coatName : group.name;
    names.push_back(uniqueName(sanitise != nullptr ? sanitise(name) : name, taken));
  }
  return names;
}

}  // namespace pelage
