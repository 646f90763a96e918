#include "ui/editor/stroke.h"

#include <utility>

#include "stage/coat_colour.h"
#include "ui/editor/pointer.h"
#include "ui/editor/viewpoint.h"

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

bool takesPins(const Scene& scene, const Choice& choice, std::size_t object) {
  const std::optional<std::size_t> chosen = choice.object(scene);
  return chosen ? object == *chosen : reaches(scene, settingNamed("sway.amplitude"), object);
}

const Groom* Stroke::groomOf(const Stage& stage, std::size_t object, std::size_t layer) {
  const auto& grooms = stage.assets()[object].grooms;
  return layer < grooms.size() ? grooms[layer].get() : nullptr;
}

bool Stroke::takesBrush(const BrushContext& context, std::size_t object) {
  const auto& [stage, scene, choice, options, projectionAt] = context;
  if (options.brush == Brush::Pin) return takesPins(scene, choice, object);
  if (!choice.paints(scene, object)) return false;
  // Paint on a hidden layer would be a surprise later.
  const FurSettings fur = layerSettings(scene, object, choice.layer(scene));
  return fur.visible && (fur.count > 0 || groomOf(stage, object, choice.layer(scene)) != nullptr);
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

float Stroke::metresAUnit(const Stage& stage, std::size_t object) {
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

std::optional<Stroke::Landing> Stroke::land(glm::vec2 point, const BrushContext& context,
                                            bool anyObject) {
  const Projection view = context.projectionAt(point);
  const std::optional<Touch> touch =
      anyObject ? touchAlong(context.stage, view.rayAt(point))
                : touchAlong(context.stage, view.rayAt(point),
                             [&](std::size_t object) { return takesBrush(context, object); });
  if (!touch) return {};
  const RestShape& shape = restShape(context.stage, touch->object);
  const bool onLayer =
      context.options.brush != Brush::Pin && context.choice.paints(context.scene, touch->object);
  Landing landing{touch->object, onLayer ? context.choice.layer(context.scene) : kCoat, touch->hit,
                  context.options.radius * viewHeightAt(view.camera, touch->distance),
                  dabOf(context.options)};
  landing.dab.centre = shape.position(touch->hit);
  landing.dab.normal = shape.normal(touch->hit);
  landing.dab.radius = landing.radius / metresAUnit(context.stage, touch->object);
  if (landing.dab.normal == glm::vec3(0) || !std::isnormal(landing.dab.radius)) return {};
  return landing;
}

bool Stroke::add(const Landing& landing, const BrushContext& context, Scene& scene) {
  std::vector<Dab> dabs{landing.dab};
  if (const Mirror mirror = context.options.mirror; mirror != Mirror::Off) {
    const RestShape& shape = restShape(context.stage, landing.object);
    dabs.push_back(shape.mirrored(landing.dab, static_cast<int>(mirror) - 1));
    // Lengthening builds up, so where the two overlap each does less.
    if (landing.dab.brush == Brush::Lengthen || landing.dab.brush == Brush::Shorten) {
      const float apart = glm::distance(dabs[0].centre, dabs[1].centre) / (2 * landing.dab.radius);
      for (Dab& each : dabs) each.strength /= 1 + glm::max(1 - apart, 0.f);
    }
  }
  std::vector<Dab>& paint = paintOf(scene.objects[landing.object], landing.layer);
  const std::size_t before = paint.size();
  const Groom* groom = groomOf(context.stage, landing.object, landing.layer);
  for (Dab& each : dabs) {
    if (each.brush != Brush::Smooth || takeMean(each, groom, paint)) paint.push_back(each);
  }
  return paint.size() > before;
}

bool Stroke::dab(glm::vec2 point, glm::vec2 move, const BrushContext& context, Scene& scene) {
  if (const std::optional<bool> painted = dabStrands(point, move, context, scene)) {
    last_.reset();
    return *painted;
  }
  std::optional<Landing> landing = land(point, context);
  const std::optional<Landing> previous = std::exchange(last_, landing);
  if (!landing) return false;
  if (landing->dab.brush == Brush::Comb) {
    if (!previous || previous->object != landing->object ||
        previous->dab.centre == landing->dab.centre) {
      return false;
    }
    landing->dab.direction = glm::normalize(landing->dab.centre - previous->dab.centre);
  }
  return add(*landing, context, scene);
}

bool Stroke::moveTo(glm::vec2 point, const BrushContext& context, Scene& scene) {
  if (!point_) {
    point_ = point;
    return dab(point, {}, context, scene);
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
    painted = dab(*point_, (point - start) * (spacing / length), context, scene) || painted;
  }
  return painted;
}

void Stroke::lift() {
  point_.reset();
  grip_.reset();
  last_.reset();
}

std::vector<BrushRing> Stroke::rings(glm::vec2 point, const BrushContext& context) {
  const std::optional<Landing> landing = land(point, context);
  if (!landing) return {};
  RestShape& shape = restShape(context.stage, landing->object);
  const auto ringAt = [&](const SurfaceHit& hit) {
    const glm::mat3 corners = context.stage.readCorners(landing->object, hit.triangle);
    return BrushRing{
        corners * hit.weights,
        stageFromRest(context.stage, landing->object, hit.triangle) * shape.normal(hit),
        landing->radius};
  };
  std::vector<BrushRing> found{ringAt(landing->hit)};
  if (context.options.mirror == Mirror::Off) return found;
  const Dab twin = shape.mirrored(landing->dab, static_cast<int>(context.options.mirror) - 1);
  if (const std::optional<SurfaceHit> hit = shape.skinUnder(twin)) found.push_back(ringAt(*hit));
  return found;
}

std::optional<Colour> Stroke::colourAt(glm::vec2 point, const BrushContext& context) {
  constexpr float kSampleRadius = 0.008f;  // view heights: a few pixels
  BrushOptions small = context.options;
  small.brush = Brush::Colour;
  small.radius = kSampleRadius;
  const std::optional<Landing> landing = land(
      point, {context.stage, context.scene, context.choice, small, context.projectionAt}, true);
  if (!landing) return {};
  const auto rounded = [](glm::vec3 srgb) {
    return Colour{glm::round(glm::clamp(srgb, 0.f, 1.f) * 255.f) / 255.f};
  };
  // A mane takes its colour from the coat beside it.
  for (const std::size_t layer : {landing->layer, kCoat}) {
    const Groom* groom = groomOf(context.stage, landing->object, layer);
    if (groom == nullptr) continue;
    const CoatSample mean =
        groom->meanUnder(landing->dab, paintOf(context.scene.objects[landing->object], layer));
    if (mean.density == 0) continue;
    const Stage& stage = context.stage;
    return rounded(CoatColour(context.scene, stage.assets(), landing->object, layer, stage.time())
                       .srgbOf(mean));
  }
  const ObjectAssets& assets = context.stage.assets()[landing->object];
  const Model& model = *assets.model;
  const std::uint32_t triangle = landing->hit.triangle;
  const auto part = std::ranges::find_if(model.parts, [&](const Part& each) {
    return triangle - each.firstTriangle < each.triangleCount;
  });
  const glm::vec3 weights = landing->hit.weights;
  const glm::vec3 skin =
      surfaceColour({model, model.materials[part->material], model.triangles[triangle],
                     glm::vec2(weights.y, weights.z), assets.image.get()});
  const Colour tint = objectSettings(context.scene, landing->object).surface.tint;
  return rounded(glm::convertLinearToSRGB(skin * tint.linear()));
}

}  // namespace pelage
