#pragma once

#include <cstdint>
#include <vector>

#include "model/gltf/file.h"

namespace pelage {

// Adds all of the file's nodes and their morph weights, and returns where each went in model.nodes.
std::vector<std::uint32_t> readGltfNodes(const GltfFile& file, Model& model);

// The file's nodes that its default scene shows, parents first.
std::vector<int> shownGltfNodes(const GltfFile& file);

// Adds a child of `parent` for each of its EXT_mesh_gpu_instancing instances, and returns them.
// Without that extension, returns `parent` alone.
std::vector<std::uint32_t> readGltfInstances(GltfFile& file, GltfValue source, std::uint32_t parent,
                                             Model& model);

// Adds a joint for each of the skin's.
void readGltfSkin(GltfFile& file, GltfValue skin, const std::vector<std::uint32_t>& placeOfNode,
                  Model& model);

void readGltfClips(GltfFile& file, const std::vector<std::uint32_t>& placeOfNode, Model& model);

}  // namespace pelage
