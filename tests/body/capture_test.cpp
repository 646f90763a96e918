// The captured vertices against skinning and morphing worked out here, in closed form.
#include "support/bodies.h"
#include "support/staging.h"

namespace pelage {
namespace {

using Capture = GpuTest;

glm::mat3 turnedAbout(glm::vec3 axis, float radians) {
  return glm::rotate(glm::mat4(1), radians, axis);
}

// `stageFromBind` gives each vertex's blended matrix.
void expectSurface(Stage& stage, const std::function<glm::mat3(glm::vec3)>& stageFromBind,
                   glm::vec3 shift = glm::vec3(0)) {
  const SurfaceData surface = stage.readSurface(0);
  const std::vector<Vertex>& bind = stage.assets()[0].model->vertices;
  ASSERT_EQ(surface.positions.size(), bind.size());
  const Bounds bounds = stage.bounds(0).grown(1e-5f);
  for (std::size_t v = 0; v < bind.size(); ++v) {
    const glm::mat3 matrix = stageFromBind(bind[v].position);
    const glm::vec3 position = matrix * bind[v].position + shift;
    const glm::vec3 normal = glm::normalize(bind[v].normal * glm::inverse(matrix));
    ASSERT_LT(glm::distance(surface.positions[v], position), 2e-5) << "vertex " << v;
    ASSERT_LT(glm::distance(surface.normals[v], normal), 1e-3) << "vertex " << v;
    ASSERT_EQ(glm::clamp(position, bounds.min, bounds.max), position) << "vertex " << v;
  }
}

glm::mat3 bentLimb(glm::vec3 point, double time) {
  const float upper = Limb::upperWeight(point.y);
  return (1 - upper) * glm::mat3(1) +
         upper * turnedAbout({0, 0, 1}, Limb::kBend * static_cast<float>(time));
}

TEST_F(Capture, SkinsLinearlyOnStepsAndBetweenThem) {
  Stage stage = staged(Limb::model(), coated({"fur.count=0"}));
  for (const double seconds : {0.0, 0.25, 0.003, 0.4111}) {
    stage.advance(seconds);
    expectSurface(stage, [&](glm::vec3 point) { return bentLimb(point, stage.time()); });
  }
}

TEST_F(Capture, PlacesTurnsAndScalesUnevenly) {
  Stage stage =
      staged(Limb::model(0.01f), coated({"fur.count=0", "model.size=3", "model.position=1,2,3",
                                         "model.rotation=30,50,0", "model.scale=-2,1,0.5"}));
  stage.seek(0.6);
  const glm::mat3 placed = turnedAbout({0, 1, 0}, glm::radians(50.f)) *
                           turnedAbout({1, 0, 0}, glm::radians(30.f)) *
                           glm::mat3(glm::scale(glm::mat4(1), 150.f * glm::vec3(-2, 1, 0.5)));
  expectSurface(stage, [&](glm::vec3 point) { return placed * bentLimb(100.f * point, 0.6); },
                {1, 2, 3});
}

TEST_F(Capture, MorphsBeforeItSkins) {
  Model model = Limb::model();
  model.clips[0].channels.push_back(model.clips[2].channels[0]);
  Stage stage = staged(std::move(model), coated({"fur.count=0"}));
  stage.advance(0.707);
  const SurfaceData surface = stage.readSurface(0);
  const auto error = [&](std::size_t v) {
    const glm::vec3 bind = stage.assets()[0].model->vertices[v].position;
    return glm::distance(surface.positions[v],
                         bentLimb(bind, 0.707) * (bind * glm::vec3(1.707, 1, 1.707)));
  };
  EXPECT_LT(largestOf(surface.positions.size(), error), 2e-5);
}

TEST_F(Capture, AFlatShadedCubeKeepsItsNormals) {
  Stage stage = staged(cube(), coated({}));
  expectSurface(stage, [](glm::vec3) { return glm::mat3(1); });
}

}  // namespace
}  // namespace pelage
