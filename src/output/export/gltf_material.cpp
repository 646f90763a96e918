#include "output/export/gltf_material.h"

#include <algorithm>
#include <cmath>

namespace pelage {
namespace {

using Json = nlohmann::json;

// KHR_texture_transform, which cannot shear.
Json transformOf(const glm::mat3x2& m) {
  const float angle = std::atan2(-m[0].y, m[0].x);
  const float scaleV = glm::dot(m[1], glm::vec2(std::sin(angle), std::cos(angle)));
  return {
      {"offset", {m[2].x, m[2].y}}, {"rotation", angle}, {"scale", {glm::length(m[0]), scaleV}}};
}

}  // namespace

void extendGltf(Json& owner, const char* name, Json extension, Json& root) {
  owner["extensions"][name] = std::move(extension);
  Json& used = root["extensionsUsed"];
  if (std::find(used.begin(), used.end(), name) == used.end()) used.push_back(name);
}

Json gltfMaterial(const Material& material, int secondUvSet, const TextureAdder& addTexture,
                  Json& root) {
  const auto extend = [&](Json& owner, const char* name, Json extension) {
    extendGltf(owner, name, std::move(extension), root);
  };
  const auto setTexture = [&](Json& owner, const char* key, const TextureUse& use) {
    if (use.image < 0) return false;
    Json& reference = owner[key] = {{"index", addTexture(use)}};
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
  return json;
}

}  // namespace pelage
