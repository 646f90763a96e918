#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "groom/occlusion.h"

namespace pelage {

// A triangular piece of one of the model's triangles.
struct Cell {
  static constexpr std::uint16_t kWhole = 1U << 15U;

  std::uint32_t triangle = 0;
  std::array<glm::u16vec2, 3> corners{{{0, 0}, {kWhole, 0}, {0, kWhole}}};  // weights, over kWhole
  float weight = 0;                                                         // area times density
  float peak = 1;  // the greatest density seen in it

  // Where a cell's density is measured: the centres of its quarters.
  static constexpr std::array<glm::vec2, 4> kProbes{
      {{1 / 3.f, 1 / 3.f}, {1 / 6.f, 1 / 6.f}, {2 / 3.f, 1 / 6.f}, {1 / 6.f, 2 / 3.f}}};

  // The place with these weights of the cell's own second and third corners.
  SurfacePoint at(glm::vec2 weights) const {
    const glm::vec2 first(corners[0]);
    return {triangle, (first + (glm::vec2(corners[1]) - first) * weights.x +
                       (glm::vec2(corners[2]) - first) * weights.y) /
                          float{kWhole}};
  }
};

struct Cells {
  std::vector<Cell> list;
  double surfaceArea = 0;   // of the furred parts
  double occludedArea = 0;  // what of that has no cell, since it is buried or covered
};

// The skin that grows fur, in cells that are small beside a patch and follow the maps' edges.
Cells cutIntoCells(const RestSurface& surface, const Occlusion& occlusion);

// A cell of no size at each place that has a vertex, as many of them as the density there allows.
std::vector<Cell> cellsAtVertices(const RestSurface& surface, const Occlusion& occlusion,
                                  std::uint32_t seed);

// Orders cells along a Hilbert curve, so that any run of them is a compact piece of skin.
void sortAlongSurface(const RestSurface& surface, std::vector<Cell>& cells);

}  // namespace pelage
