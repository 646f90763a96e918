// The skin is gathered into a few thousand facets, whatever its triangles. A facet's bulk is the
// share of a soft ball just under it that lies inside the body. The divergence theorem makes that a
// sum over the facets, a blurred winding number (Barill et al. 2018), which needs no closed or
// connected mesh. A limb's axis is the direction in which the normals in that ball vary least.

#include <algorithm>
#include <array>
#include <glm/gtc/constants.hpp>

#include "core/parallel.h"
#include "core/vectors.h"
#include "groom/fit/measures.h"

namespace pelage {

namespace {

// As shares of SurfaceMetrics::span.
constexpr float kBallRadius = 0.15f;  // about a trunk's radius, so that limbs fill little of it
constexpr float kFacetSize = 0.04f;   // about a shin's width

constexpr float kMostFacetsASide = 64;     // bounds the lattice of a long, thin body
constexpr std::size_t kMostFacets = 8000;  // the work is their square; only foliage has more
constexpr float kSamplesASide = 6;         // of a facet

struct Facet {
  glm::vec3 centre{0};
  glm::vec3 outward{0};  // the normal times the area
  float area = 0;
  bool furred = false;
  float bulk = 0;
  glm::vec3 flow{0};
};

// A facet is the skin in one cube that faces one of six ways, so that thin parts keep both sides.
std::vector<Facet> gatherFacets(const RestSurface& surface, const SurfaceMetrics& metrics,
                                float size) {
  Lattice<std::array<std::uint32_t, 6>> numbers(metrics.bounds, size, {});  // from 1
  std::vector<Facet> facets;
  const std::vector<glm::vec3>& p = surface.positions();
  for (std::uint32_t t = 0; t < metrics.areas.size(); ++t) {
    const glm::uvec3 v = surface.model().triangles[t];
    const glm::vec3 normal = unitOr(glm::cross(p[v.y] - p[v.x], p[v.z] - p[v.x]), glm::vec3(0));
    const glm::vec3 lean = glm::abs(normal);
    const int axis = lean.x > std::max(lean.y, lean.z) ? 0 : 1 + static_cast<int>(lean.z > lean.y);
    metrics.sample(t, size / kSamplesASide, [&](SurfacePoint point, float area) {
      const glm::vec3 position = surface.position(point);
      std::uint32_t& number = numbers.nearest(position)[normal[axis] < 0 ? axis : axis + 3];
      if (number == 0) {
        facets.emplace_back();
        number = facets.size();
      }
      Facet& facet = facets[number - 1];
      facet.area += area;
      facet.centre += (position - facet.centre) * (area / facet.area);
      facet.outward += normal * area;
      facet.furred = facet.furred || surface.furred(t);
    });
  }
  return facets;
}

float bulkAt(const std::vector<Facet>& facets, glm::vec3 point, float radius) {
  float sum = 0;
  for (const Facet& facet : facets) {
    const glm::vec3 offset = (facet.centre - point) / radius;
    const float s2 = glm::dot(offset, offset);
    // The mass within s of a ball of density (1 - s²)², over s³.
    const float pull = s2 < 1 ? (35 + s2 * (15 * s2 - 42)) / 8 : 1 / (s2 * std::sqrt(s2));
    sum += glm::dot(offset, facet.outward) * pull;
  }
  return sum / (4 * glm::pi<float>() * radius * radius);
}

// Either way along the limb; 1 long on a clear one, and 0 on a ball or a plane.
glm::vec3 limbAxisAt(const std::vector<Facet>& facets, const Facet& here, float radius) {
  const glm::vec3 normal = unitOr(here.outward, {0, 1, 0});
  const glm::vec3 x = anyPerpendicular(normal);
  const glm::vec3 y = glm::cross(normal, x);
  glm::vec2 doubled(0);  // the normals' tilts with their angles doubled, so that opposites agree
  float total = 0;
  for (const Facet& facet : facets) {
    const glm::vec3 offset = (facet.centre - here.centre) / radius;
    const float weight = 1 - glm::dot(offset, offset);
    if (weight <= 0) continue;
    const glm::vec2 tilt =
        glm::vec2(glm::dot(facet.outward, x), glm::dot(facet.outward, y)) / facet.area;
    doubled +=
        glm::vec2(tilt.x * tilt.x - tilt.y * tilt.y, 2 * tilt.x * tilt.y) * (weight * facet.area);
    total += weight * facet.area;
  }
  // How much more the normals tilt one way than the other: 0 on a ball, and 0.5 round a thin tube.
  constexpr float kNoLimb = 0.05f;
  constexpr float kClearLimb = 0.35f;
  const float across = 0.5f * std::atan2(doubled.y, doubled.x);
  return (y * std::cos(across) - x * std::sin(across)) *
         glm::smoothstep(kNoLimb, kClearLimb, glm::length(doubled) / total);
}

// The bulk that half of the furred skin exceeds, or that of a stout body if that is less.
float trunkBulk(std::vector<Facet> facets) {
  constexpr float kStout = 0.55f;  // just under a ball's, so that a ball is all trunk
  std::erase_if(facets, [](const Facet& facet) { return !facet.furred; });
  std::ranges::sort(facets, {}, &Facet::bulk);
  float left = 0;
  for (const Facet& facet : facets) left += facet.area / 2;
  for (const Facet& facet : facets) {
    left -= facet.area;
    if (left <= 0) return std::clamp(facet.bulk, 0.f, kStout);
  }
  return 0;
}

// 1 for a closed skin, and 0 for a bowl or anything flatter.
float closure(const std::vector<Facet>& facets, const SurfaceMetrics& metrics) {
  // The length of the summed area vectors, over the area. Half a ball has 0.5.
  constexpr float kClosed = 0.2f;
  constexpr float kOpen = 0.45f;
  glm::dvec3 sum(0);
  for (const Facet& facet : facets) sum += facet.outward;
  return 1 - glm::smoothstep(kClosed, kOpen, static_cast<float>(glm::length(sum) / metrics.area));
}

}  // namespace

Lattice<glm::vec4> measureThickness(const RestSurface& surface, const SurfaceMetrics& metrics,
                                    glm::vec3 up, glm::vec3 comb) {
  const float size =
      std::max(kFacetSize * metrics.span, metrics.bounds.longestSide() / kMostFacetsASide);
  const float radius = size * kBallRadius / kFacetSize;
  std::vector<Facet> facets = gatherFacets(surface, metrics, size);
  const float closed = closure(facets, metrics);
  if (closed == 0 || facets.size() > kMostFacets) return {};

  // An axis has two ends, and fur runs to the one that `way` points to. That is the comb with less
  // of its fall, so that a muzzle that dips is combed back; and it turns outward away from the
  // middle, so that an arm that is held out is combed to its hand.
  constexpr float kFallRemoved = 0.45f;
  constexpr float kMostOutward = 1.5f;  // against the comb's 1
  constexpr float kDecisiveness = 3;    // an axis within 70 degrees of `way` is followed in full
  const glm::vec3 lead = unitOr(comb - kFallRemoved * up * glm::dot(comb, up), glm::vec3(0));
  const glm::vec3 sideways = unitOr(glm::cross(up, comb), glm::vec3(0));
  constexpr float kDepth = 0.2f;  // of the ball's centre under the skin, in radii
  const auto measure = [&](std::size_t i) {
    Facet& facet = facets[i];
    const glm::vec3 normal = unitOr(facet.outward, glm::vec3(0));
    facet.bulk = bulkAt(facets, facet.centre - normal * (kDepth * radius), radius);
    const glm::vec3 axis = limbAxisAt(facets, facet, radius);
    const float out = glm::dot(facet.centre - metrics.bounds.centre(), sideways) / radius;
    const glm::vec3 way =
        lead + sideways * std::clamp(out * std::abs(out) / 2, -kMostOutward, kMostOutward);
    facet.flow = axis * std::clamp(kDecisiveness * glm::dot(unitOr(axis, axis), way), -1.f, 1.f);
  };
  parallelFor(facets.size(), measure, 64);

  constexpr float kSlight = 0.02f;  // added to both, so that a thin body does not divide by 0
  const float trunk = trunkBulk(facets);
  const float blur = 2 * size;  // reaches every node of the cells that a facet touches
  Lattice<glm::vec4> field(metrics.bounds, size, glm::vec4(0));
  Lattice<float> weights(metrics.bounds, size, 0);
  const auto spread = [&](auto& lattice, const Facet& facet, auto value) {
    lattice.around(facet.centre, blur, [&](auto& node, float squared) {
      const float near = std::max(1 - squared / (blur * blur), 0.f);
      node += value * (near * near * near * facet.area);
    });
  };
  for (const Facet& facet : facets) {
    // The shortfall is what is blurred, so that a body which is stout all over gets exactly 1.
    const float lack = 1 - std::clamp((facet.bulk + kSlight) / (trunk + kSlight), 0.f, 1.f);
    spread(field, facet, glm::vec4(facet.flow, lack) * closed);
    spread(weights, facet, 1.f);
  }
  for (std::size_t i = 0; i < field.values().size(); ++i) {
    glm::vec4& node = field.values()[i];
    if (weights.values()[i] > 0) node /= weights.values()[i];
    node.w = 1 - node.w;
  }
  return field;
}

}  // namespace pelage
