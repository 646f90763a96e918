#include "stage/renderer.h"

#include "fur/debug_views.h"
#include "gpu/profiler.h"
#include "render/views.h"
#include "stage/wind_views.h"

namespace pelage {
namespace {

// Grass is drawn with the fur, and where there is fur the passes count as its cost.
const SpanPassNames& passNames(std::span<const BoundedLayer> fur) {
  static constexpr SpanPassNames kFur{"fur cull",  "fur front",  "fur density",
                                      "fur weigh", "fur colour", "fur ribbons"};
  static constexpr SpanPassNames kOther{"strand cull",  "strand front",  "strand density",
                                        "strand weigh", "strand colour", "strand ribbons"};
  return fur.empty() ? kOther : kFur;
}

bool castsShadow(const Actor& actor) {
  return actor.settings().surface.visible && actor.settings().surface.shadow;
}

// The pool of light round a body that is still growing is as large as it will be.
Bounds litBounds(const Actor& subject) {
  const Bounds now = subject.bounds();
  const Placement& placement = subject.placement();
  if (!placement.extent().grows) return now;
  const float grown =
      placement.extent().start.transformed(placement.startStageFromModel()).radius();
  return now.grown(std::max(grown - now.radius(), 0.f) / std::sqrt(3.f));
}

// The subject and whatever has fur get the finer of the two shadow maps.
bool isNear(const World& world, const Actor& actor) {
  return &actor == &world.subject() || actor.furred();
}

// Such a solid goes into the finer map too, since the opacity map ends at that one's depths.
// Otherwise it would be shaded by the fur behind it.
bool isAmongFur(const Actor& actor, std::span<const BoundedLayer> fur) {
  const Bounds own = actor.bareBounds();
  return std::ranges::any_of(
      fur, [&](const BoundedLayer& layer) { return !layer.bounds.overlap(own).empty(); });
}

// The layers that are drawn as fur, and not as a view of how fur works.
std::vector<BoundedLayer> furToDraw(const FrameContext& frame) {
  std::vector<BoundedLayer> fur;
  if (frame.world.settings().view.fur != FurView::Fur) return fur;
  for (const Actor& actor : frame.world.actors()) {
    for (const FurLayer* layer : actor.pelt().grown()) {
      fur.push_back({{*layer, actor.mesh().buffers(), frame.lagSteps()}, actor.bounds()});
    }
  }
  return fur;
}

PosedMeadow meadowOf(const FrameContext& frame) {
  return {*frame.world.meadow(), frame.world.context().wind, frame.lagSeconds};
}

bool isStudied(const World& world, std::size_t index) {
  return index == kSubject || world.actors()[index].sways();
}

// Whether it is drawn with its materials.
bool isShaded(const World& world, std::size_t index) {
  return world.actors()[index].settings().surface.visible &&
         (world.settings().view.sway == SwayView::Shaded || !isStudied(world, index));
}

Undercoat shownUndercoat(const World& world, const Actor& actor) {
  const Undercoat undercoat = actor.pelt().undercoat();
  return world.settings().view.fur == FurView::Fur ? undercoat : Undercoat{undercoat.cover};
}

// Farthest first.
std::vector<const Actor*> translucentActors(const World& world, glm::vec3 eye) {
  std::vector<const Actor*> actors;
  for (std::size_t i = 0; i < world.actors().size(); ++i) {
    const Actor& actor = world.actors()[i];
    if (actor.materials().translucent() && isShaded(world, i)) actors.push_back(&actor);
  }
  std::ranges::stable_sort(actors, std::greater(), [&](const Actor* actor) {
    return glm::distance(eye, actor->cullingBounds().centre());
  });
  return actors;
}

void drawActor(const FrameContext& frame, std::size_t index) {
  const World& world = frame.world;
  const Actor& actor = world.actors()[index];
  const ViewSettings& view = world.settings().view;
  const bool studied = isStudied(world, index);
  if (studied && view.sway != SwayView::Shaded) {
    drawSwayView(actor, world.context().wind, view.sway);
  } else if (isShaded(world, index)) {
    actor.materials().draw(actor.mesh(), actor.settings().surface, shownUndercoat(world, actor));
  }
  for (const FurLayer* layer : actor.pelt().grown()) {
    if (view.fur == FurView::Fur) break;
    drawFurMarks({*layer, actor.mesh().buffers(), frame.lagSteps()}, world.colliders().of(index),
                 view.fur);
  }
  if (studied) drawMeshMarks(actor, view);
}

std::uint64_t drawnIn(std::span<const SpanBatch> batches) {
  std::uint64_t total = 0;
  for (const SpanBatch& batch : batches) total += batch.drawn();
  return total;
}

}  // namespace

void Renderer::castShadows(const FrameContext& frame, std::span<const BoundedLayer> fur) {
  const World& world = frame.world;
  const glm::mat3 axes = sunFromWorld(light_.block.toSun);
  const int side = world.settings().render.shadowSize / kFurTexel * kFurTexel;
  for (const bool near : {false, true}) {
    Bounds casters;
    for (const Actor& actor : world.actors()) {
      const bool casts = castsShadow(actor) || actor.furred();
      if (casts && isNear(world, actor) == near) casters.add(actor.bounds(axes));
    }
    if (casters.empty()) continue;
    {
      const Pass pass("shadows");
      glsl::View& view = near ? light_.block.nearShadow : light_.block.farShadow;
      view = sunView(light_.block.toSun, casters, side, side / kFurTexel);
      ShadowMap& map = near ? nearShadow_ : farShadow_;
      map.begin(view.size);
      const ViewContext sun{view, light_};
      sun.bind();
      for (const Actor& actor : world.actors()) {
        const bool belongs = isNear(world, actor) == near || (near && isAmongFur(actor, fur));
        if (castsShadow(actor) && belongs)
          actor.materials().drawShadow(actor.mesh(), actor.pelt().undercoat());
      }
      map.findFronts(sun);
    }
    if (near) castFurShadows(frame, fur, casters);
  }
}

void Renderer::castFurShadows(const FrameContext& frame, std::span<const BoundedLayer> fur,
                              const Bounds& boundsInSun) {
  const auto shades = [](const BoundedLayer& posed) { return posed.layer.settings().shadow; };
  if (std::ranges::none_of(fur, shades)) return;
  const Pass pass("fur shadow");
  const int steps = frame.world.settings().render.shadowSize / kFurTexel;
  const ViewContext sun{
      sunView(light_.block.toSun, boundsInSun, glm::min(steps, kLargestFurMap), steps), light_};
  spans_.begin({.occluders = &furShadow_.begin(sun, nearShadow_)});
  emitFurShadows(sun, fur, spans_);
  furShadow_.finish(sun, spans_, rasteriser_);
  light_.block.coatShadow = sun.view;
  light_.block.perCoatReach = spans_.perReach();
  light_.coatRanges = &furShadow_.ranges();
  light_.coatDepths = &furShadow_.opticalDepths();
}

void Renderer::drawSolids(const FrameContext& frame, const ViewContext& context, int samples) {
  const World& world = frame.world;
  const RenderSettings& render = world.settings().render;
  drewMeadow_ = world.meadow() != nullptr;
  const std::vector<const Actor*> translucent = translucentActors(world, context.view.eye);
  {
    const Pass pass("surfaces");
    film_.prepare();
    targets_.begin(context.view.size, samples, drewMeadow_);
    if (!translucent.empty()) targets_.clearColours();
    light_.block.hasTranslucent = translucent.empty() ? 0 : 1;
    light_.block.samples = targets_.samples();
    light_.block.hasTraced = drewMeadow_ ? 1 : 0;
    context.bind();
    for (std::size_t i = 0; i < world.actors().size(); ++i) {
      if (!render.cull || mayShow(context.view, world.actors()[i].cullingBounds())) {
        drawActor(frame, i);
      }
    }
    if (world.settings().view.arrows) {
      drawWindArrows(frame.camera, world.context().wind, frame.lagSeconds);
    }
  }
  if (drewMeadow_) meadow_.drawSolids(context, meadowOf(frame), render.cull, targets_);
  if (translucent.empty()) return;
  const Pass pass("translucent");
  context.bind();
  targets_.bind();
  for (const Actor* actor : translucent) {
    actor->materials().drawTranslucent(actor->mesh(), actor->settings().surface,
                                       shownUndercoat(world, *actor));
  }
}

void Renderer::emitSpans(const FrameContext& frame, const ViewContext& context,
                         std::span<const BoundedLayer> fur, const SpanOptions& options) {
  spans_.begin(options);
  emitFur(context, fur, spans_);
  furBatches_ = spans_.batches().size();
  if (drewMeadow_) emitGrass(context, meadowOf(frame), spans_);
}

void Renderer::drawRibbons(const ViewContext& context, std::string_view passName) {
  {
    const Pass pass(passName);
    context.bind();
    targets_.bind();
    for (const SpanBatch& batch : spans_.batches()) batch.drawRibbons();
  }
  targets_.resolve(context);
}

void Renderer::exposeReference(const FrameContext& frame, std::span<const BoundedLayer> fur,
                               glm::ivec2 size, glm::vec2 jitter) {
  // A rank-1 lattice: each of the samples has its own row and its own column of the pixel.
  constexpr int kSamples = 256;
  constexpr int kStride = 99;
  const bool cull = frame.world.settings().render.cull;
  for (int i = 0; i < kSamples; ++i) {
    const glm::vec2 offset = (glm::vec2(i, i * kStride % kSamples) + 0.5f) / float{kSamples} - 0.5f;
    const ViewContext context{cameraView(frame.camera, size, jitter + offset, frame.time), light_};
    drawSolids(frame, context, 1);
    if (i == 0) {
      emitSpans(frame, context, fur,
                {.rasterised = false, .cull = cull, .mayThin = false, .fineness = 2});
    }
    drawRibbons(context, passNames(fur).ribbons);
    film_.add(targets_.picture());
  }
}

void Renderer::exposeOnce(const FrameContext& frame, std::span<const BoundedLayer> fur,
                          glm::ivec2 size, glm::vec2 jitter) {
  const RenderSettings& render = frame.world.settings().render;
  const ViewContext context{cameraView(frame.camera, size, jitter, frame.time), light_};
  drawSolids(frame, context, render.msaa);
  targets_.resolve(context);
  if (!fur.empty() || drewMeadow_) {
    const Pass pass(passNames(fur).cull);
    pyramid_.build(targets_.depths());
  }
  const bool ribbons = render.strands == StrandPath::Ribbons;
  emitSpans(frame, context, fur,
            {.rasterised = !ribbons, .cull = render.cull, .occluders = &pyramid_});
  const bool blurs = frame.liveLens.radius > 0;
  if (!spans_.batches().empty()) {
    ribbons ? drawRibbons(context, passNames(fur).ribbons)
            : rasteriser_.draw(context, spans_, targets_, passNames(fur),
                               blurs ? &lensBlur_.strandDepths(size) : nullptr);
  }
  film_.add(blurs ? lensBlur_.apply(context, frame.liveLens, targets_.picture(), targets_.depths())
                  : targets_.picture());
}

void Renderer::expose(const FrameContext& frame, glm::ivec2 size, glm::vec2 jitter) {
  const Settings& settings = frame.world.settings();
  const std::vector<BoundedLayer> fur = furToDraw(frame);
  light_ = environment_.light(settings, litBounds(frame.world.subject()),
                              frame.world.assets()[kSubject].environment);
  if (settings.sun.shadows) castShadows(frame, fur);
  light_.nearShadow = &nearShadow_;
  light_.farShadow = &farShadow_;
  floorShadow_.cast(light_);
  if (frame.world.meadow() != nullptr ||
      (light_.block.backdrop == glsl::kBackdropSky && light_.block.hasEnvironment == 0)) {
    light_.noise = &noise_.texture();
  }
  settings.render.strands == StrandPath::Reference ? exposeReference(frame, fur, size, jitter)
                                                   : exposeOnce(frame, fur, size, jitter);
  spans_.releaseExcess();
}

const Texture& Renderer::develop(const Settings& settings) {
  return film_.develop(light_.block, settings.render.bloom,
                       settings.sky.backdrop != Backdrop::Plain);
}

std::uint64_t Renderer::strandsDrawn() const {
  return drawnIn(spans_.batches().first(furBatches_));
}

std::uint64_t Renderer::bladesDrawn() const {
  if (!drewMeadow_) return 0;
  return meadow_.nearBladesDrawn() + drawnIn(spans_.batches().subspan(furBatches_));
}

}  // namespace pelage
