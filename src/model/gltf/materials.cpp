#include "model/gltf/materials.h"

#include <algorithm>
#include <cmath>

#include "core/vectors.h"

namespace pelage {

namespace {

// KHR_texture_transform, which turns anticlockwise as the image is seen, with V down.
glm::mat3 matrixFrom(GltfValue transform) {
  const glm::vec2 scale = transform["scale"].vector(glm::vec2(1));
  const float angle = transform["rotation"].number(0);
  return {glm::vec3(std::cos(angle), -std::sin(angle), 0) * scale.x,
          glm::vec3(std::sin(angle), std::cos(angle), 0) * scale.y,
          glm::vec3(transform["offset"].vector(glm::vec2(0)), 1)};
}

int uvSetOf(GltfValue reference) {
  const GltfValue transform = reference.extension("KHR_texture_transform");
  return std::max((transform["texCoord"] ? transform : reference)["texCoord"].index(), 0);
}

Wrap wrapFrom(GltfValue mode) {
  constexpr std::uint32_t kClampToEdge = 33071;
  constexpr std::uint32_t kMirroredRepeat = 33648;
  if (mode.count() == kClampToEdge) return Wrap::Clamp;
  return mode.count() == kMirroredRepeat ? Wrap::Mirror : Wrap::Repeat;
}

float shareFrom(GltfValue value, float fallback) {
  return std::clamp(value.number(fallback), 0.f, 1.f);
}

template <class Vector>
Vector colourFrom(GltfValue value, Vector fallback) {
  return glm::clamp(value.vector(fallback), 0.f, 1.f);
}

// KHR_materials_pbrSpecularGlossiness, in which a metal has no diffuse colour.
void readSpecularGlossiness(GltfValue glossy, Material& material) {
  constexpr float kDielectricSpecular = 0.04f;
  material.baseColour = colourFrom(glossy["diffuseFactor"], glm::vec4(1));
  // With a texture, which is not used, the factors are usually 1 and say nothing.
  if (glossy["specularGlossinessTexture"]) return;
  material.roughness = 1 - shareFrom(glossy["glossinessFactor"], 1);
  const glm::vec3 specular = colourFrom(glossy["specularFactor"], glm::vec3(1));
  if (glm::vec3(material.baseColour) == glm::vec3(0) && glossy["specularFactor"] &&
      glm::any(glm::greaterThan(specular, glm::vec3(4 * kDielectricSpecular)))) {
    material.baseColour = glm::vec4(specular, material.baseColour.a);
    material.metallic = 1;
  }
}

}  // namespace

std::set<int> GltfMaterials::uvSetsOf(int material) const {
  if (material < 0) return {};
  const GltfValue source = file_["materials"].item(material, "material");
  const GltfValue pbr = source["pbrMetallicRoughness"];
  std::set<int> sets;
  for (const GltfValue reference :
       {pbr["baseColorTexture"], pbr["metallicRoughnessTexture"], source["normalTexture"],
        source["emissiveTexture"], source["occlusionTexture"],
        source.extension("KHR_materials_pbrSpecularGlossiness")["diffuseTexture"],
        source.extension("KHR_materials_transmission")["transmissionTexture"]}) {
    if (reference) sets.insert(uvSetOf(reference));
  }
  return sets;
}

const GltfMaterials::Entry& GltfMaterials::use(int material, const std::map<int, int>& copies) {
  const auto [found, added] = entries_.try_emplace({material, copies});
  Entry& entry = found->second;
  if (added) {
    entry.index = static_cast<std::uint32_t>(model_.materials.size());
    model_.materials.push_back(
        material < 0 ? Material()
                     : readMaterial(file_["materials"].item(material, "material"), copies, entry));
  }
  return entry;
}

Material GltfMaterials::readMaterial(GltfValue source, const std::map<int, int>& copies,
                                     Entry& entry) {
  constexpr float kBrightest = 1000;
  constexpr float kSteepest = 100;
  const auto texture = [&](GltfValue reference) {
    const int set = uvSetOf(reference);
    return placedTexture(reference, copies.contains(set) ? copies.at(set) : set, entry);
  };
  Material material{.name = std::string(source["name"].text()),
                    .doubleSided = source["doubleSided"].flag()};
  const GltfValue pbr = source["pbrMetallicRoughness"];
  const GltfValue glossy = source.extension("KHR_materials_pbrSpecularGlossiness");
  material.baseColourMap = texture(glossy ? glossy["diffuseTexture"] : pbr["baseColorTexture"]);
  material.normalMap = texture(source["normalTexture"]);
  material.emissionMap = texture(source["emissiveTexture"]);
  material.occlusionMap = texture(source["occlusionTexture"]);
  if (glossy) {
    readSpecularGlossiness(glossy, material);
  } else {
    material.baseColour = colourFrom(pbr["baseColorFactor"], glm::vec4(1));
    material.metallicRoughnessMap = texture(pbr["metallicRoughnessTexture"]);
    // An unlit material's colours are final, so it is drawn matt whatever these say.
    const bool lost = pbr["metallicRoughnessTexture"] && material.metallicRoughnessMap.image < 0;
    if (!lost && !source.extension("KHR_materials_unlit")) {
      material.metallic = shareFrom(pbr["metallicFactor"], 1);
      material.roughness = shareFrom(pbr["roughnessFactor"], 1);
    }
  }
  material.normalScale =
      std::clamp(source["normalTexture"]["scale"].number(1), -kSteepest, kSteepest);
  material.occlusionStrength = shareFrom(source["occlusionTexture"]["strength"], 1);

  const GltfValue strength =
      source.extension("KHR_materials_emissive_strength")["emissiveStrength"];
  if (!source["emissiveTexture"] || material.emissionMap.image >= 0) {
    material.emission = colourFrom(source["emissiveFactor"], glm::vec3(0)) *
                        std::clamp(strength.number(1), 0.f, kBrightest);
  }

  const GltfValue transmission = source.extension("KHR_materials_transmission");
  material.transmission = shareFrom(transmission["transmissionFactor"], 0);
  material.transmissionMap = texture(transmission["transmissionTexture"]);
  material.blended = source["alphaMode"].text() == "BLEND";
  if (source["alphaMode"].text() == "MASK") {
    material.alphaCutoff = std::max(source["alphaCutoff"].number(0.5f), 0.f);
  }
  return material;
}

// The first texture decides Vertex::uv. The others are placed from that, or by the second UVs.
TextureUse GltfMaterials::placedTexture(GltfValue reference, int set, Entry& entry) {
  if (reference["index"].index() < 0) return {};
  const glm::mat3 imageFromUv = matrixFrom(reference.extension("KHR_texture_transform"));
  if (entry.uvSet < 0) {
    entry.uvSet = set;
    entry.imageFromUv = imageFromUv;
  }
  TextureUse use = useTexture(reference["index"].index());
  if (set == entry.uvSet && imageFromUv == entry.imageFromUv) return use;

  const glm::mat3 fromFirst = imageFromUv * glm::inverse(entry.imageFromUv);
  if (set == entry.uvSet && isFinite(fromFirst[0] + fromFirst[1] + fromFirst[2])) {
    use.imageFromUv = glm::mat3x2(fromFirst);
  } else if (entry.secondUvSet < 0 || entry.secondUvSet == set) {
    entry.secondUvSet = set;
    use.secondUvs = true;
    use.imageFromUv = glm::mat3x2(imageFromUv);
  } else {
    model_.warnings.push_back(fmt::format(
        "texture {}: is left out, as its material already uses two other sets of UVs. Bake it to "
        "one of those.",
        reference["index"].index()));
    return {};
  }
  return use;
}

TextureUse GltfMaterials::useTexture(int index) {
  constexpr std::uint32_t kNearest = 9728;
  const GltfValue texture = file_["textures"].item(index, "texture");
  const GltfValue webp = texture.extension("EXT_texture_webp");
  const int image = (webp["source"] ? webp : texture)["source"].index();
  if (image < 0) {
    model_.warnings.push_back(fmt::format(
        "texture {}: has no PNG, JPEG or WebP image. Export without KTX2 or AVIF textures.",
        index));
    return {};
  }
  const auto [entry, added] = textureOfImage_.try_emplace(image, textures_.size());
  if (added) textures_.push_back(file_.image(image));
  if (texture["sampler"].index() < 0) return {.image = entry->second};
  const GltfValue sampler = file_["samplers"].item(texture["sampler"].index(), "sampler");
  return {entry->second, wrapFrom(sampler["wrapS"]), wrapFrom(sampler["wrapT"]),
          sampler["magFilter"].count() == kNearest};
}

}  // namespace pelage
