#include "model/scenery/mesh_kit.h"

#include <glm/gtc/constants.hpp>

#include "core/colour.h"
#include "core/parallel.h"

namespace pelage::scenery {

void beginPart(Model& model, Material material) {
  model.parts.push_back({.name = material.name,
                         .material = static_cast<std::uint32_t>(model.materials.size()),
                         .firstTriangle = static_cast<std::uint32_t>(model.triangles.size())});
  model.materials.push_back(std::move(material));
  model.hasUvs = true;
}

void addTriangle(Model& model, glm::uvec3 triangle) {
  model.triangles.push_back(triangle);
  ++model.parts.back().triangleCount;
}

void addSheet(Model& model, glm::ivec2 cells, const std::function<Vertex(glm::ivec2)>& vertexAt) {
  const auto stride = static_cast<std::uint32_t>(cells.x + 1);
  for (int row = 0; row <= cells.y; ++row) {
    for (int column = 0; column <= cells.x; ++column) {
      const auto last = static_cast<std::uint32_t>(model.vertices.size());
      model.vertices.push_back(vertexAt({column, row}));
      if (row == 0 || column == 0) continue;
      addTriangle(model, {last - stride - 1, last - 1, last});
      addTriangle(model, {last - stride - 1, last, last - stride});
    }
  }
}

void addTube(Model& model, std::span<const TubeRing> rings, int sides) {
  const int last = static_cast<int>(rings.size()) - 1;
  // Each ring's frame is the last one's turned as little as possible, so the tube does not twist.
  glm::vec3 across = glm::normalize(glm::vec3(1, 0.01f, 0.02f));
  glm::vec3 along(0, 1, 0);
  float distance = 0;
  addSheet(model, {sides, last}, [&](glm::ivec2 at) {
    const TubeRing& ring = rings[at.y];
    if (at.x == 0) {
      const glm::vec3 before = rings[std::max(at.y - 1, 0)].centre;
      const glm::vec3 chord = rings[std::min(at.y + 1, last)].centre - before;
      if (chord != glm::vec3(0)) along = glm::normalize(chord);
      across = glm::normalize(across - along * glm::dot(across, along));
      distance += glm::distance(ring.centre, before);
    }
    const float turn = static_cast<float>(at.x) / static_cast<float>(sides);
    const float angle = glm::two_pi<float>() * (at.x == sides ? 0 : turn);
    const glm::vec3 out = across * std::cos(angle) + glm::cross(across, along) * std::sin(angle);
    return Vertex{.position = ring.centre + out * ring.radius,
                  .normal = glm::vec3(0),
                  .uv = {turn, distance},
                  .colour = ring.colour};
  });
}

Image paintImage(glm::ivec2 size, const std::function<glm::vec3(glm::vec2)>& colourAt) {
  Image image{.size = size};
  const auto width = static_cast<std::size_t>(size.x);
  image.pixels.resize(width * size.y);
  parallelFor(image.pixels.size(), [&](std::size_t i) {
    const std::size_t row = i / width;
    const glm::vec3 colour = colourAt((glm::vec2(i % width, row) + 0.5f) / glm::vec2(size));
    image.pixels[i] = glm::round(glm::vec4(glm::clamp(colour, 0.f, 1.f), 1) * 255.f);
  });
  return image;
}

Image paintNormalMap(glm::ivec2 size, glm::vec2 extent,
                     const std::function<float(glm::vec2)>& heightAt) {
  const glm::vec2 texel = 1.f / glm::vec2(size);
  return paintImage(size, [&](glm::vec2 uv) {
    const glm::vec2 ahead(heightAt(uv + glm::vec2(texel.x, 0)),
                          heightAt(uv - glm::vec2(0, texel.y)));
    const glm::vec2 slope = (ahead - heightAt(uv)) / (texel * extent);
    return glm::normalize(glm::vec3(-slope, 1)) * 0.5f + 0.5f;
  });
}

float smoothNoise(glm::vec2 p, int periodX) {
  const glm::ivec2 cell = glm::floor(p);
  const auto corner = [&](int x, int y) {
    const auto column = static_cast<std::uint32_t>(((cell.x + x) % periodX + periodX) % periodX);
    std::uint32_t bits =
        column * 0x9e3779b1U + static_cast<std::uint32_t>(cell.y + y) * 0x85ebca77U;
    bits = (bits ^ (bits >> 15U)) * 0x846ca68bU;
    return static_cast<float>(bits >> 8U) / 16777216.f;
  };
  const glm::vec2 f = glm::smoothstep(0.f, 1.f, p - glm::vec2(cell));
  return glm::mix(glm::mix(corner(0, 0), corner(1, 0), f.x),
                  glm::mix(corner(0, 1), corner(1, 1), f.x), f.y);
}

glm::vec4 linearColour(unsigned rgb) {
  return {Colour::hex(rgb).linear(), 1};
}

}  // namespace pelage::scenery
