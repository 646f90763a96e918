#pragma once

#include <functional>
#include <random>
#include <span>

#include "model/model.h"

namespace pelage::scenery {

// Triangles added from now on have this material.
void beginPart(Model& model, Material material);

void addTriangle(Model& model, glm::uvec3 triangle);

// A sheet of `cells`. With columns to the right and rows going down, its front faces the viewer.
void addSheet(Model& model, glm::ivec2 cells, const std::function<Vertex(glm::ivec2)>& vertexAt);

struct TubeRing {
  glm::vec3 centre{0};
  float radius = 0;
  glm::vec4 colour{1};
};
// An open tube through the rings. U runs round it, and V is the distance along it in metres.
// It has no normals: finishModel supplies them.
void addTube(Model& model, std::span<const TubeRing> rings, int sides);

// `colourAt` takes the UV of each texel's centre and returns channels from 0 to 1.
Image paintImage(glm::ivec2 size, const std::function<glm::vec3(glm::vec2)>& colourAt);

// A tangent-space normal map, with green up the image, of heights in the same unit as `extent`.
Image paintNormalMap(glm::ivec2 size, glm::vec2 extent,
                     const std::function<float(glm::vec2)>& heightAt);

// Smooth, from 0 to 1, with cells of 1. It repeats every `periodX` cells in X.
float smoothNoise(glm::vec2 p, int periodX = 1024);

// Linear and opaque, from 0xRRGGBB.
glm::vec4 linearColour(unsigned rgb);

// The same numbers with every standard library, which the standard's distributions do not promise.
class Random {
 public:
  explicit Random(unsigned seed) : engine_(seed) {}
  float between(float low, float high) {
    return glm::mix(low, high, static_cast<float>(engine_() >> 8U) / 16777216.f);
  }
  glm::vec3 inCube() { return glm::vec3{between(-1, 1), between(-1, 1), between(-1, 1)}; }

 private:
  std::mt19937 engine_;
};

}  // namespace pelage::scenery
