#pragma once

#include <glm/gtc/constants.hpp>
#include <memory>

#include "model/analysis/analysis.h"
#include "model/finish.h"

namespace pelage {

// A mesh for Figure.
struct Shape {
  std::vector<glm::vec3> points;
  std::vector<glm::uvec4> quads;

  // An ellipsoid, or the band of it between two shares of the way from its bottom to its top.
  static Shape ball(glm::vec3 centre, glm::vec3 radii, float from = 0, float to = 1) {
    constexpr std::uint32_t kRings = 12;
    constexpr std::uint32_t kRound = 20;
    Shape shape;
    for (std::uint32_t ring = 0; ring <= kRings; ++ring) {
      const float share = glm::mix(from, to, static_cast<float>(ring) / kRings);
      const float across = share == 1 ? 0 : std::sin(share * glm::pi<float>());
      for (std::uint32_t i = 0; i < kRound; ++i) {
        const float turn = glm::two_pi<float>() * static_cast<float>(i) / kRound;
        shape.points.push_back(centre + radii * glm::vec3(across * std::sin(turn),
                                                          -std::cos(share * glm::pi<float>()),
                                                          across * std::cos(turn)));
        const glm::uvec2 upper = ring * kRound + glm::uvec2(i, (i + 1) % kRound);
        if (ring > 0) shape.quads.emplace_back(upper - kRound, upper.y, upper.x);
      }
    }
    return shape;
  }
  static Shape ball(glm::vec3 centre, float radius) { return ball(centre, glm::vec3(radius)); }

  static Shape box(glm::vec3 low, glm::vec3 high) {
    Shape shape{
        {}, {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}}};
    for (int i = 0; i < 8; ++i) shape.points.push_back(Bounds{low, high}.corner(i));
    return shape;
  }

  // Faces along the cross product of `u` and `v`.
  static Shape sheet(glm::vec3 centre, glm::vec3 u, glm::vec3 v) {
    return {{centre - u - v, centre + u - v, centre + u + v, centre - u + v}, {{0, 1, 2, 3}}};
  }

  // Its quads are then cut along their other diagonal.
  Shape reversed() const {
    Shape shape = *this;
    for (glm::uvec4& quad : shape.quads) quad = {quad.w, quad.z, quad.y, quad.x};
    return shape;
  }
  Shape operator+(const Shape& other) const {
    Shape shape = *this;
    shape.points.insert(shape.points.end(), other.points.begin(), other.points.end());
    for (const glm::uvec4 quad : other.quads) {
      shape.quads.push_back(quad + static_cast<std::uint32_t>(points.size()));
    }
    return shape;
  }
};

// An animal 2 long and 1 high, that stands on the origin.
inline Shape animal() {
  return Shape::ball({0, 0.5f, 0}, glm::vec3(0.5f, 0.5f, 1));
}

// Builds a model of rigid parts. Part i has node, joint and material i.
struct Figure {
  Figure& add(const std::string& name, const Shape& shape, const Material& material = {}) {
    const auto index = static_cast<std::uint32_t>(model.parts.size());
    const auto first = static_cast<std::uint32_t>(model.vertices.size());
    Part part{name, index, static_cast<std::uint32_t>(model.triangles.size())};
    part.node = index;
    for (const glm::vec3 point : shape.points) {
      model.vertices.push_back({.position = point, .normal = {0, 0, 0}});
      model.influences.push_back({index});
      model.influenceStart.push_back(model.influences.size());
    }
    for (const glm::uvec4 quad : shape.quads) {
      model.triangles.push_back(first + glm::uvec3(quad.x, quad.y, quad.z));
      model.triangles.push_back(first + glm::uvec3(quad.x, quad.z, quad.w));
      part.triangleCount += 2;
    }
    model.parts.push_back(part);
    model.materials.push_back(material);
    model.nodes.push_back({.name = name});
    model.joints.push_back({.node = index});
    return *this;
  }

  // Keys the last part in the one clip.
  Figure& key(Channel::Path path, const std::vector<float>& times, const std::vector<float>& values,
              Channel::Interpolation interpolation = Channel::Interpolation::Linear) {
    model.clips.resize(1, {.name = "clip"});
    model.clips[0].duration = std::max(model.clips[0].duration, times.back());
    model.clips[0].channels.push_back(
        {model.parts.back().node, path, interpolation, times, values});
    return *this;
  }
  Figure& move(const std::vector<float>& times, const std::vector<float>& places) {
    return key(Channel::Path::Translation, times, places);
  }
  Figure& scale(const std::vector<float>& times, const std::vector<float>& scales) {
    std::vector<float> values;
    for (const float one : scales) values.insert(values.end(), 3, one);
    return key(Channel::Path::Scale, times, values);
  }

  Model read(const BodyChoices& choices = {}) const {
    return readBody(finishModel(model), choices);
  }
  std::shared_ptr<const Model> shared(const BodyChoices& choices = {}) const {
    return std::make_shared<const Model>(read(choices));
  }

  Model model{.influenceStart = {0}};
};

}  // namespace pelage
