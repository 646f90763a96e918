#include "ui/editor/stroke.h"

#include <utility>

#include "stage/coat_colour.h"
#include "ui/editor/pointer.h"

namespace pelage {
namespace {

// A smoothing dab carries the mean of what it touches, so that no root needs its neighbours when
// the paint is replayed. False if it touches no strand.
bool takeMean(Dab& dab, const Groom* groom, std::span<const Dab> paint) {
  const CoatSample mean = groom != nullptr ? groom->meanUnder(dab, paint) : CoatSample();
  dab.length = std::clamp(mean.length, 0.f, kLongestPaint);
  dab.direction = mean.comb;
  dab.target = glm::clamp(mean.shape, -1.f, 1.f);
  return mean.density > 0;
}

}  // namespace

bool takesPins(const Scene& scene, const Selection& selection, std::size_t object) {
  const std::optional<std::size_t> chosen = selection.object(scene);
  return chosen ? object == *chosen : reaches(scene, settingNamed("sway.amplitude"), object);
}

const Groom* Stroke::groomOf(const Stage& stage, std::size_t object, std::size_t layer) {
  const auto& grooms = stage.assets()[object].grooms;
  return layer < grooms.size() ? grooms[layer].get() : nullptr;
}

bool Stroke::takesBrush(const BrushContext& context, std::size_t object) {
  const auto& [stage, scene, selection, options, projectionAt] = context;
  if (options.brush == Brush::Pin) return takesPins(scene, selection, object);
  if (!selection.paints(scene, object)) return false;
  // Paint on a hidden layer would be a surprise later.
  const FurSettings fur = layerSettings(scene, object, selection.layer(scene));
  return fur.visible &&
         (fur.count > 0 || groomOf(stage, object, selection.layer(scene)) != nullptr);
}

Dab Stroke::dabOf(const BrushOptions& options) {
  Dab dab{.brush = options.brush, .strength = options.strength, .falloff = options.falloff};
  dab.invert = options.invert && options.brush != Brush::Erase;
  // A brush that has an opposite is kept as that.
  for (const auto& [one, other] :
       {std::pair(Brush::Grow, Brush::Shave), std::pair(Brush::Lengthen, Brush::Shorten)}) {
    if (!dab.invert || (dab.brush != one && dab.brush != other)) continue;
    dab.brush = dab.brush == one ? other : one;
    dab.invert = false;
  }
  if (dab.brush == Brush::Lengthen) dab.length = kLongestPaint;
  if (dab.brush == Brush::Cut) dab.length = options.cutLength;
  if (dab.brush == Brush::Colour) dab.target = options.colour.srgb;
  return dab;
}

float Stroke::metresPerUnit(const Stage& stage, std::size_t object) {
  return std::cbrt(std::abs(glm::determinant(glm::mat3(stage.stageFromModel(object)))));
}

glm::mat3 Stroke::stageFromRest(const Stage& stage, std::size_t object, std::uint32_t triangle) {
  const bool mirrored = glm::determinant(glm::dmat3(stage.stageFromModel(object))) < 0;
  return restShape(stage, object)
      .stageFromRest(triangle, stage.readCorners(object, triangle), mirrored);
}

RestShape& Stroke::restShape(const Stage& stage, std::size_t object) {
  std::unique_ptr<RestShape>& shape = shapes_[object];
  const std::shared_ptr<const Model>& model = stage.assets()[object].model;
  if (shape == nullptr || shape->model() != model) shape = std::make_unique<RestShape>(model);
  return *shape;
}

std::optional<Stroke::PlacedDab> Stroke::placeDab(glm::vec2 point, const BrushContext& context,
                                                  bool anyObject) {
  const Projection view = context.projectionAt(point);
  const std::optional<ObjectHit> picked =
      anyObject ? pickObject(context.stage, view.rayAt(point))
                : pickObject(context.stage, view.rayAt(point),
                             [&](std::size_t object) { return takesBrush(context, object); });
  if (!picked) return {};
  const RestShape& shape = restShape(context.stage, picked->object);
  const bool onLayer = context.options.brush != Brush::Pin &&
                       context.selection.paints(context.scene, picked->object);
  PlacedDab placed{picked->object, onLayer ? context.selection.layer(context.scene) : kCoat,
                   picked->hit, context.options.radius * view.spread() * picked->distance,
                   dabOf(context.options)};
  placed.dab.centre = shape.position(picked->hit);
  placed.dab.normal = shape.normal(picked->hit);
  placed.dab.radius = placed.radius / metresPerUnit(context.stage, picked->object);
  if (placed.dab.normal == glm::vec3(0) || !std::isnormal(placed.dab.radius)) return {};
  return placed;
}

bool Stroke::add(const PlacedDab& placed, const BrushContext& context) {
  std::vector<Dab>& paint = paintOf(context.scene.objects[placed.object], placed.layer);
  const std::size_t before = paint.size();
  const Groom* groom = groomOf(context.stage, placed.object, placed.layer);
  const RestShape& shape = restShape(context.stage, placed.object);
  for (Dab& each : shape.withSymmetry(placed.dab, context.options.mirror)) {
    if (each.brush != Brush::Smooth || takeMean(each, groom, paint)) paint.push_back(each);
  }
  return paint.size() > before;
}

bool Stroke::dab(glm::vec2 point, glm::vec2 move, const BrushContext& context) {
  if (const std::optional<bool> painted = dabStrands(point, move, context)) {
    last_.reset();
    return *painted;
  }
  std::optional<PlacedDab> placed = placeDab(point, context);
  const std::optional<PlacedDab> previous = std::exchange(last_, placed);
  if (!placed) return false;
  if (placed->dab.brush == Brush::Comb) {
    if (!previous || previous->object != placed->object ||
        previous->dab.centre == placed->dab.centre) {
      return false;
    }
    placed->dab.direction = glm::normalize(placed->dab.centre - previous->dab.centre);
  }
  return add(*placed, context);
}

bool Stroke::moveTo(glm::vec2 point, const BrushContext& context) {
  if (!point_) {
    point_ = point;
    return dab(point, {}, context);
  }
  // Dabs go by distance, so a stroke is the same at any speed.
  constexpr float kSpacing = 0.4f;   // radii
  constexpr float kMostDabs = 1000;  // a call: the smallest brush right across the view
  const glm::vec2 start = *point_;
  const float length = glm::distance(start, point);
  const float spacing = std::max(kSpacing * context.options.radius, length / kMostDabs);
  const auto count = static_cast<int>(length / spacing);
  bool painted = false;
  for (int i = 1; i <= count; ++i) {
    point_ = glm::mix(start, point, static_cast<float>(i) * spacing / length);
    painted = dab(*point_, (point - start) * (spacing / length), context) || painted;
  }
  return painted;
}

void Stroke::lift() {
  point_.reset();
  strands_.reset();
  last_.reset();
}

std::vector<BrushRing> Stroke::rings(glm::vec2 point, const BrushContext& context) {
  const std::optional<PlacedDab> placed = placeDab(point, context);
  if (!placed) return {};
  RestShape& shape = restShape(context.stage, placed->object);
  std::vector<BrushRing> found;
  for (const Dab& each : shape.withSymmetry(placed->dab, context.options.mirror)) {
    const std::optional<SurfaceHit> hit = found.empty() ? placed->hit : shape.skinUnder(each);
    if (!hit) continue;
    found.push_back(
        {context.stage.readCorners(placed->object, hit->triangle) * hit->weights,
         stageFromRest(context.stage, placed->object, hit->triangle) * shape.normal(*hit),
         placed->radius});
  }
  return found;
}

std::optional<Colour> Stroke::colourAt(glm::vec2 point, const BrushContext& context) {
  constexpr float kSampleRadius = 0.008f;  // view heights: a few pixels
  BrushOptions small = context.options;
  small.brush = Brush::Colour;
  small.radius = kSampleRadius;
  const std::optional<PlacedDab> placed = placeDab(
      point, {context.stage, context.scene, context.selection, small, context.projectionAt}, true);
  if (!placed) return {};
  // A mane takes its colour from the coat beside it.
  for (const std::size_t layer : {placed->layer, kCoat}) {
    const Groom* groom = groomOf(context.stage, placed->object, layer);
    if (groom == nullptr) continue;
    const CoatSample mean =
        groom->meanUnder(placed->dab, paintOf(context.scene.objects[placed->object], layer));
    if (mean.density == 0) continue;
    const Stage& stage = context.stage;
    return Colour::nearestTo(
        CoatColour(context.scene, stage.assets(), placed->object, layer, stage.time())
            .srgbOf(mean));
  }
  const ObjectAssets& assets = context.stage.assets()[placed->object];
  const Model& model = *assets.model;
  const std::uint32_t triangle = placed->hit.triangle;
  const auto part = std::ranges::find_if(model.parts, [&](const Part& each) {
    return triangle - each.firstTriangle < each.triangleCount;
  });
  const glm::vec3 weights = placed->hit.weights;
  const glm::vec3 skin =
      surfaceColour({model, model.materials[part->material], model.triangles[triangle],
                     glm::vec2(weights.y, weights.z), assets.image.get()});
  const Colour tint = objectSettings(context.scene, placed->object).surface.tint;
  return Colour::nearestTo(glm::convertLinearToSRGB(skin * tint.linear()));
}

}  // namespace pelage
