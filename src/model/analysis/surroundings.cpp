// What lies round a body in its file: outlines, domes, floors and walls.

#include <algorithm>

#include "model/analysis/guesses.h"
#include "model/geometry.h"

namespace pelage {

namespace {

// A piece this many sides from the bulk is no part of what stands on a floor.
constexpr float kStandingGap = 1;

// Black counts too: OBJ cannot mark a toon outline single-sided, and exporters often do not.
bool seenFromFrontOnly(const Material& material) {
  constexpr float kInk = 0.03f;  // linear
  const glm::vec3 colour = material.baseColour;
  return !material.doubleSided || std::max({colour.r, colour.g, colour.b}) < kInk;
}

// Whether `hull` is there for the sake of what it holds, unlike an inside-out body with its teeth.
bool surrounds(const SurfaceSums& hull, const SurfaceSums& held) {
  constexpr double kSnugArea = 0.4;  // an outline is at most half as large again as its body
  constexpr float kDomeSize = 3;     // times that of what it holds, which is near its middle
  if (held.area > kSnugArea * hull.area) return true;
  const float room = hull.bounds.longestSide() / kDomeSize;
  return held.triangles > 0 && held.bounds.longestSide() < room &&
         glm::distance(held.bounds.centre(), hull.bounds.centre()) < room / 2 &&
         held.triangles >= hull.triangles / 4;
}

// What of a shell is nearly level.
struct LevelFaces {
  double area = 0;
  float top = std::numeric_limits<float>::lowest();
};

std::vector<LevelFaces> levelFacesOf(const BodyView& body, glm::vec3 up) {
  constexpr double kLevel = 0.9;  // the cosine of the steepest slope
  std::vector<LevelFaces> level(body.shells.list.size());
  for (std::size_t t = 0; t < body.model.triangles.size(); ++t) {
    const std::uint32_t shell = body.shells.ofTriangle[t];
    if (shell == Shells::kNone) continue;
    const glm::uvec3 corners = body.model.triangles[t];
    const glm::dvec3 outward = areaVector(corners, body.rest);
    const double area = glm::length(outward);
    if (std::abs(glm::dot(outward, glm::dvec3(up))) <= kLevel * area) continue;
    // A slab has a top and a bottom.
    level[shell].area += body.shells.list[shell].wraps() ? area / 2 : area;
    level[shell].top = std::max(level[shell].top, glm::dot(body.rest[corners.x], up));
  }
  return level;
}

// A level sheet, a slab, rolling ground, or a sweep that curves up into a wall.
bool isGround(const SurfaceSums& shell, const LevelFaces& level, glm::vec3 up) {
  constexpr double kLeastLevelShare = 0.25;
  constexpr double kMostDepth = 0.12;  // of its width
  return level.area > kLeastLevelShare * shell.area &&
         level.top - glm::dot(shell.bounds.min, up) < kMostDepth * std::sqrt(level.area);
}

// A sheet, or a thin box.
bool isFlat(const SurfaceSums& shell) {
  constexpr double kFlat = 0.99;
  constexpr std::uint32_t kBoxTriangles = 12;
  constexpr double kBoardPlumpness = 0.025;  // a twelfth as thick as it is wide
  return glm::length(shell.opening) > kFlat * shell.area ||
         (shell.triangles <= kBoxTriangles && std::abs(shell.plumpness()) < kBoardPlumpness);
}

// The bulk of the shells that are not `scenery`.
SurfaceSums bulkBeside(const Shells& shells, const std::vector<bool>& scenery) {
  std::vector<ShellBox> boxes;
  SurfaceSums bulk;
  for (std::size_t i = 0; i < scenery.size(); ++i) {
    if (scenery[i]) continue;
    boxes.push_back({shells.list[i].bounds, shells.list[i].area});
    bulk.triangles += shells.list[i].triangles;
  }
  const std::vector<bool> joined = withBulk(boxes, kStandingGap);
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    if (joined[i]) bulk.bounds.add(boxes[i].bounds);
  }
  return bulk;
}

bool standsOn(const Bounds& body, const Bounds& floor, const LevelFaces& level, glm::vec3 up) {
  constexpr double kLeastArea = 1.1;    // times the square of the body's longest side
  constexpr float kMostSunk = 0.2f;     // of the body's height
  constexpr float kLeastHeight = 0.1f;  // of its longest side: a label on a rug has less
  const float height = glm::dot(body.size(), up);
  const float side = body.longestSide();
  const glm::vec3 foot = glm::mix(body.centre(), floor.centre(), up);
  return level.area > kLeastArea * side * side && height > kLeastHeight * side &&
         glm::dot(body.min - floor.min, up) > -kMostSunk * height &&
         glm::dot(body.max, up) > level.top && encloses(floor, {foot, foot});
}

}  // namespace

