#include "model/colours.h"

#include <algorithm>

namespace pelage {
namespace {

// Linear. The darkest default is 3ds Max's and Maya's mid grey, times a diffuse weight of 0.8.
constexpr float kDarkestDefault = 0.2f;
// Rounding, and the faint blue of some exporters' default grey.
constexpr float kTolerance = 0.03f;

bool alike(glm::vec3 a, glm::vec3 b) {
  return glm::all(glm::lessThanEqual(glm::abs(a - b), glm::vec3(kTolerance)));
}

}  // namespace

bool hasColours(const Model& model) {
  if (model.parts.empty() || model.vertices.empty()) return false;
  const glm::vec3 base = model.materials[model.parts[0].material].baseColour;
  const glm::vec3 tint = model.vertices[0].colour;
  const glm::vec3 colour = base * tint;
  if (colour.g < kDarkestDefault || !alike(colour, glm::vec3(colour.g))) return true;
  const auto otherMaterial = [&](const Part& part) {
    const Material& material = model.materials[part.material];
    return material.baseColourMap.image >= 0 || !alike(material.baseColour, base);
  };
  const auto otherTint = [&](const Vertex& vertex) { return !alike(vertex.colour, tint); };
  return std::ranges::any_of(model.parts, otherMaterial) ||
         std::ranges::any_of(model.vertices, otherTint);
}

}  // namespace pelage
