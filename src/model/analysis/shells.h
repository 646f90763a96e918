#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "model/model.h"

namespace pelage {

using TriangleMask = std::vector<bool>;

// The triangle's normal times its area.
inline glm::dvec3 areaVector(glm::uvec3 t, std::span<const glm::vec3> p) {
  return 0.5 * glm::cross(glm::dvec3(p[t.y] - p[t.x]), glm::dvec3(p[t.z] - p[t.x]));
}

// Sums over some triangles, which need not form a closed surface.
struct SurfaceSums {
  std::uint32_t triangles = 0;
  Bounds bounds;
  double area = 0;
  glm::dvec3 opening{0};  // the sum of the area vectors, which cancel on a closed surface

  void add(glm::uvec3 triangle, std::span<const glm::vec3> positions);

  // The volume that it wraps, over its area to the power 1.5: 0.094 for a ball, 0 for a sheet, and
  // negative if it is inside out.
  double plumpness() const;
  // Whether it goes most of the way round something, as a ball or a tube does and a bowl does not.
  bool wraps() const;
  bool solid() const;
  bool insideOut() const;
  // Its faces cancel, as when each has a copy that faces the other way.
  bool hollow() const { return wraps() && !solid() && !insideOut(); }

 private:
  glm::dvec3 origin_{0};  // the first corner, which the moments are about
  glm::dvec3 moment_{0};
  double flux_ = 0;
};

// The connected pieces of a mesh, with vertices at one place taken as one. Pieces of different
// parts that touch at only one place stay apart, as a foot on a vertex of the floor does.
struct Shells {
  static constexpr std::uint32_t kNone = ~0U;

  std::vector<SurfaceSums> list;
  std::vector<std::uint32_t> ofTriangle;  // indices into `list`, or kNone
  std::vector<std::uint32_t> ofVertex;
  std::vector<std::uint32_t> weld;  // as weldByPosition() gives it

  Bounds bounds() const;
  // The triangles of the shells that are `chosen`; empty if none is.
  TriangleMask trianglesOf(const std::vector<bool>& chosen) const;
};

Shells findShells(const Model& model, std::span<const glm::vec3> positions,
                  const TriangleMask& counted);

// A shell in some pose.
struct ShellBox {
  Bounds bounds;
  double area = 0;
};

// Which of them belong with the bulk of the area. A small one does not if more than `gap` times the
// bulk's longest side lies between them, and the larger it is, the farther off it may be.
std::vector<bool> withBulk(std::span<const ShellBox> boxes, float gap);

}  // namespace pelage
