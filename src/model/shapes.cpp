#include "model/shapes.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/gtc/constants.hpp>
#include <map>
#include <unordered_map>

#include "model/finish.h"
#include "model/geometry.h"
#include "model/scenery/scenery.h"

namespace pelage {

namespace {

struct SphereMesh {
  std::vector<glm::vec3> points;
  std::vector<glm::uvec3> triangles;
};

// With a vertex at each pole, and two rings of five between.
SphereMesh icosahedron() {
  SphereMesh mesh;
  for (std::uint32_t i = 0; i < 10; ++i) {
    const float angle = glm::two_pi<float>() * static_cast<float>(i) / 10;
    const bool upper = i % 2 == 0;
    mesh.points.push_back(
        glm::normalize(glm::vec3(std::sin(angle), upper ? 0.5f : -0.5f, std::cos(angle))));
    const std::uint32_t next = (i + 1) % 10;
    const std::uint32_t afterNext = (i + 2) % 10;
    mesh.triangles.push_back(upper ? glm::uvec3(i, next, afterNext)
                                   : glm::uvec3(i, afterNext, next));
    mesh.triangles.push_back(upper ? glm::uvec3(10, i, afterNext) : glm::uvec3(11, afterNext, i));
  }
  mesh.points.emplace_back(0, 1, 0);
  mesh.points.emplace_back(0, -1, 0);
  return mesh;
}

void quarterSphere(SphereMesh& mesh) {
  std::unordered_map<std::uint64_t, std::uint32_t> middles;
  const auto middle = [&](std::uint32_t a, std::uint32_t b) {
    const auto [entry, added] = middles.try_emplace(edgeKey(a, b), mesh.points.size());
    if (added) mesh.points.push_back(glm::normalize(mesh.points[a] + mesh.points[b]));
    return entry->second;
  };
  std::vector<glm::uvec3> finer;
  for (const glm::uvec3 t : mesh.triangles) {
    const glm::uvec3 m{middle(t.x, t.y), middle(t.y, t.z), middle(t.z, t.x)};
    finer.insert(finer.end(), {{t.x, m.x, m.z}, {m.x, t.y, m.y}, {m.z, m.y, t.z}, m});
  }
  mesh.triangles = std::move(finer);
}

// 20,480 triangles, radius 1. U is longitude with its seam at -Z, and V runs from pole to pole.
Model icosphere(int /*subdivisions*/) {
  SphereMesh mesh = icosahedron();
  for (int level = 0; level < 5; ++level) quarterSphere(mesh);

  const auto longitude = [](glm::vec3 p) {
    return 0.5f + std::atan2(p.x, p.z) / glm::two_pi<float>();
  };
  Model model;
  model.hasUvs = true;
  std::map<std::pair<std::uint32_t, float>, std::uint32_t> vertexAt;
  for (glm::uvec3 triangle : mesh.triangles) {
    const float centre =
        longitude(mesh.points[triangle.x] + mesh.points[triangle.y] + mesh.points[triangle.z]);
    for (int i = 0; i < 3; ++i) {
      const glm::vec3 point = mesh.points[triangle[i]];
      float u = std::abs(point.y) == 1 ? centre : longitude(point);
      u += std::round(centre - u);  // on the triangle's own side of the seam
      const auto [entry, added] = vertexAt.try_emplace({triangle[i], u}, model.vertices.size());
      const glm::vec2 uv(u, std::acos(point.y) / glm::pi<float>());
      if (added) model.vertices.push_back({.position = point, .normal = point, .uv = uv});
      triangle[i] = entry->second;
    }
    model.triangles.push_back(triangle);
  }
  return finishModel(std::move(model));
}

struct NamedShape {
  std::string_view name;
  Model (*make)(int subdivisions);
};

constexpr std::array kShapes{
    NamedShape{"icosphere", icosphere},    NamedShape{"flag", scenery::flag},
    NamedShape{"banner", scenery::banner}, NamedShape{"pole", scenery::pole},
    NamedShape{"water", scenery::water},   NamedShape{"buoy", scenery::buoy},
    NamedShape{"tuft", scenery::tuft},     NamedShape{"tree", scenery::tree},
};

}  // namespace

std::optional<Model> makeShape(std::string_view name, int subdivisions) {
  for (const NamedShape& shape : kShapes) {
    if (shape.name == name) return shape.make(subdivisions);
  }
  return {};
}

}  // namespace pelage
