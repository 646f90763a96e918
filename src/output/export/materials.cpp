#include "model/material.h"
#include "output/export/writer.h"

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

}  // namespace pelage
