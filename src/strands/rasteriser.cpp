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
  std::string_view jointed, lone;
};
constexpr SpanKernel kFrontKernel{"strands/front.comp", "strands/front_lone.comp"};
constexpr SpanKernel kDensityKernel{"strands/density.comp", "strands/density_lone.comp"};
constexpr SpanKernel kColourKernel{"strands/colour.comp", "strands/colour_lone.comp"};

void runOverSpans(SpanKernel kernel, std::span<const SpanBatch> batches) {
  const Overlap overlap;
  for (const SpanBatch& batch : batches) {
    useProgram(batch.jointed() ? kernel.jointed : kernel.lone);
    batch.dispatchItems();
  }
}

}  // namespace

std::size_t Rasteriser::bytesFor(std::size_t pixels) {
  // Words: the slabs and their weights; then a colour sum, a range, a solid depth and the tiles.
  constexpr std::size_t kWords = glsl::kSlabs + glsl::kSlabs / 2 + 3 + 2 + 1 + 1;
  return std::min<std::size_t>(pixels, kBandPixels) * kWords * sizeof(std::uint32_t);
}

void Rasteriser::beginBand(const SpanList& spans, glm::ivec2 first, glm::ivec2 end) {
  const glm::ivec2 tiles = tilesIn(end - first);
  const std::size_t pixels = std::size_t{kRasterTile} * kRasterTile * tiles.x * tiles.y;
  reserveFilled(fronts_, pixels / glsl::kFrontTile / glsl::kFrontTile, ~0U);
  tileDepths_.reserve(pixels / kRasterTile / kRasterTile);
  reserveFilled(solids_, pixels, ~0U);
  reserveFilled(slabs_, pixels * glsl::kSlabs, 0);
  fronts_.bind(glsl::kFrontBuffer);
  tileDepths_.bind(glsl::kTileDepthBuffer);
  solids_.bind(glsl::kSolidBuffer);
  slabs_.bind(glsl::kSlabBuffer);
  band_ = {first, end, tiles.x, spans.perReach()};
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

void Rasteriser::draw(const ViewContext& context, const SpanList& spans,
                      const RenderTargets& targets, const SpanPassNames& names,
                      const Texture* strandDepths) {
  const glm::ivec2 size = targets.picture().size();
  const glm::ivec2 padded = tilesIn(size) * kRasterTile;
  const int rows = glm::min(kBandPixels / padded.x / kRasterTile * kRasterTile, padded.y);
  const std::size_t pixels = static_cast<std::size_t>(padded.x) * rows;
  if (ranges_.size() != glm::ivec2(size.x, rows)) ranges_ = Texture(GL_RG32UI, {size.x, rows});
  weights_.reserve(pixels * glsl::kSlabs / 2);
  reserveFilled(colourSums_, pixels * (device().atomics64 ? 2 : 3), 0);
  weights_.bind(glsl::kWeightBuffer);
  colourSums_.bind(glsl::kColourSumBuffer);
  context.bind();
  targets.bindSamples();

  for (int top = 0; top < size.y; top += rows) {
    {
      const Pass pass(names.front);
      beginBand(spans, {0, top}, {size.x, glm::min(top + rows, size.y)});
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
    dispatch(bandSize(), kRasterTile);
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
