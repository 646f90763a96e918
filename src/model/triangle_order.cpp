#include "model/triangle_order.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <span>

namespace pelage {

void orderTrianglesForDrawing(Model& model) {
  constexpr std::uint32_t kFewestToMatter = 1000;
  constexpr unsigned kCacheSize = 16;
  for (const Part& part : model.parts) {
    if (part.triangleCount < kFewestToMatter) continue;
    const std::span indices(&model.triangles[part.firstTriangle].x,
                            std::size_t{3} * part.triangleCount);
    // The work grows with the range of the indices, so they count from the part's own first.
    const auto range = std::ranges::minmax(indices);
    for (std::uint32_t& index : indices) index -= range.min;
    meshopt_optimizeVertexCacheFifo(indices.data(), indices.data(), indices.size(),
                                    range.max - range.min + 1, kCacheSize);
    for (std::uint32_t& index : indices) index += range.min;
  }
}

}  // namespace pelage
