#include "fur/spans.h"

#include "fur/detail.h"
#include "fur/hair_spans.h"
#include "gpu/commands.h"
#include "gpu/profiler.h"
#include "gpu/program.h"
#include "render/views.h"

namespace pelage {
namespace {

// Poses the first `strands` of a layer into batches, with fur/emit.comp.
void emit(const PosedLayer& posed, std::uint32_t strands, glsl::SpanStyle style, SpanList& spans) {
  const FurLayer& layer = posed.layer;
  const glsl::CoatPass whole{.lagSteps = posed.lagSteps,
                             .perCount = 1 / static_cast<float>(layer.strands())};
  if (layer.hair() != nullptr) return emitHair(posed, strands, style, whole, spans);
  useProgram("fur/emit.comp");
  layer.forChunks(posed.mesh, 0, strands, whole, [&](const glsl::CoatPass& pass) {
    style.slots = threadsFor(pass);
    spans.add(style, pass.end, layer.settings().length);
    dispatch(style.slots, glsl::kLineGroup);
  });
}

void emitInView(const glsl::View& view, const BoundedLayer& posed, SpanList& spans) {
  const FurLayer& layer = posed.layer;
  if (layer.awake() == 0 || posed.pixels.empty()) return;
  spans.cover(posed.pixels);
  const SpanOptions& options = spans.options();
  const float pixelsPerMetre = mostPixelsPerMetre(view, posed.bounds);
  ViewDetail detail;
  if (options.mayThin) {
    detail = chooseDetail(layer.settings(), layer.strands(), layer.params().depth, pixelsPerMetre);
  }
  // This view may be closer than the one that strands were woken for.
  if (detail.kept(layer.strands()) > layer.awake()) {
    detail.cut = static_cast<float>(layer.awake()) / static_cast<float>(layer.strands());
  }
  const std::uint32_t kept = glm::min(detail.kept(layer.strands()), layer.awake());
  glsl::SpanStyle style = spanStyleOf(layer, spans.style(), options.fineness);
  style.exact = 1;
  style.lodCut = detail.cut;
  style.splats = detail.splats ? 1 : 0;
  style.smoothing = options.supersampled ? 0 : detail.smoothing;
  const std::uint32_t each = layer.hair() != nullptr ? layer.hair()->spansAStrand() : 1;
  style.litParts =
      litPartsFor(layer.settings(), kept * each, pixelsPerMetre, 1 / static_cast<float>(each));
  style.ribbonSegments =
      glm::max(style.ribbonSegments, style.segments == 0 ? 3 * style.litParts : 0);
  if (kept * each > 2 * kChunkStrands) spans.markDense();
  emit(posed, kept, style, spans);
}

}  // namespace

glsl::SpanStyle spanStyleOf(const FurLayer& layer, glsl::SpanStyle style, std::uint32_t fineness) {
  const FurSettings& fur = layer.settings();
  style.segments = fur.segments;
  style.ribbonSegments = evenSegments(fur) * (fur.segments == 0 ? fineness : 1);
  style.tip = fur.tip;
  style.curlTurns = fur.curlTurns;
  style.freePath = glm::max(fur.length / glm::max(layer.params().depth, 1.f), 1e-5f);
  return style;
}

std::vector<const BoundedLayer*> poseFur(const ViewContext& context,
                                         std::span<const BoundedLayer> layers, SpanList& spans) {
  std::vector<const BoundedLayer*> owners;
  if (layers.empty()) return owners;
  const Pass pass("fur pose");
  const Overlap overlap;
  context.bind();
  for (const BoundedLayer& posed : layers) {
    emitInView(context.view, posed, spans);
    owners.resize(spans.batches().size(), &posed);
  }
  return owners;
}

void emitFurSample(const glsl::View& sun, const PosedLayer& posed, float strands, SpanList& spans) {
  constexpr float kWidestSplat = 1.5f;  // texels
  const FurLayer& layer = posed.layer;
  const std::uint32_t sample = sampleOfStrands(layer.strands(), layer.awake(), strands);
  if (sample == 0) return;
  glsl::SpanStyle style = spanStyleOf(layer, spans.style());
  style.opacity = static_cast<float>(layer.strands()) / static_cast<float>(sample);
  style.splats = layer.settings().width * sun.focal < kWidestSplat && style.segments == 0 ? 1 : 0;
  emit(posed, sample, style, spans);
}

void emitFurShadows(const ViewContext& sun, std::span<const BoundedLayer> layers, SpanList& spans) {
  const Overlap overlap;
  sun.bind();
  for (const BoundedLayer& posed : layers) {
    const float texels = glm::min(2 * posed.bounds.radius() * sun.view.focal, sun.view.size.x);
    emitFurSample(sun.view, posed, shadowStrands(posed.layer.strands(), texels), spans);
  }
}

}  // namespace pelage
