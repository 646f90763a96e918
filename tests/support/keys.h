#pragma once

#include <string>
#include <vector>

#include "settings/scene.h"

namespace pelage {

// Each is "key=value", as --set takes it.
using Keys = std::vector<std::string>;

inline Keys operator+(Keys first, const Keys& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

inline Scene sceneWith(Scene scene, const Keys& keys) {
  for (const std::string& key : keys) {
    const std::size_t equals = key.find('=');
    assign(scene, key.substr(0, equals), key.substr(equals + 1));
  }
  return scene;
}

}  // namespace pelage
