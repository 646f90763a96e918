#include "model/obj/udim.h"

#include <algorithm>

#include "core/memory.h"
#include "core/parallel.h"
#include "core/text.h"
#include "model/linked_files.h"

namespace pelage {

namespace {

constexpr int kFirstTile = 1001;
constexpr glm::ivec2 kTileGrid{10, 10};

// Where a tile's number goes in a name.
struct Slot {
  std::size_t start = std::string::npos;
  std::size_t length = 0;
  bool numbered = false;
};

Slot slotIn(const std::string& name) {
  constexpr std::string_view kDigits = "0123456789";
  const std::string lower = lowerCase(name);
  for (const std::string_view token : {"<udim>", "%(udim)d", "$(udim)"}) {
    if (const std::size_t at = lower.rfind(token); at != std::string::npos)
      return {at, token.size()};
  }
  Slot slot;
  std::size_t end = name.find_last_of("/\\") + 1;
  for (std::size_t at = 0; (at = name.find_first_of(kDigits, end)) != std::string::npos;) {
    end = std::min(name.find_first_not_of(kDigits, at), name.size());
    const std::string number = name.substr(at, end - at);
    if (number.size() == 4 && number >= "1001" && number <= "1100") slot = {at, 4, true};
  }
  return slot;
}

}  // namespace

TileRange tilesUnder(glm::vec2 least, glm::vec2 most) {
  constexpr float kOverhang = 0.01f;  // of an island that is meant to end at its tile's edge
  const auto tileAt = [](glm::vec2 uv) {
    return glm::ivec2(glm::clamp(uv, glm::vec2(0), glm::vec2(kTileGrid - 1)));
  };
  const glm::ivec2 first = tileAt(least + kOverhang);
  return {first, glm::max(tileAt(most - kOverhang) - first, 0) + 1};
}

std::vector<std::string> udimTileNames(const std::string& namedBy, const std::string& name,
                                       TileRange range) {
  const Slot slot = slotIn(name);
  // A material on one tile names its own image, wherever its UVs have been moved to.
  if (slot.length == 0 || (slot.numbered && range.count == glm::ivec2(1))) return {};
  std::vector<std::string> names;
  for (int i = 0; i < range.count.x * range.count.y; ++i) {
    const glm::ivec2 tile = range.first + glm::ivec2(i % range.count.x, i / range.count.x);
    const std::string number = std::to_string(kFirstTile + tile.x + kTileGrid.x * tile.y);
    names.push_back(std::string(name).replace(slot.start, slot.length, number));
  }
  const auto isAnother = [&](const std::string& tile) {
    return tile != name && findLinkedFile(namedBy, tile);
  };
  if (slot.numbered && std::ranges::none_of(names, isAnother)) return {};
  return names;
}

Image joinTiles(const std::vector<const Image*>& tiles, glm::ivec2 count) {
  const auto found = std::ranges::find_if(tiles, [](const Image* t) { return !t->pixels.empty(); });
  if (found == tiles.end()) return {};
  constexpr int kLeastSide = 256;  // neighbours blend over a texel, which must then be small
  glm::ivec2 side(kLeastSide);
  for (const Image* tile : tiles) side = glm::max(side, tile->size);
  side = glm::min(side, kMaxImageSide / count);

  Image joined{.size = side * count};
  const std::size_t texels = static_cast<std::size_t>(joined.size.x) * joined.size.y;
  checkMemory(texels * sizeof(glm::u8vec4), "its UDIM tiles");
  joined.pixels.resize(texels);
  const auto fillRow = [&](std::size_t row) {
    const int y = static_cast<int>(row) % side.y;
    const int tileRow = count.y - 1 - static_cast<int>(row) / side.y;
    auto pixel = joined.pixels.begin() + static_cast<std::ptrdiff_t>(row) * joined.size.x;
    for (int column = 0; column < count.x; ++column) {
      const Image* tile = tiles[tileRow * count.x + column];
      if (tile->pixels.empty()) tile = *found;
      for (int x = 0; x < side.x; ++x) *pixel++ = resampled(*tile, {x, y}, side);
    }
  };
  parallelFor(joined.size.y, fillRow, 16);
  return joined;
}

}  // namespace pelage
