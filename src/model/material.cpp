#include "model/material.h"

#include <algorithm>

#include "core/colour.h"
#include "core/parallel.h"
#include "core/vectors.h"
#include "model/geometry.h"

namespace pelage {

namespace {

// A surface that stops no more of the light than this is see-through.
constexpr float kSeeThrough = 0.5f;

// A table in place of three calls of pow() a sample.
glm::vec3 linearFrom(glm::vec3 srgb) {
  constexpr int kSteps = 255 * 8;
  static const auto table = [] {
    std::array<float, kSteps + 1> linear{};
    for (int i = 0; i <= kSteps; ++i) {
      linear[i] = Colour{glm::vec3(static_cast<float>(i) / kSteps)}.linear().x;
    }
    return linear;
  }();
  const auto at = [](float share) { return table[roundPositive(std::min(share, 1.f) * kSteps)]; };
  return {at(srgb.r), at(srgb.g), at(srgb.b)};
}

template <class Read>
auto interpolate(const MaterialPoint& point, const Read& read) {
  const auto first = read(point.corners.x);
  return first + (read(point.corners.y) - first) * point.weights.x +
         (read(point.corners.z) - first) * point.weights.y;
}

glm::vec4 vertexColour(const MaterialPoint& point) {
  return interpolate(point, [&](std::uint32_t v) { return point.model.vertices[v].colour; });
}

glm::vec2 uvFor(const MaterialPoint& point, const TextureUse& use) {
  const glm::vec2 uv = interpolate(point, [&](std::uint32_t v) {
    return use.secondUvs ? point.model.secondUvs[v] : point.model.vertices[v].uv;
  });
  return use.imageFromUv * glm::vec3(uv, 1);
}

glm::vec4 texelAt(const MaterialPoint& point, const TextureUse& use) {
  if (use.image < 0) return glm::vec4(1);
  return sampleImage(point.model.images[use.image], uvFor(point, use), use.wrapU, use.wrapV,
                     use.nearest);
}

// A blended material's own alpha is left out, so that a ghost can be given fur.
float holeAlpha(const Material& material) {
  return material.blended ? kSeeThrough * material.baseColour.a : material.alphaCutoff;
}

glm::vec4 baseColour(const MaterialPoint& point) {
  const Material& material = point.material;
  const glm::vec4 factor =
      point.image != nullptr ? glm::vec4(1, 1, 1, material.baseColour.a) : material.baseColour;
  const glm::vec4 colour = factor * vertexColour(point);
  if (point.image == nullptr && material.baseColourMap.image < 0) return colour;
  static constexpr TextureUse kWholeImage;
  const TextureUse& use = point.image != nullptr ? kWholeImage : material.baseColourMap;
  const Image& image = point.image != nullptr ? *point.image : point.model.images[use.image];
  const glm::vec2 uv = uvFor(point, use);
  const glm::vec4 texel =
      holeAlpha(material) > 0 && colour.a > 0 && !use.nearest
          ? sampleCutOut(image, uv, use.wrapU, use.wrapV, holeAlpha(material) / colour.a)
          : sampleImage(image, uv, use.wrapU, use.wrapV, use.nearest);
  return colour * glm::vec4(linearFrom(texel), texel.a);
}

// Metal lets nothing through.
float transmissionAt(const MaterialPoint& point) {
  const Material& material = point.material;
  if (material.transmission == 0) return 0;
  return material.transmission * texelAt(point, material.transmissionMap).r *
         (1 - material.metallic * texelAt(point, material.metallicRoughnessMap).b);
}

float opacityAt(const MaterialPoint& point) {
  const float alpha = baseColour(point).a;
  if (point.material.alphaCutoff > 0 && alpha < point.material.alphaCutoff) return 0;
  return (point.material.blended ? alpha : 1) * (1 - transmissionAt(point));
}

bool isClear(const Model& model, const Part& part, std::uint32_t samples) {
  // The R2 sequence (Roberts 2018), folded onto the triangle.
  constexpr glm::vec2 kStep{0.7548777f, 0.5698403f};
  const Material& material = model.materials[part.material];
  if (!material.blended && material.alphaCutoff == 0 && material.transmission == 0) return false;
  if (part.triangleCount == 0) return false;
  const std::uint32_t each = samples / part.triangleCount + 1;
  glm::vec2 place(0.5f);
  for (const glm::uvec3 t : trianglesOf(model, part)) {
    for (std::uint32_t i = 0; i < each; ++i) {
      place = glm::fract(place + kStep);
      const glm::vec2 weights = place.x + place.y > 1 ? 1.f - place : place;
      if (opacityAt({model, material, t, weights}) > kSeeThrough) return false;
    }
  }
  return true;
}

}  // namespace

glm::vec4 surfaceColour(const MaterialPoint& point) {
  const Material& material = point.material;
  const glm::vec4 colour = baseColour(point);
  const bool onlyGlows = glm::vec3(material.baseColour) == glm::vec3(0) && point.image == nullptr;
  if (!onlyGlows) return colour;
  const glm::vec3 glow = material.emission * linearFrom(texelAt(point, material.emissionMap));
  return {glow / std::max({glow.r, glow.g, glow.b, 1.f}), colour.a};
}

bool mayHaveHoles(const Material& material) {
  return holeAlpha(material) > 0 || material.transmissionMap.image >= 0;
}

bool isHole(const MaterialPoint& point) {
  const Material& material = point.material;
  if (holeAlpha(material) > 0 && baseColour(point).a < holeAlpha(material)) return true;
  return material.transmissionMap.image >= 0 && transmissionAt(point) > kSeeThrough;
}

void findClearParts(Model& model) {
  // Enough to meet a whisker on its card, and few enough for a million instances.
  constexpr std::size_t kSamplesInPart = 16'384;
  constexpr std::size_t kSamplesInModel = 1'000'000;
  const auto samples =
      static_cast<std::uint32_t>(std::min(kSamplesInPart, kSamplesInModel / model.parts.size()));
  const auto judge = [&](std::size_t i) {
    model.parts[i].clear = isClear(model, model.parts[i], samples);
  };
  parallelFor(model.parts.size(), judge, 64);
}

}  // namespace pelage
