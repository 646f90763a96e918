#pragma once

#include "model/model.h"

namespace pelage {

// Whether it is a sound OBJ or glTF file that has lines and no faces.
bool holdsOnlyLines(const std::string& path);

// As loadModel, but it also opens a groom with no body: a file of curves, or one with lines and no
// faces. Its mesh is then a stand-in, with a triangle without area at each root, which has that
// root's UV, and a few more that give it the groom's size. Nothing of it shows or collides.
Model loadModelOrGroom(const std::string& path, int subdivisions);

// The first corner of a stand-in's triangle for curve c has this index.
constexpr std::uint32_t standInVertex(std::uint32_t c) {
  return 3 * c;
}

}  // namespace pelage
