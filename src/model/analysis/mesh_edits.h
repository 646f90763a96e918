#pragma once

#include <cstdint>
#include <span>

#include "model/model.h"

namespace pelage {

// Removes the vertices that no triangle uses, and measures the joints' bounds again.
void dropUnusedVertices(Model& model);

// Gives the vertices of each group of triangles smooth normals from that group alone, copying those
// that two groups share. Triangles whose group is Shells::kNone are left as they are. `rest` and
// `weld` have an entry for each vertex, and grow with them.
void smoothNormalsAgain(Model& model, std::vector<glm::vec3>& rest,
                        std::vector<std::uint32_t>& weld, std::span<const std::uint32_t> groupOf);

}  // namespace pelage
