#include "stage/wind_views.h"

#include "gpu/commands.h"
#include "gpu/draws.h"
#include "gpu/program.h"
#include "stage/wind_marks.h"

namespace pelage {
namespace {

constexpr std::string_view kFlatColour = "fur/marks.frag";

void drawWholeMesh(const DeformedMesh& mesh, std::string_view shader, bool wireframe) {
  mesh.bindForDrawing();
  setDrawState({.wireframe = wireframe, .indices = mesh.indexBuffer()});
  useProgram(shader, kFlatColour);
  drawTriangles(0, mesh.model().triangles.size());
}

template <class Block>
void drawStrokes(std::string_view shader, const Block& block, int corners) {
  setDrawState({});
  useProgram(shader, kFlatColour);
  setUniforms(glsl::kPassBlock, block);
  drawVertices(Primitive::Triangles, corners);
}

}  // namespace

void drawSwayView(const Actor& actor, const Wind& wind, SwayView view) {
  if (view == SwayView::Mask) {
    actor.swayContext(wind, 0).bind();
    actor.mesh().bindSkin();
    return drawWholeMesh(actor.mesh(), "stage/mask.vert", false);
  }
  drawWholeMesh(actor.mesh(), "stage/normals.vert", false);
  constexpr int kFewEnoughToSee = 400;
  const auto vertices = static_cast<int>(actor.mesh().model().vertices.size());
  const int stride = vertices / kFewEnoughToSee + 1;
  constexpr float kNormalLength = 0.04f;  // of the model's size
  constexpr float kLongestNormal = 0.4f;  // m
  const float reach = glm::min(kNormalLength * actor.settings().model.size, kLongestNormal);
  drawStrokes("stage/whiskers.vert", glsl::WhiskersPass{reach, stride}, 6 * (vertices / stride));
}

void drawMeshMarks(const Actor& actor, const ViewSettings& view) {
  if (view.wireframe) drawWholeMesh(actor.mesh(), "stage/wires.vert", true);
  if (view.bounds) {
    const Bounds box = actor.cullingBounds();
    drawStrokes("stage/box.vert", glsl::BoxPass{{box.min, 1}, {box.max, 1}}, glsl::kBoxCorners);
  }
}

void drawWindArrows(const Camera& camera, const Wind& wind, double lagSeconds) {
  wind.bind(lagSeconds);
  // The lattice is fixed in the world and halves in steps, so it holds still as the camera moves.
  const float distance = glm::max(glm::distance(camera.position, camera.target), 1e-3f);
  constexpr float kArrowsToTarget = 14;  // about this many would fit between it and the camera
  const float spacing = std::exp2(std::round(std::log2(distance / kArrowsToTarget)));
  glm::vec3 centre = glm::round(camera.target / spacing) * spacing;
  centre.y = camera.target.y;
  drawStrokes("stage/arrows.vert", glsl::ArrowsPass{centre, spacing},
              glsl::kArrowsASide * glsl::kArrowsASide * glsl::kArrowCorners);
}

}  // namespace pelage
