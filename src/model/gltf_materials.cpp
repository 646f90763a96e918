#include "model/gltf_materials.h"

#include <algorithm>
#include <cmath>

namespace pelage {

namespace {

struct TextureReference {
  int texture = -1;
  UvMapping mapping;
};

UvMapping mappingFrom(int set, const tinygltf::Value& transform) {
  const glm::vec2 offset = gltfVector(gltfNumbers(transform, "offset"), glm::vec2(0));
  const glm::vec2 scale = gltfVector(gltfNumbers(transform, "scale"), glm::vec2(1));
  const float angle = gltfNumber(transform, "rotation", 0);
  // Anticlockwise as the image is seen, with V down.
  return {
      gltfInteger(transform, "texCoord", set),
      glm::mat3(glm::vec3(std::cos(angle), -std::sin(angle), 0) * scale.x,
                glm::vec3(std::sin(angle), std::cos(angle), 0) * scale.y, glm::vec3(offset, 1))};
}

template <class Info>
TextureReference referenceFrom(const Info& info) {
  return {info.index,
          mappingFrom(info.texCoord, gltfExtension(info.extensions, "KHR_texture_transform"))};
}

TextureReference referenceFrom(const tinygltf::Value& info) {
  return {gltfInteger(info, "index", -1),
          mappingFrom(gltfInteger(info, "texCoord", 0),
                      gltfMember(gltfMember(info, "extensions"), "KHR_texture_transform"))};
}

Wrap wrapFrom(int mode) {
  if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrap::Clamp;
  return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::Mirror : Wrap::Repeat;
}

float shareFrom(double value) {
  return static_cast<float>(std::clamp(value, 0.0, 1.0));
}

}  // namespace

const GltfMaterials::Entry& GltfMaterials::use(int material) {
  const auto [found, added] = entries_.try_emplace(material);
  Entry& entry = found->second;
  if (added) {
    entry.index = static_cast<std::uint32_t>(model_.materials.size());
    model_.materials.push_back(
        material < 0
            ? Material()
            : describe(gltfItem(file_.document().materials, material, "material"), entry.mapping));
  }
  return entry;
}

Material GltfMaterials::describe(const tinygltf::Material& source, UvMapping& mapping) {
  Material material{.name = source.name, .doubleSided = source.doubleSided};
  material.transmission = shareFrom(gltfNumber(
      gltfExtension(source.extensions, "KHR_materials_transmission"), "transmissionFactor", 0));
  const tinygltf::PbrMetallicRoughness& pbr = source.pbrMetallicRoughness;
  const tinygltf::Value& glossy =
      gltfExtension(source.extensions, "KHR_materials_pbrSpecularGlossiness");
  TextureReference base = referenceFrom(pbr.baseColorTexture);
  material.baseColour = gltfVector(pbr.baseColorFactor, glm::vec4(1));
  if (glossy.IsObject()) {
    base = referenceFrom(gltfMember(glossy, "diffuseTexture"));
    material.baseColour = gltfVector(gltfNumbers(glossy, "diffuseFactor"), glm::vec4(1));
  } else if (pbr.metallicRoughnessTexture.index < 0) {
    // With a texture, which is not used, the factors are usually 1 and say nothing.
    material.metallic = shareFrom(pbr.metallicFactor);
    material.roughness = shareFrom(pbr.roughnessFactor);
  }
  material.baseColour = glm::clamp(material.baseColour, 0.f, 1.f);
  const tinygltf::Value& strength =
      gltfExtension(source.extensions, "KHR_materials_emissive_strength");
  material.emission = glm::clamp(gltfVector(source.emissiveFactor, glm::vec3(0)), 0.f, 1.f) *
                      std::clamp(gltfNumber(strength, "emissiveStrength", 1), 0.f, 1000.f);
  if (source.alphaMode == "MASK") {
    material.alphaCutoff = shareFrom(source.alphaCutoff);
  } else {
    material.blended = source.alphaMode == "BLEND";
    material.alphaCutoff = source.alphaMode == "BLEND" ? 0.5f : 0;
  }

  // A vertex has one UV, so the first texture decides it, and those mapped otherwise are left out.
  bool mapped = false;
  const auto take = [&](const TextureReference& reference) {
    if (reference.texture < 0) return TextureUse{};
    if (!std::exchange(mapped, true)) mapping = reference.mapping;
    return reference.mapping == mapping ? useTexture(reference.texture) : TextureUse{};
  };
  material.baseColourMap = take(base);
  material.normalMap = take(referenceFrom(source.normalTexture));
  material.emissionMap = take(referenceFrom(source.emissiveTexture));
  material.occlusionMap = take(referenceFrom(source.occlusionTexture));
  if (source.emissiveTexture.index >= 0 && material.emissionMap.image < 0)
    material.emission = glm::vec3(0);
  return material;
}

TextureUse GltfMaterials::useTexture(int index) {
  const tinygltf::Texture& texture = gltfItem(file_.document().textures, index, "texture");
  if (texture.source < 0) {
    model_.warnings.push_back(fmt::format(
        "texture {}: has no PNG or JPEG image. Export without WebP or KTX2 textures.", index));
    return {};
  }
  const auto [entry, added] = textureOfImage_.try_emplace(texture.source, textures_.size());
  if (added) textures_.push_back(file_.image(texture.source));
  if (texture.sampler < 0) return {.image = entry->second};
  const tinygltf::Sampler& sampler =
      gltfItem(file_.document().samplers, texture.sampler, "sampler");
  return {entry->second, wrapFrom(sampler.wrapS), wrapFrom(sampler.wrapT),
          sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST};
}

}  // namespace pelage
