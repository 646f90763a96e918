#include "grass/meadow_renderer.h"

#include <bit>

#include "gpu/commands.h"
#include "gpu/draws.h"
#include "gpu/profiler.h"
#include "gpu/program.h"

namespace pelage {
namespace {

constexpr float kBladeTip = 0.12f;  // of the root's width

// Those within `limit` metres of the eye.
GrassTiles tilesFor(const Meadow& meadow, const glsl::View& view, float limit, bool cull) {
  const GrassSettings& grass = meadow.grass();
  if (grass.count == 0) return {};
  const float margin = glsl::kLongestBlade * grass.height + glsl::kMostWidening * grass.width;
  return cull ? tilesAhead(meadow.spread(), limit, view, margin)
              : tilesAround(meadow.spread(), limit, view.eye);
}

}  // namespace

void MeadowRenderer::drawNearBlades(const GrassTiles& tiles, bool cull) {
  nearTiles_ = tiles.count;
  if (nearTiles_ == 0) return;
  const Pass pass("grass near");
  const std::size_t room = std::bit_ceil(nearTiles_);
  nearBlades_.reserve(room * glsl::kBladesATile);
  nearDraws_.reserve(room);
  nearBlades_.bind(glsl::kNearBladeBuffer);
  nearDraws_.bind(glsl::kNearDrawBuffer);
  setUniforms(glsl::kSpanStyleBlock, glsl::SpanStyle{.tip = kBladeTip, .cull = cull ? 1U : 0U});
  setUniforms(glsl::kPassBlock, tiles.pass);
  useProgram("grass/near.comp");
  dispatchGroups({nearTiles_, 1, 1});

  useProgram("grass/near.vert", "strands/ribbon.frag");
  setDrawState({});
  drawVerticesIndirect(Primitive::TriangleStrip, nearDraws_.id(), nearTiles_);
}

void MeadowRenderer::drawSolids(const ViewContext& context, const PosedMeadow& posed, bool cull,
                                const RenderTargets& targets) {
  context.bind();
  posed.meadow.bind(posed.wind, posed.lagSeconds);
  targets.bind();
  drawNearBlades(tilesFor(posed.meadow, context.view, glsl::kNearGrass, cull), cull);
  const Pass pass("ground");
  useProgram("grass/ground.comp");
  targets.traced().bindImage(0);
  dispatch(targets.traced().size(), glsl::kPixelGroup);
}

std::uint64_t MeadowRenderer::nearBladesDrawn() const {
  if (nearTiles_ == 0) return 0;
  const std::vector<glsl::NearDraw> draws = nearDraws_.read();
  std::uint64_t blades = 0;
  for (std::size_t i = 0; i < nearTiles_; ++i) blades += draws[i].vertices / glsl::kNearVertices;
  return blades;
}

void emitGrass(const ViewContext& context, const PosedMeadow& posed, SpanList& spans) {
  constexpr std::uint32_t kTilesABatch = glsl::kBatchSlots / glsl::kBladesATile;
  constexpr float kShownShare = 0.5f;  // of a blade's height: its neighbours hide the rest
  const Pass pass("grass far");
  const float height = posed.meadow.grass().height;
  GrassTiles tiles =
      tilesFor(posed.meadow, context.view, std::numeric_limits<float>::max(), spans.options().cull);
  glsl::SpanStyle style = spans.style();
  style.tip = kBladeTip;
  style.freePath = height;
  style.ribbonSegments = 3 * spans.options().fineness;
  spans.cover({{0, 0}, context.view.size});
  useProgram("grass/far.comp");
  context.bind();
  posed.meadow.bind(posed.wind, posed.lagSeconds);
  for (std::uint32_t first = 0; first < tiles.count; first += kTilesABatch) {
    const std::uint32_t count = std::min(tiles.count - first, kTilesABatch);
    style.slots = count * glsl::kBladesATile;
    spans.add(style, style.slots, kShownShare * height);
    tiles.pass.firstTile = first;
    setUniforms(glsl::kPassBlock, tiles.pass);
    dispatchGroups({count, 1, 1});
  }
}

}  // namespace pelage
