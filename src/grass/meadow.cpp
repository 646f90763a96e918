#include "grass/meadow.h"

#include <bit>

#include "gpu/commands.h"
#include "gpu/profiler.h"
#include "gpu/program.h"

namespace pelage {
namespace {

constexpr int kTrampleSide = 1024;  // texels
// The trample map's clock starts here, so that a cleared texel was pressed long ago.
constexpr double kFirstTrampleTick = 1 << 20;
constexpr float kBladeTip = 0.12f;  // of the root's width

SwaySettings bladeSway(const Settings& settings) {
  SwaySettings sway = settings.sway;
  sway.amplitude *= settings.grass.sway;
  return sway;
}

}  // namespace

Meadow::Meadow(const Settings& settings, double time)
    : trampled_(GL_R32UI, glm::ivec2(kTrampleSide)) {
  reset(settings, time);
}

void Meadow::reset(const Settings& settings, double time) {
  trampled_.clearIntegers();
  sinceReset_ = 0;
  sway_.reset(bladeSway(settings), time);
}

void Meadow::step(const Settings& settings, float detail, double seconds) {
  spread_ = spreadGrass(std::max(settings.grass.count * static_cast<double>(detail), 1.0));
  grass_ = settings.grass;
  ground_ = settings.ground;
  cull_ = settings.render.cull;
  sway_.step(bladeSway(settings), seconds);
  sinceReset_ += seconds;
}

void Meadow::bindBlock() const {
  const auto ticks = std::llround(kFirstTrampleTick + sinceReset_ * glsl::kTrampleTicks);
  setUniforms(glsl::kObjectBlock,
              glsl::MeadowBlock{.lush = grass_.colour.linear(),
                                .height = grass_.height,
                                .dry = grass_.dryColour.linear(),
                                .width = grass_.width,
                                .seeds = grass_.seeds,
                                .flowers = grass_.flowers,
                                .hills = ground_.hills,
                                .level = ground_.level,
                                .thinning = spread_.thinning,
                                .reach = spread_.reach,
                                .now = static_cast<std::uint32_t>(ticks),
                                .recovery = grass_.recovery * glsl::kTrampleTicks});
}

void Meadow::bind(const Wind& wind, double lag) const {
  bindBlock();
  sway_.bind(wind, SwayPlace{}, lag);
  trampled_.bind(glsl::kTrampleUnit);
}

void Meadow::trample(const Body& body) {
  const Pass pass("grass trample");
  useProgram("grass/trample.comp");
  bindBlock();
  body.bind();
  trampled_.bindImage(0);
  dispatch(body.model().triangles.size(), glsl::kLineGroup);
}

GrassTiles Meadow::tilesFor(const glsl::View& view, float limit) const {
  if (grass_.count == 0) return {};
  const float margin = glsl::kLongestBlade * grass_.height + glsl::kMostWidening * grass_.width;
  return cull_ ? tilesAhead(spread_, limit, view, margin) : tilesAround(spread_, limit, view.eye);
}

void Meadow::drawNearBlades(const glsl::View& view) {
  const GrassTiles tiles = tilesFor(view, glsl::kNearGrass);
  nearTiles_ = tiles.count;
  if (nearTiles_ == 0) return;
  const Pass pass("grass near");
  const std::size_t room = std::bit_ceil(nearTiles_);
  nearBlades_.reserve(room * glsl::kBladesATile);
  nearDraws_.reserve(room);
  nearBlades_.bind(glsl::kNearBladeBuffer);
  nearDraws_.bind(glsl::kNearDrawBuffer);
  setUniforms(glsl::kStrandsBlock, glsl::StrandStyle{.tip = kBladeTip, .cull = cull_ ? 1U : 0U});
  setUniforms(glsl::kPassBlock, tiles.pass);
  useProgram("grass/near.comp");
  dispatchGroups({nearTiles_, 1, 1});

  useProgram("grass/near.vert", "strands/ribbon.frag");
  setDrawState({});
  glBindBuffer(GL_DRAW_INDIRECT_BUFFER, nearDraws_.id());
  glMultiDrawArraysIndirect(GL_TRIANGLE_STRIP, nullptr, static_cast<GLsizei>(nearTiles_), 0);
}

void Meadow::drawSolids(const glsl::View& view, const Wind& wind, double lag) {
  bind(wind, lag);
  drawNearBlades(view);
  const Pass pass("ground");
  const glm::ivec2 size(view.size);
  if (land_.size() != size) land_ = Texture(GL_RG32UI, size);
  useProgram("grass/ground.comp");
  land_.bindImage(0);
  dispatch(size, glsl::kPixelGroup);
  land_.bind(glsl::kLandUnit);
}

void Meadow::emit(const glsl::View& view, const Wind& wind, double lag, StrandList& strands) {
  constexpr std::uint32_t kTilesABatch = glsl::kBatchSlots / glsl::kBladesATile;
  const Pass pass("grass far");
  GrassTiles tiles = tilesFor(view, std::numeric_limits<float>::max());
  batchesUsed_ = (tiles.count + kTilesABatch - 1) / kTilesABatch;
  if (batches_.size() < batchesUsed_) batches_.resize(batchesUsed_);

  glsl::StrandStyle style = strands.style;
  style.tip = kBladeTip;
  style.freePath = grass_.height;
  style.ribbonSegments = 3 * strands.fineness;
  bind(wind, lag);
  useProgram("grass/far.comp");
  for (std::uint32_t i = 0; i < batchesUsed_; ++i) {
    tiles.pass.firstTile = i * kTilesABatch;
    const std::uint32_t count = std::min(tiles.count - tiles.pass.firstTile, kTilesABatch);
    style.slots = count * glsl::kBladesATile;
    // With room to spare, since the number of tiles changes as the camera turns.
    batches_[i].reserve(std::bit_ceil(style.slots));
    batches_[i].begin(style);
    setUniforms(glsl::kPassBlock, tiles.pass);
    dispatchGroups({count, 1, 1});
    strands.add(batches_[i], 0.5f * grass_.height);
  }
}

std::uint64_t Meadow::drawn() const {
  std::uint64_t blades = 0;
  for (std::size_t i = 0; i < batchesUsed_; ++i) blades += batches_[i].drawn();
  if (nearTiles_ == 0) return blades;
  const std::vector<glsl::NearDraw> draws = nearDraws_.read();
  for (std::size_t i = 0; i < nearTiles_; ++i) blades += draws[i].vertices / glsl::kNearVertices;
  return blades;
}

}  // namespace pelage
