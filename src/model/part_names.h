#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/model.h"

namespace pelage {

// What settings can call a part by.
struct PartNames {
  std::string part, material;

  static PartNames of(const Model& model, const Part& part) {
    return {part.name, model.materials[part.material].name};
  }
  // Whatever the case.
  bool has(std::string_view name) const;
};

// "LeftEye_01" has the words "left" and "eye".
std::vector<std::string> wordsIn(std::string_view name);

// The names in a setting's list, of which one may have commas if it is among `parts`.
std::vector<std::string> splitPartList(std::string_view list, std::span<const PartNames> parts);

// For each of `parts`, whether `list` names it. Throws, naming `key`, if a name matches none.
std::vector<bool> partsListed(std::string_view list, std::span<const PartNames> parts,
                              std::string_view key);

}  // namespace pelage
