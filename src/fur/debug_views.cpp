#include "fur/debug_views.h"

#include "fur/spans.h"
#include "gpu/commands.h"
#include "gpu/draws.h"
#include "gpu/program.h"

namespace pelage {

static_assert(static_cast<unsigned>(FurView::Roots) == glsl::kViewRoots &&
              static_cast<unsigned>(FurView::Length) == glsl::kViewLength);

void drawFurMarks(const PosedLayer& posed, const Colliders& colliders, FurView view) {
  constexpr std::uint32_t kLinksEnoughToSee = 4500;
  constexpr std::uint32_t kEnoughToCover = 300'000;
  constexpr std::uint32_t kEnoughRoots = 30'000;
  const bool isLong = posed.layer.hair() != nullptr;
  const std::size_t links = posed.layer.roots()->groom().points() - 1;
  const std::uint32_t few = kLinksEnoughToSee / links;
  setDrawState({});
  colliders.bind();
  setUniforms(glsl::kSpanStyleBlock, spanStyleOf(posed.layer));
  const auto draw = [&](Primitive primitive, FurView marks, std::uint32_t most, std::size_t each) {
    useProgram(isLong ? "fur/hair/marks.vert" : "fur/marks.vert", "fur/marks.frag");
    posed.layer.forChunks(
        posed.mesh, 0, glm::min(posed.layer.awake(), most),
        {.lagSteps = posed.lagSteps, .view = static_cast<unsigned>(marks)},
        [&](const glsl::CoatPass& pass) { drawVertices(primitive, pass.end * each); });
  };
  if (view == FurView::Roots) draw(Primitive::Points, view, kEnoughRoots, 1);
  if (view == FurView::Density || view == FurView::Length) {
    draw(Primitive::Points, view, kEnoughToCover, 1);
  }
  if (view == FurView::Links) {
    draw(Primitive::Lines, FurView::Fur, few, 2 * links * glsl::kMarkedSegments / 3);
  }
  if (view == FurView::Links || view == FurView::Points) {
    draw(Primitive::Lines, FurView::Links, few, 2 * links);
    draw(Primitive::Points, FurView::Points, few, links + 1);
  }
  if (view == FurView::Vertices) {
    useProgram("fur/vertex_marks.vert", "fur/marks.frag");
    posed.mesh.bind();
    drawVertices(Primitive::Points, posed.mesh.posed.size());
  }
  if (view == FurView::Collider && colliders.body != nullptr) {
    useProgram("fur/voxel_marks.vert", "fur/marks.frag");
    drawVertices(Primitive::Points, colliders.body->voxels());
  }
}

}  // namespace pelage
