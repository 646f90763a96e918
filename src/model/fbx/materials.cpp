#include "model/fbx/materials.h"

#include <assimp/scene.h>

#include <algorithm>
#include <span>

#include "core/vectors.h"
#include "model/linked_files.h"
#include "model/texture_maps.h"
#include "model/textures.h"

namespace pelage {

namespace {

struct FbxMap {
  int image = -1;
  unsigned uvSet = 0;
  glm::vec2 scale{1};
  glm::vec2 offset{0};
};

struct FbxMaps {
  FbxMap colour, alpha, normal, bump, emission, occlusion;
};

// From 0 to 1.
float shareOf(const aiMaterial& source, const char* key, unsigned type, unsigned index,
              float otherwise) {
  float value = otherwise;
  source.Get(key, type, index, value);
  return value >= 0 ? std::min(value, 1.f) : 0;
}

// Leaves `colour` as it is if the material has no such key.
void readColour(const aiMaterial& source, const char* key, unsigned type, unsigned index,
                glm::vec3& colour) {
  aiColor3D read;
  if (source.Get(key, type, index, read) != AI_SUCCESS) return;
  const glm::vec3 rgb(read.r, read.g, read.b);
  if (isFinite(rgb)) colour = glm::clamp(rgb, 0.f, 1.f);
}

Material plainMaterial(const aiMaterial& source) {
  aiString name;
  source.Get(AI_MATKEY_NAME, name);
  Material material{.name = name == aiString(AI_DEFAULT_MATERIAL_NAME) ? "" : name.C_Str()};
  glm::vec3 colour = material.baseColour;
  readColour(source, AI_MATKEY_COLOR_DIFFUSE, colour);
  readColour(source, AI_MATKEY_BASE_COLOR, colour);
  readColour(source, AI_MATKEY_COLOR_EMISSIVE, material.emission);
  // Exporters disagree on which way transparency runs, and none means a body to be unseen.
  const float opacity = shareOf(source, AI_MATKEY_OPACITY, 1);
  material.baseColour = {colour, opacity > 0 ? opacity : 1};
  material.blended = material.baseColour.a < 1;
  material.roughness = shareOf(source, AI_MATKEY_ROUGHNESS_FACTOR, material.roughness);
  material.metallic = shareOf(source, AI_MATKEY_METALLIC_FACTOR, 0);
  return material;
}

class FbxTextures {
 public:
  FbxTextures(const aiScene& scene, const std::string& path, Model& model)
      : scene_(scene), path_(path), model_(model) {}

  FbxMaps mapsOf(const aiMaterial& source) {
    for (const aiMaterialProperty* property :
         std::span(source.mProperties, source.mNumProperties)) {
      const std::string_view key = property->mKey.C_Str();
      aiString name;
      if ((key == _AI_MATKEY_TEXTURE_BASE || key.ends_with("|file")) &&
          source.Get(key.data(), property->mSemantic, property->mIndex, name) == AI_SUCCESS) {
        noteLink(model_, path_, name.C_Str());
      }
    }
    return {use(source, {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE}),
            use(source, {aiTextureType_OPACITY}),
            use(source, {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA}),
            use(source, {aiTextureType_HEIGHT}),
            use(source, {aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE}),
            use(source, {aiTextureType_AMBIENT_OCCLUSION})};
  }

  void load() { loadTextures(model_, sources_, path_); }

 private:
  // Assimp calls an embedded image "*N". Of several that have one name, the first has the bytes.
  int sourceFor(const aiString& name) {
    TextureSource source{.name = name.C_Str()};
    const aiTexture* embedded = scene_.GetEmbeddedTexture(name.C_Str());
    if (embedded != nullptr && embedded->mHeight == 0) {
      source = {
          embedded->mFilename.C_Str(),
          std::string_view(reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth)};
    }
    const auto [entry, added] = indices_.try_emplace({embedded, source.name}, sources_.size());
    if (added) sources_.push_back(std::move(source));
    return entry->second;
  }

