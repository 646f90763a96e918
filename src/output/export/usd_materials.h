#pragma once

#include <map>

#include "output/export/usd_text.h"
#include "output/export/writer.h"

namespace pelage {

// The materials of a .usda file, as UsdPreviewSurface.
class UsdMaterials {
 public:
  static constexpr std::string_view kFur = "/Pelage/Materials/Fur";

  UsdMaterials(const ExportContents& contents, FileBatch& files);

  // The path of the prim for one of the model's materials.
  std::string pathOf(std::uint32_t material) const;
  // Those of the fur and of the body, if the file has them. Textures go beside it.
  void write(UsdText& text);

 private:
  void writeMaterial(const std::string& path, const Material& material, bool byVertex,
                     UsdText& text);
  std::string fileFor(int image);

  const ExportContents& contents_;
  FileBatch& files_;
  std::map<std::uint32_t, std::string> names_;  // of the materials that the body uses
  std::map<int, std::string> textures_;         // by image
};

}  // namespace pelage
