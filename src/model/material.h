#pragma once

#include <array>

#include "model/model.h"

// A material at a point of the mesh, by the rules that shaders/body/material.glsl draws it with.
namespace pelage {

inline constexpr std::array kMaterialMaps{
    &Material::baseColourMap,        &Material::normalMap,
    &Material::occlusionMap,         &Material::emissionMap,
    &Material::metallicRoughnessMap, &Material::transmissionMap};

struct MaterialPoint {
  const Model& model;
  const Material& material;
  glm::uvec3 corners;
  glm::vec2 weights;             // of the second and third corners
  const Image* image = nullptr;  // stands in for the base colour and its texture
};

// The linear colour that the surface has for the eye, and its alpha. Holes lend it no colour. A
// black material that glows, as baked scans do, has the colour of its glow.
glm::vec4 surfaceColour(const MaterialPoint& point);

// Whether the material can have holes: cut out, blended away or made of glass in places.
bool mayHaveHoles(const Material& material);
bool isHole(const MaterialPoint& point);

// Sets Part::clear.
void findClearParts(Model& model);

}  // namespace pelage
