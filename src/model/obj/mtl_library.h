#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/obj/mtl_file.h"
#include "model/obj/udim.h"
#include "model/texture_maps.h"
#include "model/textures.h"

namespace pelage {

// Gives a model the materials of an OBJ file's MTL files, as faces ask for them.
class MtlLibrary {
 public:
  // `lines` are the rest of each mtllib line of the file at `path`.
  MtlLibrary(const std::vector<std::string>& lines, std::string path, Model& model);

  std::uint32_t materialNamed(const std::string& name);

  // The texture whose -s and -o go into the material's UVs.
  MtlTexture mainTexture(const std::string& name) const;

  // Loads the textures, once the model has its parts and UVs.
  void finish();

 private:
  struct Entry {
    MtlMaterial mtl;
    std::string path;  // of its file
  };
  struct Tiles {
    std::vector<int> images;
    glm::ivec2 count{1};
    bool operator==(const Tiles&) const = default;
  };
  // A material's textures, before those that glTF has no place for are folded into the others.
  struct Maps {
    TextureUse diffuse, alpha, normal, bump, emission;
  };

  bool read(const std::string& name);
  int sourceFor(const std::string& mtlPath, const std::string& name);
  TextureUse useTexture(const Entry& described, const MtlTexture& texture, TileRange range);
  Maps useTextures(const Entry& described, TileRange range);
  void joinAllTiles();
  void applyMaps(const MtlMaterial& mtl, const Maps& maps, Material& material);

  std::string path_;
  Model& model_;
  bool complete_;  // it names material files, and all were found
  std::map<std::string, Entry> entries_;
  std::map<std::string, std::uint32_t> indices_;
  std::map<std::string, int> sourceIndices_;
  std::vector<TextureSource> sources_;
  std::map<int, Tiles> tilesOf_;  // by the image that they are joined into
  AlphaMaps alphaMaps_;
};

}  // namespace pelage
