// The parts of Coat that show its strands as they are: for exports and for teaching.
#include "fur/coat.h"
#include "gpu/commands.h"
#include "gpu/program.h"

namespace pelage {

static_assert(static_cast<unsigned>(FurView::Roots) == glsl::kViewRoots &&
              static_cast<unsigned>(FurView::Length) == glsl::kViewLength);

StrandData Coat::read(const Body& body, float lag, const StrandQuery& query) const {
  const std::uint32_t drawnSegments = query.segments > 0 ? query.segments : evenSegments(fur_);
  const std::size_t points = query.simulated ? 4 : drawnSegments + 1;
  const std::uint32_t first = glm::min(query.first, strands_);
  const std::uint32_t end = first + glm::min(query.count, strands_ - first);
  StrandData data{.pointsPerStrand = static_cast<int>(points)};
  data.ids.resize(end - first);
  data.points.resize(data.ids.size() * points);
  data.colours.resize(data.ids.size() * 2);

  const std::uint32_t piece = glm::min(end - first, kPageSlots);
  const Buffer<glm::vec4> samples(piece * points);
  const Buffer<glm::vec3> colours(std::size_t{piece} * 2);
  useProgram("fur/sample.comp");
  bind(body);
  samples.bind(glsl::kSampleBuffer);
  colours.bind(glsl::kSampleColourBuffer);
  glsl::StrandStyle style = styleIn({});
  style.segments = query.simulated ? 0 : drawnSegments;
  setUniforms(glsl::kStrandsBlock, style);
  for (std::uint32_t from = first; from < end; from += piece) {
    store_.forChunks(
        from, glm::min(from + piece, end), {.lag = lag}, [&](auto, const glsl::CoatPass& pass) {
          const std::size_t done = pass.firstId + pass.first - first;
          const std::size_t count = pass.end - pass.first;
          dispatch(count, glsl::kLineGroup);
          samples.readInto(std::span(data.points).subspan(done * points, count * points));
          colours.readInto(std::span(data.colours).subspan(done * 2, count * 2));
        });
  }

  // Close up the gaps that shaved strands leave.
  std::size_t kept = 0;
  for (std::size_t i = 0; i < end - first; ++i) {
    if (data.points[i * points].w <= 0) continue;
    if (kept != i) {
      std::copy_n(&data.points[i * points], points, &data.points[kept * points]);
      std::copy_n(&data.colours[i * 2], 2, &data.colours[kept * 2]);
    }
    data.ids[kept++] = first + i;
  }
  data.ids.resize(kept);
  data.points.resize(kept * points);
  data.colours.resize(kept * 2);
  return data;
}

void Coat::drawMarks(const Body& body, float lag, FurView view) const {
  constexpr std::uint32_t kFewEnoughToSee = 1500;
  constexpr std::uint32_t kEnoughToCover = 300'000;
  constexpr std::uint32_t kEnoughRoots = 30'000;
  bind(body);
  setDrawState({});
  setUniforms(glsl::kStrandsBlock, styleIn({}));
  const auto draw = [&](GLenum mode, FurView marks, std::uint32_t most, std::uint32_t each) {
    useProgram("fur/marks.vert", "fur/marks.frag");
    store_.forChunks(0, glm::min(strands_, most),
                     {.lag = lag, .view = static_cast<unsigned>(marks)},
                     [&](auto, const glsl::CoatPass& pass) {
                       glDrawArrays(mode, 0, static_cast<GLsizei>(pass.end * each));
                     });
  };
  if (view == FurView::Roots) draw(GL_POINTS, view, kEnoughRoots, 1);
  if (view == FurView::Density || view == FurView::Length) draw(GL_POINTS, view, kEnoughToCover, 1);
  if (view == FurView::Links)
    draw(GL_LINES, FurView::Fur, kFewEnoughToSee, 2 * glsl::kMarkedSegments);
  if (view == FurView::Links || view == FurView::Points) {
    draw(GL_LINES, FurView::Links, kFewEnoughToSee, 6);
    draw(GL_POINTS, FurView::Points, kFewEnoughToSee, 4);
  }
  if (view == FurView::Vertices) {
    useProgram("fur/vertex_marks.vert", "fur/marks.frag");
    glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(body.model().vertices.size()));
  }
  if (view == FurView::Collider && collider_) {
    useProgram("fur/voxel_marks.vert", "fur/marks.frag");
    glDrawArrays(GL_POINTS, 0, collider_->voxels());
  }
}

}  // namespace pelage
