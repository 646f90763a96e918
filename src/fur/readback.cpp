#include "fur/readback.h"

#include "fur/spans.h"
#include "gpu/commands.h"
#include "gpu/program.h"

namespace pelage {
namespace {

// A long strand has a point for each that its spans pass through, or more if those are few.
std::uint32_t segmentsToRead(const FurLayer& layer) {
  constexpr std::uint32_t kEnough = 12;
  if (layer.hair() == nullptr || layer.settings().segments > 0)
    return evenSegments(layer.settings());
  const std::uint32_t pieces = 3 * layer.hair()->spansAStrand();
  return pieces < kEnough ? 2 * pieces : pieces;
}

}  // namespace

StrandData readStrands(const PosedLayer& posed, const StrandQuery& query) {
  const FurLayer& layer = posed.layer;
  const std::uint32_t drawnSegments = query.segments > 0 ? query.segments : segmentsToRead(layer);
  const std::size_t points = query.simulated ? layer.roots()->groom().points() : drawnSegments + 1;
  const std::uint32_t first = glm::min(query.first, layer.awake());
  const std::uint32_t end = first + glm::min(query.count, layer.awake() - first);
  StrandData data{.pointsPerStrand = static_cast<int>(points)};
  data.ids.resize(end - first);
  data.points.resize(data.ids.size() * points);
  data.colours.resize(data.points.size());

  const std::uint32_t piece = glm::min(end - first, kPageSlots);
  const Buffer<glm::vec4> samples(piece * points);
  const Buffer<glm::vec3> colours(piece * points);
  useProgram(layer.hair() != nullptr ? "fur/hair/sample.comp" : "fur/sample.comp");
  posed.colliders.bind();
  samples.bind(glsl::kSampleBuffer);
  colours.bind(glsl::kSampleColourBuffer);
  glsl::SpanStyle style = spanStyleOf(layer);
  if (layer.hair() != nullptr) style.joints = layer.hair()->spansAStrand() - 1;
  style.segments = query.simulated ? 0 : drawnSegments;
  setUniforms(glsl::kSpanStyleBlock, style);
  for (std::uint32_t from = first; from < end; from += piece) {
    layer.forChunks(
        posed.mesh, from, glm::min(from + piece, end), {.lagSteps = posed.lagSteps},
        [&](const glsl::CoatPass& pass) {
          const std::size_t done = pass.firstId + pass.first - first;
          const std::size_t count = pass.end - pass.first;
          dispatch(count, glsl::kLineGroup);
          samples.readInto(std::span(data.points).subspan(done * points, count * points));
          colours.readInto(std::span(data.colours).subspan(done * points, count * points));
        });
  }

  // Close up the gaps that shaved strands leave.
  std::size_t kept = 0;
  for (std::size_t i = 0; i < end - first; ++i) {
    if (data.points[i * points].w <= 0) continue;
    if (kept != i) {
      std::copy_n(&data.points[i * points], points, &data.points[kept * points]);
      std::copy_n(&data.colours[i * points], points, &data.colours[kept * points]);
    }
    data.ids[kept++] = first + i;
  }
  data.ids.resize(kept);
  data.points.resize(kept * points);
  data.colours.resize(kept * points);
  return data;
}

}  // namespace pelage
