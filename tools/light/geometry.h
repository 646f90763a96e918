#pragma once

#include <embree3/rtcore.h>

#include <glm/glm.hpp>
#include <optional>
#include <span>
#include <vector>

namespace pelage {

struct RayHit {
  glm::vec3 position{0};
  int span = -1;  // or skin
  // On a span: along it, with its direction there.
  float t = 0;
  glm::vec3 tangent{0};
  // On skin: the normal is the triangle's own, on the ray's side.
  unsigned triangle = 0;
  glm::vec3 weights{0};
  glm::vec3 normal{0};
};

// Skin and strands for rays to meet. Strands are ribbons that face each ray, as in Cycles.
class RayGeometry {
 public:
  // Each span has `pointsEach` points, with their radii. One of radius 0 is absent.
  RayGeometry(std::span<const glm::vec3> vertices, std::span<const glm::uvec3> triangles,
              std::vector<glm::vec4> points, unsigned pointsEach);
  ~RayGeometry();
  RayGeometry(const RayGeometry&) = delete;
  RayGeometry& operator=(const RayGeometry&) = delete;

  // A ray never meets the span that it leaves.
  std::optional<RayHit> intersect(const RayHit& from, glm::vec3 direction) const;
  bool occluded(const RayHit& from, glm::vec3 direction) const;

 private:
  template <class Vertex, class Index>
  void attach(RTCGeometryType type, RTCFormat vertexFormat, std::span<const Vertex> vertices,
              RTCFormat indexFormat, std::span<const Index> indices);

  std::vector<glm::vec4> points_;
  std::vector<unsigned> segments_;  // the first point of each
  unsigned pointsEach_;
  RTCDevice device_;
  RTCScene scene_;
};

}  // namespace pelage