  // The first of these kinds that the material has.
  FbxMap use(const aiMaterial& source, std::initializer_list<aiTextureType> types) {
    for (const aiTextureType type : types) {
      aiString name;
      if (source.Get(AI_MATKEY_TEXTURE(type, 0), name) != AI_SUCCESS || name.length == 0) continue;
      int uvSet = 0;
      aiUVTransform transform;
      source.Get(AI_MATKEY_UVWSRC(type, 0), uvSet);
      source.Get(AI_MATKEY_UVTRANSFORM(type, 0), transform);
      FbxMap map{sourceFor(name), static_cast<unsigned>(uvSet)};
      const glm::vec2 scale(transform.mScaling.x, transform.mScaling.y);
      const glm::vec2 offset(transform.mTranslation.x, transform.mTranslation.y);
      if (isFinite(scale + offset + 1.f / scale)) {
        map.scale = scale;
        map.offset = offset;
      }
      return map;
    }
    return {};
  }

  const aiScene& scene_;
  const std::string& path_;
  Model& model_;
  std::vector<TextureSource> sources_;
  std::map<std::pair<const aiTexture*, std::string>, int> indices_;
};

// Vertex::uv has the transform of the colour's map, and the others are placed from that.
FbxUvSets applyFbxMaps(const FbxMaps& maps, AlphaMaps& alphaMaps, Material& material,
                       Model& model) {
  const FbxMap& main = maps.colour.image >= 0 ? maps.colour : maps.alpha;
  FbxUvSets sets{.first = main.uvSet, .imageFromUv = uvTransform(main.scale, main.offset)};
  const auto loaded = [&](const FbxMap& map) {
    return map.image >= 0 && !model.images[map.image].pixels.empty();
  };
  const auto use = [&](const FbxMap& map) -> TextureUse {
    if (map.image < 0) return {};
    if (map.uvSet == sets.first) {
      const glm::vec2 scale = map.scale / main.scale;
      return {.image = map.image,
              .imageFromUv = uvTransform(scale, map.offset - scale * main.offset)};
    }
    if (sets.second.value_or(map.uvSet) != map.uvSet) return {};
    sets.second = map.uvSet;
    return {
        .image = map.image, .secondUvs = true, .imageFromUv = uvTransform(map.scale, map.offset)};
  };
  // The colour beside a texture is its stand-in, and not a tint.
  if (loaded(maps.colour)) {
    material.baseColour = glm::vec4(1, 1, 1, material.baseColour.a);
    material.baseColourMap = use(maps.colour);
  }
  if (loaded(maps.alpha)) {
    material.baseColour.a = 1;
    material.blended = false;
    alphaMaps.apply(use(maps.alpha), material, model.images);
  }
  const bool bumped = loaded(maps.bump) && holdsNormals(model.images[maps.bump.image]);
  material.normalMap = use(bumped && maps.normal.image < 0 ? maps.bump : maps.normal);
  material.occlusionMap = use(maps.occlusion);
  material.emissionMap = use(maps.emission);
  if (maps.emission.image >= 0) material.emission = glm::vec3(1);
  return sets;
}

}  // namespace

std::vector<FbxUvSets> readFbxMaterials(const aiScene& scene, const std::string& path,
                                        Model& model) {
  FbxTextures textures(scene, path, model);
  std::vector<FbxMaps> maps;
  for (const aiMaterial* source : std::span(scene.mMaterials, scene.mNumMaterials)) {
    model.materials.push_back(plainMaterial(*source));
    maps.push_back(textures.mapsOf(*source));
  }
  textures.load();
  AlphaMaps alphaMaps;
  std::vector<FbxUvSets> sets;
  for (std::size_t m = 0; m < maps.size(); ++m) {
    sets.push_back(applyFbxMaps(maps[m], alphaMaps, model.materials[m], model));
  }
  dropUnusedImages(model);
  return sets;
}

}  // namespace pelage
