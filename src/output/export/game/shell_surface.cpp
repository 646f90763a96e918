#include "output/export/game/shell_surface.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <map>

#include "core/disjoint_sets.h"
#include "model/weld.h"
#include "output/export/game/fur_meshes.h"

namespace pelage {
namespace {

constexpr float kGutter = 3;  // texels round a chart

// Its vertices are some of the body's own, so they are skinned just as those are.
std::vector<glm::uvec3> simplified(const Model& body, std::span<const glm::uvec3> skin,
                                   std::size_t most, float& error) {
  std::vector<glm::vec3> positions(body.vertices.size());
  std::ranges::transform(body.vertices, positions.begin(), &Vertex::position);
  const std::vector<std::uint32_t> weld = weldByPosition(positions);
  // Numbered afresh, since the simplifier takes two vertices at one place for a seam.
  std::vector<std::uint32_t> numbers(positions.size(), ~0U);
  std::vector<std::uint32_t> sources;
  std::vector<glm::vec3> points;
  std::vector<std::uint32_t> indices;
  for (const glm::uvec3 t : skin) {
    for (const std::uint32_t v : {t.x, t.y, t.z}) {
      if (numbers[weld[v]] == ~0U) {
        numbers[weld[v]] = static_cast<std::uint32_t>(points.size());
        sources.push_back(v);
        points.push_back(positions[v]);
      }
      indices.push_back(numbers[weld[v]]);
    }
  }
  if (skin.size() > most) {
    indices.resize(meshopt_simplify(indices.data(), indices.data(), indices.size(), &points[0].x,
                                    points.size(), sizeof(glm::vec3), 3 * most, 1, 0, &error));
  }
  if (indices.size() > 3 * most) {  // it has too many pieces to keep them apart
    indices.resize(meshopt_simplifySloppy(indices.data(), indices.data(), indices.size(),
                                          &points[0].x, points.size(), sizeof(glm::vec3), 3 * most,
                                          1, &error));
  }
  error *= meshopt_simplifyScale(&points[0].x, points.size(), sizeof(glm::vec3));
  std::vector<glm::uvec3> triangles;
  for (std::size_t i = 0; i + 2 < std::min(indices.size(), 3 * most); i += 3) {
    triangles.emplace_back(sources[indices[i]], sources[indices[i + 1]], sources[indices[i + 2]]);
  }
  return triangles;
}

// Each triangle is seen along the axis that it faces most, so a vertex is split among up to six.
// Those that then share a vertex are a chart. The coordinates are left in the body's units.
DisjointSets project(const Model& body, std::span<const glm::uvec3> skin, ShellSurface& surface) {
  std::map<std::pair<std::uint32_t, int>, std::uint32_t> vertices;
  const auto at = [&](std::uint32_t v) { return body.vertices[v].position; };
  for (const glm::uvec3 t : skin) {
    const glm::vec3 normal = glm::cross(at(t.y) - at(t.x), at(t.z) - at(t.x));
    const glm::vec3 size = glm::abs(normal);
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    if (size[axis] == 0) continue;
    glm::uvec3& triangle = surface.triangles.emplace_back();
    for (int i = 0; i < 3; ++i) {
      const auto [entry, added] =
          vertices.try_emplace({t[i], normal[axis] > 0 ? axis : axis + 3}, surface.sources.size());
      triangle[i] = entry->second;
      if (!added) continue;
      surface.sources.push_back(t[i]);
      surface.texelCoords.emplace_back(at(t[i])[(axis + 1) % 3], at(t[i])[(axis + 2) % 3]);
    }
  }
  DisjointSets charts(surface.sources.size());
  for (const glm::uvec3 t : surface.triangles) {
    charts.join(t.x, t.y);
    charts.join(t.x, t.z);
  }
  return charts;
}

// Shelf packing, tallest first. The texel size grows until all charts fit.
void pack(DisjointSets charts, float texel, ShellSurface& surface) {
  constexpr float kLargestSide = 2048;
  constexpr float kHugeSide = 16384;  // that only countless specks need
  std::map<std::uint32_t, Bounds> boxes;
  for (std::uint32_t v = 0; v < surface.texelCoords.size(); ++v) {
    boxes[charts.find(v)].add(glm::vec3(surface.texelCoords[v], 0));
  }
  std::vector<std::uint32_t> order;
  for (const auto& [chart, box] : boxes) order.push_back(chart);
  std::ranges::stable_sort(order, std::greater(),
                           [&](std::uint32_t c) { return boxes[c].size().y; });
  const float gutters = (2 * kGutter + 1) * std::sqrt(static_cast<float>(order.size()));
  const float largest = std::clamp(2 * gutters, kLargestSide, kHugeSide);
  std::map<std::uint32_t, glm::vec2> corners;
  for (;; texel *= 1.1f) {
    const auto sizeOf = [&](std::uint32_t c) {
      return glm::ceil(glm::vec2(boxes[c].size()) / texel + 2 * kGutter);
    };
    float area = 0;
    float width = 0;
    for (const std::uint32_t chart : order) {
      area += sizeOf(chart).x * sizeOf(chart).y;
      width = std::max(width, sizeOf(chart).x);
    }
    width = std::max(width, 1.05f * std::sqrt(area));
    glm::vec2 next(0);
    float bottom = 0;
    for (const std::uint32_t chart : order) {
      if (next.x + sizeOf(chart).x > width) next = {0, bottom};
      corners[chart] = next + kGutter;
      next.x += sizeOf(chart).x;
      bottom = std::max(bottom, next.y + sizeOf(chart).y);
    }
    // Engines compress textures in blocks of four.
    surface.size = 4 * glm::ivec2(glm::ceil(glm::vec2(width, bottom) / 4.f));
    if (std::max(width, bottom) <= largest) break;
  }
  for (std::uint32_t v = 0; v < surface.texelCoords.size(); ++v) {
    const std::uint32_t chart = charts.find(v);
    surface.texelCoords[v] =
        corners[chart] + (surface.texelCoords[v] - glm::vec2(boxes[chart].min)) / texel;
  }
}

float distanceToEdge(glm::vec2 point, glm::vec2 from, glm::vec2 to) {
  const glm::vec2 edge = to - from;
  const float along = glm::dot(point - from, edge) / std::max(glm::dot(edge, edge), 1e-12f);
  return glm::distance(point, from + std::clamp(along, 0.f, 1.f) * edge);
}

void findTriangles(ShellSurface& surface) {
  const std::size_t texels = static_cast<std::size_t>(surface.size.x) * surface.size.y;
  surface.triangleAt.assign(texels, ShellSurface::kNoTriangle);
  std::vector<float> distances(texels, kGutter);
  for (std::uint32_t t = 0; t < surface.triangles.size(); ++t) {
    const glm::vec2 a = surface.texelCoords[surface.triangles[t].x];
    const glm::vec2 b = surface.texelCoords[surface.triangles[t].y];
    const glm::vec2 c = surface.texelCoords[surface.triangles[t].z];
    const glm::ivec2 first = glm::max(glm::min(a, glm::min(b, c)) - kGutter, 0.f);
    const glm::ivec2 end =
        glm::min(glm::ivec2(glm::max(a, glm::max(b, c)) + kGutter) + 1, surface.size);
    for (int y = first.y; y < end.y; ++y) {
      for (int x = first.x; x < end.x; ++x) {
        const std::size_t texel = static_cast<std::size_t>(y) * surface.size.x + x;
        if (distances[texel] == 0) continue;
        const glm::vec2 p = glm::vec2(x, y) + 0.5f;
        const bool inside =
            glm::all(glm::greaterThanEqual(surface.weightsAt(t, {x, y}), glm::vec3(0)));
        const float distance = inside ? 0
                                      : std::min({distanceToEdge(p, a, b), distanceToEdge(p, b, c),
                                                  distanceToEdge(p, c, a)});
        if (distance >= distances[texel]) continue;
        distances[texel] = distance;
        surface.triangleAt[texel] = t;
      }
    }
  }
}

}  // namespace

float areaOf(const Model& body, std::span<const glm::uvec3> skin) {
  const auto at = [&](std::uint32_t v) { return body.vertices[v].position; };
  double area = 0;
  for (const glm::uvec3 t : skin)
    area += glm::length(glm::cross(at(t.y) - at(t.x), at(t.z) - at(t.x))) / 2;
  return static_cast<float>(area);
}

ShellSurface::ShellSurface(const Model& body, std::span<const glm::uvec3> skin, std::size_t most,
                           float texels) {
  const std::vector<glm::uvec3> kept = simplified(body, skin, most, error);
  DisjointSets charts = project(body, kept, *this);
  if (triangles.empty()) return;
  pack(std::move(charts), std::sqrt(areaOf(body, kept) / texels), *this);
  findTriangles(*this);
}

glm::vec3 ShellSurface::weightsAt(std::uint32_t triangle, glm::ivec2 texel) const {
  const glm::uvec3 t = triangles[triangle];
  const glm::vec2 b = texelCoords[t.y] - texelCoords[t.x];
  const glm::vec2 c = texelCoords[t.z] - texelCoords[t.x];
  const glm::vec2 p = glm::vec2(texel) + 0.5f - texelCoords[t.x];
  const float area = b.x * c.y - b.y * c.x;
  if (area == 0) return {2, -0.5f, -0.5f};
  const glm::vec2 others = glm::vec2(p.x * c.y - p.y * c.x, b.x * p.y - b.y * p.x) / area;
  return {1 - others.x - others.y, others};
}

}  // namespace pelage
