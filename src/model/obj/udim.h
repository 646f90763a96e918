#pragma once

#include <string>
#include <vector>

#include "core/image.h"

// A UDIM texture has a file for each unit square of UVs: tile 1001 + U + 10 V, with V up.
namespace pelage {

// A block of tiles.
struct TileRange {
  glm::ivec2 first{0};
  glm::ivec2 count{1};
};

// The tiles that UVs from `least` to `most` lie on.
TileRange tilesUnder(glm::vec2 least, glm::vec2 most);

// The names of the tiles in `range`, row by row from the bottom, if `name` stands for a set of
// them; or else none. It does if it has <UDIM> in it, or has a tile's number and the range takes in
// another tile whose file is there. `namedBy` is the file that `name` is relative to.
std::vector<std::string> udimTileNames(const std::string& namedBy, const std::string& name,
                                       TileRange range);

// One image of all the tiles, in that order, scaled down if it would be past the limit. The first
// that is not empty stands in for those that are.
Image joinTiles(const std::vector<const Image*>& tiles, glm::ivec2 count);

}  // namespace pelage
