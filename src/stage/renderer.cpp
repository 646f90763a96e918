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
std::vector<std::size_t> translucentActors(const World& world, glm::vec3 eye) {
  std::vector<std::size_t> actors;
  for (std::size_t i = 0; i < world.actors().size(); ++i) {
    const Actor& actor = world.actors()[i];
    if (actor.materials().translucent() && isShaded(world, i)) actors.push_back(i);
  }
  std::ranges::stable_sort(actors, std::greater(), [&](std::size_t i) {
    return glm::distance(eye, world.actors()[i].cullingBounds().centre());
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

// The pixels that the hardware may draw on.
PixelArea drawnArea(const World& world, const glsl::View& view) {
  const Settings& settings = world.settings();
  const bool ribbons = settings.render.strands == StrandPath::Ribbons ||
                       settings.render.strands == StrandPath::Reference;
  if (ribbons || world.meadow() != nullptr || settings.view != ViewSettings())
    return {{0, 0}, view.size};
  PixelArea area;
  for (const Actor& actor : world.actors()) area.add(actor.pixelsCovered(view, 0));
  return area;
}

std::uint64_t drawnIn(std::span<const SpanBatch> batches) {
  std::uint64_t total = 0;
  for (const SpanBatch& batch : batches) total += batch.drawn();
  return total;
}

}  // namespace

void Renderer::drawSolids(const FrameContext& frame, const ViewContext& context, int samples) {
  const World& world = frame.world;
  const RenderSettings& render = world.settings().render;
  drewMeadow_ = world.meadow() != nullptr;
  const std::vector<std::size_t> translucent = translucentActors(world, context.view.eye);
  const PixelArea area = drawnArea(world, context.view);
  {
    const Pass pass("surfaces");
    film_.prepare();
    targets_.begin(context.view.size, area, samples, drewMeadow_);
    if (!translucent.empty()) targets_.clearColours();
    const auto describeTargets = [&](Lighting& light) {
      light.block.hasTranslucent = translucent.empty() ? 0 : 1;
      light.block.samples = targets_.samples();
      light.block.drawnArea = {area.first, area.end};
      light.block.hasTraced = drewMeadow_ ? 1 : 0;
    };
    describeTargets(light_.shared());
    std::ranges::for_each(light_.onObjects(), describeTargets);
    for (std::size_t i = 0; i < world.actors().size(); ++i) {
      if (render.cull && !mayShow(context.view, world.actors()[i].cullingBounds())) continue;
      ViewContext{context.view, light_.onObjects()[i]}.bind();
      drawActor(frame, i);
    }
    context.bind();
    if (world.settings().view.arrows) {
      drawWindArrows(frame.camera, world.context().wind, frame.lagSeconds);
    }
  }
  if (drewMeadow_) meadow_.drawSolids(context, meadowOf(frame), render.cull, targets_);
  if (translucent.empty()) return;
  const Pass pass("translucent");
  targets_.bind();
  for (const std::size_t i : translucent) {
    const Actor& actor = world.actors()[i];
    ViewContext{context.view, light_.onObjects()[i]}.bind();
    actor.materials().drawTranslucent(actor.mesh(), actor.settings().surface,
                                      shownUndercoat(world, actor));
  }
}

void Renderer::emitSpans(const FrameContext& frame, const ViewContext& context,
                         std::span<const BoundedLayer> fur, const SpanOptions& options) {
  spans_.begin(options);
  strandLight_.light(context.view, poseFur(context, fur, spans_), light_.onObjects(), spans_);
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
    const ViewContext context{cameraView(frame.camera, size, jitter + offset, frame.time),
                              light_.shared()};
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
  const ViewContext context{cameraView(frame.camera, size, jitter, frame.time), light_.shared()};
  drawSolids(frame, context, render.msaa);
  targets_.resolve(context);
  const bool ribbons = render.strands == StrandPath::Ribbons;
  // Culling leaves a pixel to spare, so the spans serve every shift within one.
  const bool sameEye = std::exchange(lastEye_, frame.camera.position) == frame.camera.position;
  if (!frame.sameMoment || !sameEye) {
    if (!fur.empty() || drewMeadow_) {
      const Pass pass(passNames(fur).cull);
      pyramid_.build(targets_.depths());
    }
    emitSpans(frame, context, fur,
              {.rasterised = !ribbons,
               .cull = render.cull,
               .occluders = &pyramid_,
               .supersampled = frame.supersampled});
  }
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
  const glsl::View camera = cameraView(frame.camera, size, {0, 0}, frame.time);
  const std::vector<BoundedLayer> fur =
      frame.fur(cameraView(frame.camera, size, jitter, frame.time));
  if (!frame.sameMoment) light_.prepare({frame, camera, fur, spans_, rasteriser_});
  settings.render.strands == StrandPath::Reference ? exposeReference(frame, fur, size, jitter)
                                                   : exposeOnce(frame, fur, size, jitter);
}

const Texture& Renderer::develop(const Settings& settings) {
  spans_.releaseExcess();
  return film_.develop(light_.shared().block, settings.render.bloom,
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
