#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ui/editor/action.h"

namespace pelage {

// What belongs to this user and machine, not to a scene.
struct Preferences {
  std::optional<Quality> quality;   // none is automatic
  std::vector<std::string> recent;  // files, the latest first

  void addRecent(const std::string& path);

  // From the configuration folder. What cannot be read keeps its default.
  static Preferences load();
  void save() const;
};

}  // namespace pelage
