#include "strands/rasteriser.h"

#include "gpu/commands.h"
#include "gpu/profiler.h"
#include "gpu/program.h"

namespace pelage {
namespace {

constexpr int kRasterTile = glsl::kPixelGroup;
// Holds 1920x1080, and keeps the slabs within the 128 MiB that GL promises for one block.
constexpr int kBandPixels = 1 << 21;

glm::ivec2 tilesIn(glm::ivec2 size) {
  return (size + kRasterTile - 1) / kRasterTile;
}

// The kernels reset what they have used, so only a new one needs filling.
void reserveFilled(Buffer<std::uint32_t>& buffer, std::size_t count, std::uint32_t word) {
  if (buffer.size() >= count) return;
  buffer.reserve(count);
  buffer.fill(word);
}

struct SpanKernel {
  std::string_view jointed, lone, splats;
};
constexpr SpanKernel kFrontKernel{"strands/front.comp", "strands/front_lone.comp",
                                  "strands/front_splats.comp"};
constexpr SpanKernel kDensityKernel{"strands/density.comp", "strands/density_lone.comp",
                                    "strands/density_splats.comp"};
constexpr SpanKernel kColourKernel{"strands/colour.comp", "strands/colour_lone.comp",
                                   "strands/colour_splats.comp"};

void runOverSpans(SpanKernel kernel, std::span<const SpanBatch> batches) {
  const Overlap overlap;
  for (const SpanBatch& batch : batches) {
    const glsl::SpanStyle& style = batch.style();
    useProgram(style.splats != 0 ? kernel.splats : style.joints > 0 ? kernel.jointed : kernel.lone);
    batch.dispatchItems();
  }
}

}  // namespace

std::size_t Rasteriser::bytesFor(std::size_t pixels) {
  // Words: the slabs, a colour sum, a range, a solid depth and the tiles.
  constexpr std::size_t kWords = glsl::kSlabs + 3 + 2 + 1 + 1;
  return std::min<std::size_t>(pixels, kBandPixels) * kWords * sizeof(std::uint32_t);
}

void Rasteriser::reserve(std::size_t pixels) {
  reserveFilled(fronts_, pixels / glsl::kFrontTile / glsl::kFrontTile + 1, ~0U);
  tileDepths_.reserve(pixels / kRasterTile / kRasterTile + 1);
  reserveFilled(solids_, pixels, ~0U);
  reserveFilled(slabs_, pixels * glsl::kSlabs, 0);
}

// Allocating holds up a frame. So the first picture has half as much to spare, and fur that
// outgrows that gets room to fill the picture.
void Rasteriser::reserveForPicture(glm::ivec2 band, glm::ivec2 picture) {
  const auto inTiles = [](glm::ivec2 size) {
    return std::size_t{kRasterTile} * kRasterTile * tilesIn(size).x * tilesIn(size).y;
  };
  const std::size_t needed = inTiles(band);
  const std::size_t most = std::min<std::size_t>(inTiles(picture), kBandPixels);
  if (room_ > most) *this = {};  // the picture has shrunk, perhaps to make room for the scene
  if (needed <= room_ && glm::all(glm::lessThanEqual(band, ranges_.size()))) return;
  const std::size_t room = room_ == 0 ? glm::min(needed + needed / 2, most) : most;
  room_ = 0;  // until all is allocated
  ranges_ = {};
  ranges_ = Texture(GL_RG32UI, {picture.x, glm::min(picture.y, 2 * band.y)});
  reserve(room);
  reserveFilled(colourSums_, room * (device().atomics64 ? 2 : 3), 0);
  room_ = room;
}

void Rasteriser::beginBand(const SpanList& spans, glm::ivec2 first, glm::ivec2 end) {
  const glm::ivec2 tiles = tilesIn(end - first);
  reserve(std::size_t{kRasterTile} * kRasterTile * tiles.x * tiles.y);
  fronts_.bind(glsl::kFrontBuffer);
  tileDepths_.bind(glsl::kTileDepthBuffer);
  solids_.bind(glsl::kSolidBuffer);
  slabs_.bind(glsl::kSlabBuffer);
  band_ = {first, end, tiles.x, spans.perReach(), 0, spans.smoothed() ? 1U : 0U};
  setUniforms(glsl::kPassBlock, band_);
}

void Rasteriser::sumDensity(const SpanList& spans) {
  const std::span batches = spans.batches();
  if (!spans.dense() || spans.style().cull == 0) return runOverSpans(kDensityKernel, batches);
  // The batches are summed in rounds, each half as large again as all before it. After a round,
  // hidden.comp finds the depth at which the fur is already opaque, and later rounds stop there.
  for (std::size_t done = 0, round = 1; done < batches.size();
       done += round, round = done / 2 + 1) {
    runOverSpans(kDensityKernel, batches.subspan(done, glm::min(round, batches.size() - done)));
    useProgram("strands/hidden.comp");
    dispatch(bandSize(), kRasterTile);
    band_.hides = 1;
    setUniforms(glsl::kPassBlock, band_);
  }
}

void Rasteriser::findRanges(const SpanList& spans, const Texture& opaqueDepths,
                            const Texture& ranges) {
  runOverSpans(kFrontKernel, spans.batches());
  useProgram("strands/ranges.comp");
  opaqueDepths.bind(glsl::kOpaqueDepthUnit);
  ranges.bindImage(0);
  dispatch(bandSize(), kRasterTile);
  ranges.bind(glsl::kRangeUnit);
}

void Rasteriser::drawBand(const SpanList& spans, const RenderTargets& targets,
                          const SpanPassNames& names, const Texture* strandDepths) {
  {
    const Pass pass(names.front);
    findRanges(spans, targets.depths(), ranges_);
  }
  {
    const Pass pass(names.density);
    sumDensity(spans);
  }
  if (strandDepths != nullptr) {
    const Pass pass("lens depth");
    useProgram("strands/depth.comp");
    strandDepths->bindImage(0);
    dispatch(bandSize(), kRasterTile);
  }
  {
    const Pass pass(names.weigh);
    useProgram("strands/weigh.comp");
    targets.picture().bindImage(0);
    dispatch(bandSize(), kRasterTile);
  }
  const Pass pass(names.colour);
  runOverSpans(kColourKernel, spans.batches());
  useProgram("strands/blend.comp");
  ranges_.bindImage(1);
  dispatch(bandSize(), kRasterTile);
  if (band_.smooths == 0) return;
  useProgram("strands/smooth.comp");
  dispatch(bandSize(), kRasterTile);
}

void Rasteriser::draw(const ViewContext& context, const SpanList& spans,
                      const RenderTargets& targets, const SpanPassNames& names,
                      const Texture* strandDepths) {
  // Only the pixels that strands may touch, unless the lens is to have a depth for every one.
  const PixelArea area =
      strandDepths != nullptr ? PixelArea{{0, 0}, context.view.size} : spans.area();
  if (area.empty()) return;
  const glm::ivec2 first = area.first / kRasterTile * kRasterTile;
  const glm::ivec2 end = area.end;
  const glm::ivec2 padded = tilesIn(end - first) * kRasterTile;
  const int rows = glm::min(kBandPixels / padded.x / kRasterTile * kRasterTile, padded.y);
  reserveForPicture(glm::min(end - first, {padded.x, rows}), context.view.size);
  colourSums_.bind(glsl::kColourSumBuffer);
  context.bind();
  targets.bindSamples();
  for (int top = first.y; top < end.y; top += rows) {
    beginBand(spans, {first.x, top}, {end.x, glm::min(top + rows, end.y)});
    drawBand(spans, targets, names, strandDepths);
  }
}

void Rasteriser::measure(const ViewContext& sun, const SpanList& spans, const Texture& opaqueDepths,
                         const Texture& ranges, const Texture& opticalDepths) {
  sun.bind();
  beginBand(spans, {0, 0}, ranges.size());
  findRanges(spans, opaqueDepths, ranges);
  runOverSpans(kDensityKernel, spans.batches());
  useProgram("strands/opacity.comp");
  opticalDepths.bindImage(0);
  dispatch(bandSize(), kRasterTile);
}

}  // namespace pelage