TriangleMask findOutlines(const BodyView& body) {
  constexpr std::size_t kMostHulls = 256;  // each is compared with every shell
  const auto& [model, rest, shells] = body;
  if (model.parts.size() < 2) return {};
  std::vector<std::pair<const Part*, SurfaceSums>> hulls;
  std::vector<bool> inHull(shells.list.size());
  for (const Part& part : model.parts) {
    if (part.triangleCount == 0 || shells.ofTriangle[part.firstTriangle] == Shells::kNone) continue;
    if (!seenFromFrontOnly(model.materials[part.material])) continue;
    if ((part.closed && !part.insideOut) || hulls.size() == kMostHulls) continue;
    SurfaceSums sums;
    for (const glm::uvec3 t : trianglesOf(model, part)) sums.add(t, rest);
    if (!(part.insideOut ? sums.solid() : sums.insideOut())) continue;
    hulls.emplace_back(&part, sums);
    for (std::uint32_t t = 0; t < part.triangleCount; ++t) {
      inHull[shells.ofTriangle[part.firstTriangle + t]] = true;
    }
  }
  TriangleMask found;
  for (const auto& [part, hull] : hulls) {
    constexpr float kSlack = 0.01f;  // an outline may thin to nothing in places
    const Bounds room = hull.bounds.grown(kSlack * hull.bounds.longestSide());
    SurfaceSums held;
    for (std::size_t i = 0; i < shells.list.size(); ++i) {
      if (inHull[i] || !encloses(room, shells.list[i].bounds)) continue;
      held.area += shells.list[i].area;
      held.triangles += shells.list[i].triangles;
      held.bounds.add(shells.list[i].bounds);
    }
    if (!surrounds(hull, held)) continue;
    found.resize(model.triangles.size());
    fillPart(found, *part, true);
  }
  return found;
}

TriangleMask findFloor(const BodyView& body, glm::vec3 up) {
  const std::vector<SurfaceSums>& shells = body.shells.list;
  if (shells.size() < 2) return {};
  const std::vector<LevelFaces> level = levelFacesOf(body, up);
  std::vector<bool> ground(shells.size());
  std::vector<bool> scenery(shells.size());
  for (std::size_t i = 0; i < shells.size(); ++i) {
    ground[i] = isGround(shells[i], level[i], up);
    scenery[i] = ground[i] || isFlat(shells[i]);
  }
  const SurfaceSums standing = bulkBeside(body.shells, scenery);
  if (standing.bounds.empty()) return {};

  // The floor may be in tiles, but what is higher than the body's middle is no floor.
  Bounds floor;
  LevelFaces whole;
  std::vector<bool> found(shells.size());
  for (std::size_t i = 0; i < shells.size(); ++i) {
    constexpr float kLeastTile = 0.25f;  // of the body's longest side
    if (!ground[i] || glm::dot(shells[i].bounds.min - standing.bounds.centre(), up) > 0 ||
        shells[i].bounds.longestSide() < kLeastTile * standing.bounds.longestSide()) {
      continue;
    }
    found[i] = true;
    floor.add(shells[i].bounds);
    whole = {whole.area + level[i].area, std::max(whole.top, level[i].top)};
  }
  if (!standsOn(standing.bounds, floor, whole, up)) return {};
  for (std::size_t i = 0; i < shells.size(); ++i) {
    if (scenery[i] && shells[i].bounds.longestSide() > standing.bounds.longestSide()) {
      found[i] = true;
    }
  }
  return body.shells.trianglesOf(found);
}

}  // namespace pelage
