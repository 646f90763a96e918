#include "stage/painter.h"

#include "gpu/commands.h"
#include "gpu/profiler.h"
#include "render/lighting.h"
#include "render/views.h"
#include "stage/wind_views.h"

namespace pelage {
namespace {

// Texels of the shadow map along each side of one of the coats' opacity map.
constexpr int kCoatTexel = 3;

float lagInSteps(const Moment& moment) {
  return static_cast<float>(moment.lag / moment.around.step);
}

bool castsShadow(const Actor& actor) {
  return actor.settings().surface.visible && actor.settings().surface.shadow;
}

// The subject and whatever has fur get the finer of the two shadow maps.
bool isNear(const Moment& moment, const Actor& actor) {
  return &actor == moment.actors.data() || actor.coat() != nullptr;
}

Coat* visibleCoat(const Moment& moment, const Actor& actor) {
  return moment.settings.view.fur == FurView::Fur ? actor.coat() : nullptr;
}

// Runs `work(actor, coat)` for each coat that shows. The GPU takes them all at once.
template <class Work>
void forCoats(const Moment& moment, std::string_view passName, Work work) {
  std::optional<Pass> pass;
  const Overlap overlap;
  for (const Actor& actor : moment.actors) {
    Coat* coat = visibleCoat(moment, actor);
    if (coat == nullptr) continue;
    if (!pass) pass.emplace(passName);
    work(actor, *coat);
  }
}

}  // namespace

void Painter::castShadows(const Moment& moment) {
  const glm::mat3 axes = sunFromWorld(light_.toSun);
  const int side = moment.settings.render.shadowSize / kCoatTexel * kCoatTexel;
  for (const bool near : {false, true}) {
    Bounds casters;
    for (const Actor& actor : moment.actors) {
      const bool casts = castsShadow(actor) || actor.coat() != nullptr;
      if (casts && isNear(moment, actor) == near) casters.add(actor.bounds(axes));
    }
    if (casters.empty()) continue;
    {
      const Pass pass("shadows");
      glsl::View& view = near ? light_.nearShadow : light_.farShadow;
      view = sunView(light_.toSun, casters, side, side / kCoatTexel);
      (near ? nearShadow_ : farShadow_).begin(view);
      for (const Actor& actor : moment.actors) {
        if (castsShadow(actor) && isNear(moment, actor) == near)
          actor.surface().drawShadow(actor.body());
      }
    }
    if (near) castCoatShadows(moment, casters);
  }
}

void Painter::castCoatShadows(const Moment& moment, const Bounds& boundsInSun) {
  const auto shades = [&](const Actor& actor) {
    return visibleCoat(moment, actor) != nullptr && actor.settings().fur.shadow;
  };
  if (std::ranges::none_of(moment.actors, shades)) return;
  const Pass pass("fur shadow");
  constexpr int kLargest = 1024;  // fits one band of the rasteriser
  const int steps = moment.settings.render.shadowSize / kCoatTexel;
  light_.coatShadow = sunView(light_.toSun, boundsInSun, glm::min(steps, kLargest), steps);
  coatShadow_.begin(light_.coatShadow, nearShadow_);
  strands_.clear();
  strands_.style = {.opacity = 1, .cull = 1, .occlude = 1, .rasterised = 1};
  forCoats(moment, "fur shadow", [&](const Actor& actor, Coat& coat) {
    coat.emitShadow(actor.body(), lagInSteps(moment), strands_);
  });
  light_.perCoatReach = strands_.perReach();
  coatShadow_.finish(strands_, rasteriser_);
}

void Painter::drawSolids(const Moment& moment, const glsl::View& view, int samples) {
  std::optional<Pass> pass("surfaces");
  film_.prepare();
  canvas_.begin(view.size, samples);
  light_.samples = canvas_.samples();
  setUniforms(glsl::kLightBlock, light_);
  setUniforms(glsl::kViewBlock, view);
  for (const Actor& actor : moment.actors) {
    const SurfaceSettings& surface = actor.settings().surface;
    if (moment.settings.render.cull && !mayShow(view, actor.cullingBounds())) continue;
    const Coat* coat = visibleCoat(moment, actor);
    const bool studied = &actor == moment.actors.data() || actor.sways();
    if (studied && moment.settings.view.sway != SwayView::Shaded) {
      drawSwayView(actor, moment.around.wind, moment.settings.view.sway);
    } else if (surface.visible) {
      actor.surface().draw(actor.body(), surface,
                           coat != nullptr ? coat->undercoat() : Undercoat());
    }
    if (coat != actor.coat()) {
      actor.coat()->drawMarks(actor.body(), lagInSteps(moment), moment.settings.view.fur);
    }
    if (studied) drawMeshMarks(actor, moment.settings.view);
  }
  if (moment.settings.view.arrows) drawWindArrows(moment.camera);
  pass.reset();
  if (moment.meadow != nullptr) moment.meadow->drawSolids(view, moment.around.wind, moment.lag);
}

void Painter::emitStrands(const Moment& moment, const glsl::View& view) {
  strands_.clear();
  strands_.style.cull = moment.settings.render.cull ? 1 : 0;
  forCoats(moment, "fur pose", [&](const Actor& actor, Coat& coat) {
    const Bounds bounds = actor.bounds();
    const float nearest = glm::distance(view.eye, glm::clamp(view.eye, bounds.min, bounds.max));
    coat.emit(actor.body(), lagInSteps(moment), view.focal / glm::max(nearest, view.nearPlane),
              strands_);
  });
  forCoats(moment, "fur light", [](const Actor&, const Coat& coat) { coat.light(); });
  if (moment.meadow != nullptr) moment.meadow->emit(view, moment.around.wind, moment.lag, strands_);
}

void Painter::drawRibbons() {
  {
    const Pass pass(furred_ ? "fur ribbons" : "strand ribbons");
    canvas_.bind();
    for (const StrandBatch* batch : strands_.batches) batch->drawRibbons();
  }
  canvas_.resolve();
}

void Painter::exposeReference(const Moment& moment, glm::ivec2 size, glm::vec2 jitter) {
  // A rank-1 lattice: each of the samples has its own row and its own column of the pixel.
  constexpr int kSamples = 256;
  constexpr int kStride = 99;
  strands_.style = {.opacity = 1};
  strands_.mayThin = false;
  strands_.fineness = 2;
  for (int i = 0; i < kSamples; ++i) {
    const glm::vec2 offset = (glm::vec2(i, i * kStride % kSamples) + 0.5f) / float{kSamples} - 0.5f;
    const glsl::View view = cameraView(moment.camera, size, jitter + offset, moment.time);
    drawSolids(moment, view, 1);
    if (i == 0) emitStrands(moment, view);
    drawRibbons();
    film_.add(canvas_.picture());
  }
}

void Painter::expose(const Moment& moment, glm::ivec2 size, glm::vec2 jitter) {
  const RenderSettings& render = moment.settings.render;
  furred_ = std::ranges::any_of(moment.actors, [](const Actor& a) { return a.coat() != nullptr; });
  light_ = describeLight(moment.settings, moment.actors[0].bounds());
  setUniforms(glsl::kLightBlock, light_);
  moment.around.wind.bind(moment.lag);
  if (moment.settings.sun.shadows) castShadows(moment);
  nearShadow_.bind(glsl::kNearShadowUnit);
  farShadow_.bind(glsl::kFarShadowUnit);
  coatShadow_.bind();
  if (moment.meadow != nullptr || moment.settings.sky.backdrop == Backdrop::Sky) noise_.bind();
  if (render.strands == StrandPath::Reference) return exposeReference(moment, size, jitter);

  const glsl::View view = cameraView(moment.camera, size, jitter, moment.time);
  drawSolids(moment, view, render.msaa);
  canvas_.resolve();
  const bool ribbons = render.strands == StrandPath::Ribbons;
  if (furred_ || moment.meadow != nullptr) {
    const Pass pass(furred_ ? "fur cull" : "strand cull");
    pyramid_.build(canvas_.depths());
  }
  strands_.style = {.opacity = 1, .occlude = 1, .rasterised = ribbons ? 0U : 1U};
  strands_.mayThin = true;
  strands_.fineness = 1;
  emitStrands(moment, view);
  if (!strands_.batches.empty()) {
    ribbons ? drawRibbons() : rasteriser_.draw(strands_, canvas_, furred_);
  }
  film_.add(canvas_.picture());
}

const Texture& Painter::develop(const Settings& settings) {
  setUniforms(glsl::kLightBlock, light_);
  return film_.develop(settings.render.bloom, settings.sky.backdrop != Backdrop::Plain);
}

}  // namespace pelage
