#include "groom/curves/bound_curves.h"

#include <algorithm>
#include <numeric>

#include "core/colour.h"
#include "core/error.h"
#include "core/hash.h"
#include "core/name_list.h"
#include "core/parallel.h"
#include "core/vectors.h"
#include "groom/curves/children.h"
#include "groom/curves/resample.h"
#include "groom/hilbert.h"
#include "groom/scatter.h"
#include "model/curves/stand_in.h"
#include "model/part_names.h"

namespace pelage {
namespace {

// Which of the places each id from `firstId` on takes, so that a patch's are close together and in
// a random order: see groom/root.h.
std::vector<std::uint32_t> evenOrder(std::span<const glm::vec3> places, std::uint32_t firstId) {
  std::vector<std::uint32_t> along = hilbertOrder(places);
  std::vector<std::uint32_t> order(places.size());
  std::size_t next = 0;
  for (std::uint32_t patch = 0; patch < kPatches; ++patch) {
    const std::size_t first = (patchOfStrand(patch) - firstId) % kPatches;
    for (std::size_t i = first, rank = 0; i < order.size(); i += kPatches, ++rank) {
      order[i] = along[next++];
      std::swap(order[i], order[first + hashPair(patch, rank) % (rank + 1) * kPatches]);
    }
  }
  return order;
}

Bvh skinOf(const RestSurface& surface) {
  std::vector<Bvh::Member> members;
  for (std::uint32_t t = 0; t < surface.model().triangles.size(); ++t) {
    if (surface.furred(t)) members.push_back({t});
  }
  if (members.empty()) fail("fur.groom: has no skin to grow on. Check fur.parts and fur.bald.");
  return {surface.model().triangles, surface.positions(), std::move(members)};
}

void turnRootsFirst(Curves& curves, const Bvh& skin) {
  constexpr float kClearlyNearer = 4;  // times
  constexpr float kOnSkin = 0.02f;     // of its length
  const auto turn = [&](std::size_t c) {
    if (curves.curve(c).empty()) return;
    const float first = skin.nearest(curves.curve(c).front()).distance;
    if (first < kOnSkin * lengthOf(curves.curve(c))) return;
    if (first < kClearlyNearer * skin.nearest(curves.curve(c).back()).distance) return;
    const auto reverse = [&](auto& values) {
      if (!values.empty())
        std::reverse(values.begin() + curves.starts[c], values.begin() + curves.starts[c + 1]);
    };
    reverse(curves.points);
    reverse(curves.widths);
    reverse(curves.colours);
  };
  parallelFor(curves.size(), turn, 256);
}

// Removes the names of the file's groups from `list`, and says which groups it named.
std::vector<bool> takeGroupNames(std::string& list, const Curves& curves) {
  std::vector<PartNames> groups;
  for (const std::string& name : curves.groupNames) groups.push_back({name, ""});
  std::vector<bool> named(groups.size());
  std::vector<std::string> others;
  for (const std::string& name : splitPartList(list, groups)) {
    bool any = false;
    for (std::size_t g = 0; g < groups.size(); ++g) {
      if (groups[g].has(name)) named[g] = any = true;
    }
    if (!any) others.push_back(name);
  }
  if (std::ranges::count(named, true) > 0) list = joinNames(others);
  return named;
}

// The curves that are left keep their places, with no points.
void emptyGroups(Curves& curves, const std::vector<bool>& kept) {
  Curves left{.groups = curves.groups,
              .groupNames = curves.groupNames,
              .rootsFirst = curves.rootsFirst,
              .warnings = curves.warnings};
  for (std::size_t c = 0; c < curves.size(); ++c) {
    const auto copy = [&](const auto& from, auto& to) {
      if (kept[curves.groups[c]] && !from.empty())
        to.insert(to.end(), from.begin() + curves.starts[c], from.begin() + curves.starts[c + 1]);
    };
    copy(curves.points, left.points);
    copy(curves.widths, left.widths);
    copy(curves.colours, left.colours);
    left.starts.push_back(left.points.size());
  }
  if (left.points.empty()) fail("fur.bald: leaves none of the groom's groups. Name fewer.");
  curves = std::move(left);
}

}  // namespace

GroomInput::GroomInput(const Model& model, const GroomSettings& wanted) : settings(wanted) {
  if (settings.file.empty()) settings.file = model.groomFile;
  if (settings.file.empty()) return;
  curves = settings.file == model.groomFile
               ? *model.groom
               : withErrorPrefix("fur.groom", [&] { return loadCurves(settings.file); });
  // The file has settled how long each strand is, and which way it lies.
  settings.fit = 0;
  settings.comb = glm::vec3(0);
  std::vector<bool> kept = takeGroupNames(settings.parts, *curves);
  if (std::ranges::count(kept, true) == 0) kept.flip();
  const std::vector<bool> bald = takeGroupNames(settings.bald, *curves);
  for (std::size_t g = 0; g < kept.size(); ++g) kept[g] = kept[g] && !bald[g];
  if (std::ranges::count(kept, false) > 0) emptyGroups(*curves, kept);
}

BoundCurves::BoundCurves(const RestSurface& surface, Curves curves, const GroomSettings& settings,
                         UpAxis up)
    : settings_(settings), groupNames_(curves.groupNames) {
  const Model& model = surface.model();
  const bool bodiless = settings.file == model.groomFile;
  std::vector<std::uint32_t> kept;
  std::size_t most = 0;
  for (std::uint32_t c = 0; c < curves.size(); ++c) {
    if (!curves.curve(c).empty()) kept.push_back(c);
    most = std::max(most, curves.curve(c).size());
  }
  if (kept.size() * (std::uint64_t{1} + settings.children) > kMaxCurveStrands) {
    fail("fur.children: gives {} curves more than {} strands, which is the limit. Lower it to {}.",
         kept.size(), kMaxCurveStrands, kMaxCurveStrands / kept.size() - 1);
  }
  points_ = settings.points.value_or(std::clamp<std::size_t>(most, kFurPoints, kMostPoints));

  Bvh skin;
  std::vector<std::uint32_t> triangleAt(bodiless ? model.vertices.size() : 0);  // its first corner
  if (bodiless) {
    for (std::uint32_t t = 0; t < model.triangles.size(); ++t) triangleAt[model.triangles[t].x] = t;
  } else {
    skin = skinOf(surface);
    for (const std::string& text : curves.warnings) warnings_.push_back({text});
    if (auto warning = checkAlignment(curves, skin, settings, up)) warnings_.push_back(*warning);
    alignCurves(curves, settings, up);
    if (!curves.rootsFirst) turnRootsFirst(curves, skin);
  }

  std::vector<glm::vec3> places(kept.size());
  for (std::size_t i = 0; i < kept.size(); ++i) places[i] = curves.curve(kept[i])[0];
  std::vector<std::uint32_t> order = evenOrder(places, 0);
  std::vector<std::uint32_t> groups;
  for (std::uint32_t& c : order) groups.push_back(curves.groups[c = kept[c]]);
  resample(curves, order, points_ > most && settings.points);

  strands_.resize(order.size());
  const auto bind = [&](std::size_t c) {
    places[c] = curve(c)[0];
    const RayHit hit =
        bodiless ? RayHit{triangleAt[standInVertex(order[c])]} : skin.nearest(places[c]);
    const auto own = static_cast<std::uint32_t>(c);
    const SurfacePoint skinPoint{hit.triangle, hit.weights};
    strands_[c] = {skinPoint, places[c] - surface.position(skinPoint), {own, own, own}};
  };
  parallelFor(order.size(), bind, 256);
  roots_ = PointTree(places);
  spacings_ = rootSpacings(*this, roots_);

  const std::vector<CurveStrand> children =
      makeChildren({*this, roots_, spacings_, groups, surface, skin}, settings);
  places.clear();
  for (const CurveStrand& child : children)
    places.push_back(surface.position(child.skinPoint) + child.offset);
  for (const std::uint32_t i : evenOrder(places, order.size())) strands_.push_back(children[i]);
  measure(surface);
}

void BoundCurves::resample(const Curves& curves, std::span<const std::uint32_t> order,
                           bool smooth) {
  shapes_.resize(order.size() * points_);
  lengths_.resize(order.size());
  if (!curves.widths.empty()) widths_.resize(shapes_.size());
  if (!curves.colours.empty()) colours_.resize(order.size());
  const auto resampleOne = [&](std::size_t c) {
    const std::span<const glm::vec3> source = curves.curve(order[c]);
    const std::size_t first = curves.starts[order[c]];
    std::array<float, kMostPoints> room{};
    const std::span<float> along(room.data(), points_);
    placeSamples(source, along);
    for (std::size_t p = 0; p < points_; ++p) {
      shapes_[c * points_ + p] = smooth ? splineAt(source, along[p]) : linearAt(source, along[p]);
      if (widths_.empty()) continue;
      widths_[c * points_ + p] =
          linearAt(std::span(curves.widths).subspan(first, source.size()), along[p]);
    }
    lengths_[c] = lengthOf(curve(c));
    if (coloured())
      colours_[c] = {curves.colours[first], curves.colours[first + source.size() - 1]};
  };
  parallelFor(order.size(), resampleOne, 256);
}

void BoundCurves::measure(const RestSurface& surface) {
  const auto count = static_cast<double>(curveCount());
  double area = 0;
  double widest = 0;
  double tips = 0;
  for (std::size_t c = 0; c < curveCount(); ++c) {
    area += double{spacings_[c]} * spacings_[c];
    if (widths_.empty()) continue;
    widest += std::ranges::max(widths(c));
    tips += widths(c).back();
  }
  const Bounds body = boundsOf(surface.positions());
  const Bounds hair = boundsOf(shapes_);
  const glm::vec3 beyond = glm::max(body.min - hair.min, hair.max - body.max);
  measures_ = {.area = static_cast<float>(area),
               .meanLength = static_cast<float>(
                   std::accumulate(lengths_.begin(), lengths_.end(), 0.0) / count),
               .longest = std::ranges::max(lengths_),
               .width = static_cast<float>(widest / count),
               .tip = widest > 0 ? static_cast<float>(tips / widest) : 1,
               .overhang = std::max({beyond.x, beyond.y, beyond.z, 0.f})};
  if (widest == 0) widths_.clear();
  for (const CurveStrand& strand : strands_)
    measures_.farthestRoot = std::max(measures_.farthestRoot, glm::length(strand.offset));
}

Root BoundCurves::root(const RestSurface& surface, std::uint32_t id) const {
  if (id >= strands_.size()) return {};
  const CurveStrand& strand = strands_[id];
  Root root = rootAt(strand.skinPoint);
  const float density = surface.hasHoleAt(strand.skinPoint) ? 1 : surface.density(strand.skinPoint);
  surface.describe(root, density);
  if (unitFromBits(mixBits(id)) >= density) root.length = 0;
  if (!coloured()) return root;
  const glm::mat3 ends(colours_[strand.curves[0]][0], colours_[strand.curves[1]][0],
                       colours_[strand.curves[2]][0]);
  const glm::vec3 srgb = 255.f * glm::convertLinearToSRGB(ends * strand.weights);
  root.red = roundPositive(srgb.r);
  root.green = roundPositive(srgb.g);
  root.blue = roundPositive(srgb.b);
  return root;
}

std::vector<float> BoundCurves::vertexCover(const RestSurface& surface) const {
  if (settings_.file == surface.model().groomFile) return {};
  constexpr float kFadesFrom = 1.5f, kFadesTo = 3;  // spacings
  std::vector<float> own(surface.positions().size());
  parallelFor(own.size(), [&](std::size_t v) {
    std::array<Neighbour, 1> room;
    const Neighbour nearest = roots_.nearest(surface.positions()[v], room)[0];
    own[v] = 1 - glm::smoothstep(kFadesFrom, kFadesTo, nearest.distance / spacings_[nearest.index]);
  });
  // Shading spreads a vertex's cover over its triangles, which must not carry it past the hairline.
  std::vector<float> cover = own;
  for (const glm::uvec3 t : surface.model().triangles) {
    const float least = std::min({own[t.x], own[t.y], own[t.z]});
    for (int i = 0; i < 3; ++i) cover[t[i]] = std::min(cover[t[i]], least);
  }
  return cover;
}

}  // namespace pelage
