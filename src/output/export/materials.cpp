#include "output/export/materials.h"

#include "model/material.h"
#include "output/picture_files.h"

namespace pelage {

Material exportedMaterial(const ExportContents& contents, Material material) {
  const Model& model = *contents.model;
  if (contents.image != nullptr) {
    material.baseColour = {1, 1, 1, material.baseColour.a};
    material.baseColourMap = {static_cast<int>(model.images.size()), Wrap::Mirror, Wrap::Mirror};
  }
  if (!model.hasUvs) {
    for (TextureUse Material::*map : kMaterialMaps) material.*map = {};
  }
  material.baseColour *= glm::vec4(contents.tint, 1);
  return material;
}

std::vector<const Image*> exportedImages(const ExportContents& contents) {
  std::vector<const Image*> images;
  for (const Image& image : contents.model->images) images.push_back(&image);
  images.push_back(contents.image.get());
  return images;
}

std::map<std::uint32_t, std::vector<std::uint32_t>> trianglesByMaterial(const Model& model) {
  std::map<std::uint32_t, std::vector<std::uint32_t>> triangles;
  for (const Part& part : model.parts) {
    for (std::uint32_t t = 0; t < part.triangleCount; ++t) {
      triangles[part.material].push_back(part.firstTriangle + t);
    }
  }
  return triangles;
}

std::string textureFile(const Image& image) {
  return image.file ? *image.file : encodePng(image);
}

bool isJpeg(const Image& image) {
  return image.file && !image.file->starts_with("\x89PNG");
}

}  // namespace pelage
