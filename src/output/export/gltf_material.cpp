// The materials and textures of a GltfDocument.

#include <algorithm>
#include <array>
#include <cmath>

#include "output/export/gltf_document.h"
#include "output/export/materials.h"

namespace pelage {
namespace {

using Json = nlohmann::json;

constexpr int kGltfNearest = 9728;
constexpr int kGltfLinear = 9729;
constexpr int kGltfTrilinear = 9987;
constexpr std::array kGltfWraps = {10497, 33071, 33648};  // by Wrap

// Appends `item` unless the list has it.
std::size_t indexIn(Json& list, Json item) {
  const auto found = std::find(list.begin(), list.end(), item);
  return found != list.end() ? found - list.begin() : appended(list, std::move(item));
}

// KHR_texture_transform, which cannot shear.
Json transformOf(const glm::mat3x2& m) {
  const float angle = std::atan2(-m[0].y, m[0].x);
  const float scaleV = glm::dot(m[1], glm::vec2(std::sin(angle), std::cos(angle)));
  return {
      {"offset", {m[2].x, m[2].y}}, {"rotation", angle}, {"scale", {glm::length(m[0]), scaleV}}};
}

}  // namespace

void GltfDocument::extend(Json& owner, const char* name, Json extension) {
  owner["extensions"][name] = std::move(extension);
  indexIn(root["extensionsUsed"], name);
}

std::size_t GltfDocument::addTexture(const Image& image, const TextureUse& use) {
  if (!images_.contains(&image)) {
    const std::string bytes = textureFile(image);
    const std::size_t view = addView(std::as_bytes(std::span(bytes)), Use::Other);
    const char* type = isJpeg(image) ? "image/jpeg" : "image/png";
    images_[&image] = appended(root["images"], {{"bufferView", view}, {"mimeType", type}});
  }
  const std::size_t sampler =
      indexIn(root["samplers"], {{"wrapS", kGltfWraps.at(static_cast<int>(use.wrapU))},
                                 {"wrapT", kGltfWraps.at(static_cast<int>(use.wrapV))},
                                 {"magFilter", use.nearest ? kGltfNearest : kGltfLinear},
                                 {"minFilter", kGltfTrilinear}});
  return indexIn(root["textures"], {{"source", images_[&image]}, {"sampler", sampler}});
}

std::size_t GltfDocument::addMaterial(const Material& material,
                                      std::span<const Image* const> images, int secondUvSet) {
  const auto setTexture = [&](Json& owner, const char* key, const TextureUse& use) {
    if (use.image < 0) return false;
    Json& reference = owner[key] = {{"index", addTexture(*images[use.image], use)}};
    if (use.secondUvs) reference["texCoord"] = secondUvSet;
    if (use.imageFromUv != glm::mat3x2(1)) {
      extend(reference, "KHR_texture_transform", transformOf(use.imageFromUv));
    }
    return true;
  };

  const glm::vec4 colour = glm::clamp(material.baseColour, 0.f, 1.f);
  Json pbr = {{"baseColorFactor", {colour.r, colour.g, colour.b, colour.a}},
              {"metallicFactor", glm::clamp(material.metallic, 0.f, 1.f)},
              {"roughnessFactor", glm::clamp(material.roughness, 0.f, 1.f)}};
  setTexture(pbr, "baseColorTexture", material.baseColourMap);
  setTexture(pbr, "metallicRoughnessTexture", material.metallicRoughnessMap);
  Json json = {{"name", material.name},
               {"doubleSided", material.doubleSided},
               {"pbrMetallicRoughness", pbr}};
  if (setTexture(json, "normalTexture", material.normalMap)) {
    json["normalTexture"]["scale"] = material.normalScale;
  }
  if (setTexture(json, "occlusionTexture", material.occlusionMap)) {
    json["occlusionTexture"]["strength"] = material.occlusionStrength;
  }
  if (material.emission != glm::vec3(0)) {
    const float strength =
        std::max({material.emission.r, material.emission.g, material.emission.b, 1.f});
    const glm::vec3 factor = material.emission / strength;
    json["emissiveFactor"] = {factor.r, factor.g, factor.b};
    setTexture(json, "emissiveTexture", material.emissionMap);
    if (strength > 1)
      extend(json, "KHR_materials_emissive_strength", {{"emissiveStrength", strength}});
  }
  if (material.blended) json["alphaMode"] = "BLEND";
  if (material.alphaCutoff > 0)
    json.update({{"alphaMode", "MASK"}, {"alphaCutoff", material.alphaCutoff}});
  if (material.transmission > 0) {
    Json transmission = {{"transmissionFactor", material.transmission}};
    setTexture(transmission, "transmissionTexture", material.transmissionMap);
    extend(json, "KHR_materials_transmission", std::move(transmission));
  }
  return appended(root["materials"], std::move(json));
}

}  // namespace pelage
