#pragma once

#include "model/model.h"

namespace pelage {

// Whether this OBJ or glTF file is sound, and has lines but no faces. `bytes` are its contents.
bool holdsOnlyLines(std::string_view bytes, const std::string& path);

// What a groom grows on when it has no body: a triangle without area at each root, with that root's
// UV, and a few more that give it the size of the groom. Nothing of it shows or collides.
Model loadStandIn(const std::string& path);

// The first corner of a stand-in's triangle for curve c has this index.
constexpr std::uint32_t standInVertex(std::uint32_t c) {
  return 3 * c;
}

}  // namespace pelage
