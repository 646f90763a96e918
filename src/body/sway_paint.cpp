#include "body/sway_paint.h"

#include "model/weld.h"

namespace pelage {
namespace {

float paintOf(const Vertex& vertex, SwayMask mask, const Image* texture, float backing) {
  switch (mask) {
    case SwayMask::U:
      return vertex.uv.x;
    case SwayMask::V:
      return vertex.uv.y;
    case SwayMask::Red:
      return vertex.colour.r;
    case SwayMask::Green:
      return vertex.colour.g;
    case SwayMask::Blue:
      return vertex.colour.b;
    case SwayMask::Alpha:
      return vertex.colour.a;
    case SwayMask::Texture: {
      // Repeating at exactly 0 or 1 would blend a pinned edge with the free one.
      const bool inside = glm::clamp(vertex.uv, 0.f, 1.f) == vertex.uv;
      const Wrap wrap = inside ? Wrap::Clamp : Wrap::Repeat;
      const glm::vec4 texel = sampleImage(*texture, vertex.uv, wrap, wrap);
      return glm::mix(backing, texel.r, texel.a);
    }
    default:
      return 0;
  }
}

}  // namespace

std::vector<glm::vec4> swayPaint(const Model& model, SwayMask mask, const Image* texture) {
  std::vector<glm::vec4> paint(model.vertices.size(), glm::vec4(0));
  if (mask == SwayMask::Height || mask == SwayMask::None) return paint;
  if (mask == SwayMask::Texture && texture == nullptr) return paint;

  const float backing = mask == SwayMask::Texture ? backingOf(*texture) : 0;
  std::vector<glm::vec3> positions;
  positions.reserve(paint.size());
  for (std::size_t v = 0; v < paint.size(); ++v) {
    paint[v].w = glm::clamp(paintOf(model.vertices[v], mask, texture, backing), 0.f, 1.f);
    positions.push_back(model.vertices[v].position);
  }
  // Vertices at one place share a gradient, so that split normals open no crack.
  const std::vector<std::uint32_t> weld = weldByPosition(positions);
  std::vector<glm::dvec4> sums(paint.size(), glm::dvec4(0));  // weighted by area, which is in w
  for (const glm::uvec3 triangle : model.triangles) {
    const glm::dvec3 ab = positions[triangle.y] - positions[triangle.x];
    const glm::dvec3 ac = positions[triangle.z] - positions[triangle.x];
    const double area = glm::length(glm::cross(ab, ac));
    if (area == 0) continue;
    const glm::dvec3 normal = glm::cross(ab, ac) / area;
    const double toB = paint[triangle.y].w - paint[triangle.x].w;
    const double toC = paint[triangle.z].w - paint[triangle.x].w;
    const glm::dvec4 weighted(glm::cross(toB * ac - toC * ab, normal), area);
    for (int corner = 0; corner < 3; ++corner) sums[weld[triangle[corner]]] += weighted;
  }
  for (std::size_t v = 0; v < paint.size(); ++v) {
    const glm::dvec4 sum = sums[weld[v]];
    if (sum.w > 0) paint[v] = glm::vec4(glm::dvec3(sum) / sum.w, paint[v].w);
  }
  return paint;
}

}  // namespace pelage
