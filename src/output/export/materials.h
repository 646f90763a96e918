#pragma once

#include <map>

#include "output/export/writer.h"

namespace pelage {

// One of the model's materials with surface.tint and surface.image, and the images that it indexes.
Material exportedMaterial(const ExportContents& contents, Material material);
std::vector<const Image*> exportedImages(const ExportContents& contents);

// The indices of the triangles that use each material.
std::map<std::uint32_t, std::vector<std::uint32_t>> trianglesByMaterial(const Model& model);

// A texture as a file: the JPEG or PNG that it came from, or else a new PNG.
std::string textureFile(const Image& image);
bool isJpeg(const Image& image);

}  // namespace pelage
