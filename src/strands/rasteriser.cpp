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

// Each pass leaves its buffer as it was found, so only a new one needs filling.
void reserveFilled(Buffer<std::uint32_t>& buffer, std::size_t count, std::uint32_t word) {
  if (buffer.size() >= count) return;
  buffer.reserve(count);
  buffer.fill(word);
}

void runOverStrands(std::string_view kernel, std::span<const StrandBatch* const> batches) {
  const Overlap overlap;
  useProgram(kernel);
  for (const StrandBatch* batch : batches) batch->dispatchItems();
}

}  // namespace

void Rasteriser::beginBand(const StrandList& strands, glm::ivec2 first, glm::ivec2 end) {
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
  band_ = {first, end, tiles.x, strands.perReach()};
  setUniforms(glsl::kPassBlock, band_);
}

void Rasteriser::sumDensity(const StrandList& strands) {
  const std::span batches(strands.batches);
  if (!strands.dense || strands.style.cull == 0)
    return runOverStrands("strands/density.comp", batches);
  // Each round hides some of the next, which is half as large again.
  for (std::size_t done = 0, round = 1; done < batches.size();
       done += round, round = done / 2 + 1) {
    runOverStrands("strands/density.comp",
                   batches.subspan(done, glm::min(round, batches.size() - done)));
    useProgram("strands/hidden.comp");
    dispatch(bandSize(), kRasterTile);
    band_.hides = 1;
    setUniforms(glsl::kPassBlock, band_);
  }
}

void Rasteriser::findRanges(const StrandList& strands, const Texture& opaqueDepths,
                            const Texture& ranges) {
  runOverStrands("strands/front.comp", strands.batches);
  useProgram("strands/ranges.comp");
  opaqueDepths.bind(glsl::kOpaqueDepthUnit);
  ranges.bindImage(0);
  dispatch(bandSize(), kRasterTile);
  ranges.bind(glsl::kRangeUnit);
}

void Rasteriser::draw(const StrandList& strands, const Canvas& canvas, bool furred) {
  const glm::ivec2 size = canvas.picture().size();
  const glm::ivec2 padded = tilesIn(size) * kRasterTile;
  const int rows = glm::min(kBandPixels / padded.x / kRasterTile * kRasterTile, padded.y);
  const std::size_t pixels = static_cast<std::size_t>(padded.x) * rows;
  if (ranges_.size() != glm::ivec2(size.x, rows)) ranges_ = Texture(GL_RG32UI, {size.x, rows});
  weights_.reserve(pixels * glsl::kSlabs / 2);
  reserveFilled(colourSums_, pixels * (device().atomics64 ? 2 : 3), 0);
  weights_.bind(glsl::kWeightBuffer);
  colourSums_.bind(glsl::kColourSumBuffer);
  canvas.bindSamples();

  for (int top = 0; top < size.y; top += rows) {
    {
      const Pass pass(furred ? "fur front" : "strand front");
      beginBand(strands, {0, top}, {size.x, glm::min(top + rows, size.y)});
      findRanges(strands, canvas.depths(), ranges_);
    }
    {
      const Pass pass(furred ? "fur density" : "strand density");
      sumDensity(strands);
    }
    {
      const Pass pass(furred ? "fur weigh" : "strand weigh");
      useProgram("strands/weigh.comp");
      canvas.picture().bindImage(0);
      dispatch(bandSize(), kRasterTile);
    }
    const Pass pass(furred ? "fur colour" : "strand colour");
    runOverStrands("strands/colour.comp", strands.batches);
    useProgram("strands/blend.comp");
    dispatch(bandSize(), kRasterTile);
  }
}

void Rasteriser::measure(const StrandList& strands, const Texture& opaqueDepths,
                         const Texture& ranges, const Texture& opticalDepths) {
  beginBand(strands, {0, 0}, ranges.size());
  findRanges(strands, opaqueDepths, ranges);
  runOverStrands("strands/density.comp", strands.batches);
  useProgram("strands/opacity.comp");
  opticalDepths.bindImage(0);
  dispatch(bandSize(), kRasterTile);
}

}  // namespace pelage
