// The part of Stroke that brushes long hair. Paint belongs to roots, so each touch of the strands
// under the pointer becomes a few dabs where those strands grow.
#include "settings/dab_fade.h"
#include "ui/editor/pointer.h"
#include "ui/editor/stroke.h"

namespace pelage {
namespace {

// The share of the brush's strength that reaches a strand.
float weightOf(const StrandHit& hit, const BrushOptions& options) {
  return dabFade({.radius = 1, .falloff = options.falloff}, hit.away);
}

}  // namespace

std::optional<std::size_t> Stroke::longHairOwner(const BrushContext& context) {
  const Brush brush = dabOf(context.options).brush;
  if (brush == Brush::Grow || brush == Brush::Pin) return {};
  for (std::size_t object = 0; object < context.scene.objects.size(); ++object) {
    const Groom* groom = groomOf(context.stage, object, context.selection.layer(context.scene));
    if (groom != nullptr && groom->isLong() && takesBrush(context, object)) return object;
  }
  return {};
}

std::optional<bool> Stroke::dabStrands(glm::vec2 point, glm::vec2 move,
                                       const BrushContext& context) {
  const std::optional<std::size_t> owner = longHairOwner(context);
  if (!owner) return {};
  const std::size_t object = *owner, layer = context.selection.layer(context.scene);
  if (!strands_) {
    strands_.emplace(context.stage, object, layer);
    dabsBefore_ = paintOf(context.scene.objects[object], layer).size();
  }
  const BrushOptions& options = context.options;
  const Projection view = context.projectionAt(point);
  const std::optional<ObjectHit> skin = pickObject(context.stage, view.rayAt(point));
  // The skin hides what lies more than the brush's radius behind it.
  const float behind = skin
                           ? view.depthOf(skin->hit.position) * (1 + options.radius * view.spread())
                           : std::numeric_limits<float>::max();
  const std::vector<StrandHit> hits = strands_->under(view, point, options.radius, behind);
  if (hits.empty()) return {};
  if (options.brush == Brush::Comb && move == glm::vec2(0)) return false;

  constexpr std::size_t kMostDabs = 8;
  constexpr float kRootRadius = 0.8f;     // of the brush's
  constexpr float kLeastSpacings = 1.5f;  // so that the strands between those of the sample go too
  constexpr float kRootFalloff = 0.6f;
  const RestShape& shape = restShape(context.stage, object);
  const float brushRadius = options.radius * view.spread() * hits[0].depth;
  const float radius = std::max(kRootRadius * brushRadius / metresPerUnit(context.stage, object),
                                kLeastSpacings * strands_->spacing());
  std::vector<glm::vec3> centres;
  bool painted = false;
  for (const StrandHit& hit : hits) {
    const glm::vec3 centre = shape.position(hit.root);
    const auto covers = [&](glm::vec3 other) { return glm::distance(other, centre) < radius; };
    if (centres.size() == kMostDabs || std::ranges::any_of(centres, covers)) continue;
    centres.push_back(centre);
    PlacedDab placed{object, layer, hit.root, brushRadius, dabOf(options)};
    Dab& dab = placed.dab;
    dab.centre = centre;
    dab.normal = shape.normal(hit.root);
    dab.radius = radius;
    dab.falloff = kRootFalloff;
    dab.strength *= weightOf(hit, options);
    aimAtStrand(placed, hit, view.shiftAt(move, hit.depth), context);
    if (std::isnormal(dab.radius) && dab.strength > 0) painted = add(placed, context) || painted;
  }
  for (const StrandHit& hit : hits) {
    if (options.brush != Brush::Comb || options.invert) break;
    strands_->carry(hit, view.shiftAt(move, hit.depth) * options.strength * weightOf(hit, options));
  }
  return painted;
}

void Stroke::aimAtStrand(PlacedDab& placed, const StrandHit& hit, glm::vec3 drag,
                         const BrushContext& context) {
  Dab& dab = placed.dab;
  const Groom& groom = *groomOf(context.stage, placed.object, placed.layer);
  if (dab.brush == Brush::Comb) {
    // It turns the strand by as much as takes the place that is held along with the pointer. A
    // turn grows from the root, so it must be more than the angle alone.
    constexpr float kLeverage = 1.6f;
    dab.strength *= std::min(kLeverage * glm::length(drag) / (hit.reach + 1e-9f), 1.f);
    dab.direction =
        glm::normalize(drag * stageFromRest(context.stage, placed.object, hit.root.triangle));
    // A file's curves would lean as a whole with their roots.
    dab.along = std::clamp(hit.along, groom.curves() != nullptr ? 0.5f : 0.f, 1.f);
  } else if (dab.brush == Brush::Cut) {
    // Scissors: it leaves what lies between the root and the pointer.
    const std::span<const Dab> paint = paintOf(context.scene.objects[placed.object], placed.layer);
    const float left =
        groom.curves() != nullptr
            ? hit.along *
                  groom.meanUnder(dab, paint.first(std::min(dabsBefore_, paint.size()))).length
            : hit.reach /
                  (layerSettings(context.scene, placed.object, placed.layer).length + 1e-9f);
    dab.length = std::clamp(left, 0.f, kLongestPaint);
    dab.strength = weightOf(hit, context.options);
  }
}

}  // namespace pelage
