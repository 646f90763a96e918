// sway.preset on models with no helpful names, built in the many ways that people build them.
#include <glm/gtc/matrix_transform.hpp>

#include "model/sway/sway_rig.h"
#include "support/obj_shapes.h"
#include "support/test_files.h"
#include "wind/sway_scenes.h"

namespace pelage {
namespace {

using Region = std::function<bool(glm::vec3)>;

ObjShapes pole(const glm::mat4& placing = glm::mat4(1)) {
  return ObjShapes(placing).lathe({{0, 0}, {0.03f, 0}, {0.03f, 3}, {0, 3}});
}
ObjShapes plainFlagModel() {
  return pole().part("b").quad({0.03f, 2, 0}, {1.5f, 0, 0}, {0, 1, 0});
}
bool onPole(glm::vec3 p) {
  return std::hypot(p.x, p.z) < 0.032f;
}
bool atFly(glm::vec3 p) {
  return p.x > 1.3f && p.y > 1.9f;
}

ObjShapes& addLeaves(ObjShapes& shapes, float foot) {
  for (int i = 0; i < 7; ++i) {
    const glm::vec3 out(std::cos(i), 0, std::sin(i));
    shapes.quad({0, foot, 0}, 0.08f * glm::cross(out, {0, 1, 0}), 0.6f * out + glm::vec3(0, 1, 0));
  }
  return shapes;
}

class Fitting : public GpuTest {
 protected:
  Scene sceneOf(const std::string& obj, const Keys& keys) {
    return lone(folder.write(fmt::format("{}.obj", files++), obj), Keys{"wind.strength=7"} + keys);
  }

  // In the model's own space, after `placing` is undone: what is `still` never moves, and all that
  // is `free` does.
  void expectSway(const Scene& scene, const Region& still, const Region& free,
                  const glm::mat4& placing = glm::mat4(1)) {
    Stage stage(scene);
    const Model& model = *stage.assets()[0].model;
    const std::vector<glm::vec3> rest = posedPositions(model, restPose(model));
    std::vector<Bounds> paths(rest.size());
    for (const double time : {0.3, 0.8, 1.7, 2.1}) {
      stage.seek(time);
      const SurfaceData now = stage.readSurface(0);
      const Bounds bounds = stage.bounds(0).grown(1e-5f);
      for (std::size_t v = 0; v < rest.size(); ++v) {
        paths[v].add(now.positions[v]);
        ASSERT_EQ(glm::clamp(now.positions[v], bounds.min, bounds.max), now.positions[v]);
      }
    }
    std::size_t stills = 0, frees = 0;
    for (std::size_t v = 0; v < rest.size(); ++v) {
      const glm::vec3 p = glm::inverse(placing) * glm::vec4(rest[v], 1);
      const std::string where = fmt::format("at {} {} {}", p.x, p.y, p.z);
      stills += still(p) ? 1 : 0;
      frees += free(p) ? 1 : 0;
      ASSERT_TRUE(!still(p) || paths[v].radius() < 1e-5f) << "moves " << where;
      ASSERT_TRUE(!free(p) || paths[v].radius() > 1e-4f) << "is still " << where;
    }
    EXPECT_GT(stills, 0U);
    EXPECT_GT(frees, 20U);
  }

  TempFolder folder;
  int files = 0;
};

TEST_F(Fitting, AFlagFliesFromItsPoleHoweverItIsBuilt) {
  const std::map<std::string, std::string> flags = {
      {"four corners", plainFlagModel().text},
      {"one part", pole().quad({0.03f, 2, 0}, {1.5f, 0, 0}, {0, 1, 0}).text},
      {"on a rope", pole().quad({0.12f, 2, 0}, {1.4f, 0, 0}, {0, 0.9f, 0}).text},
      {"thick", pole().box({0.03f, 2, -0.005f}, {1.5f, 3, 0.005f}).text},
      {"two faces", pole()
                        .quad({0.03f, 2, 0}, {1.5f, 0, 0}, {0, 1, 0})
                        .quad({0.03f, 2, 0}, {0, 1, 0}, {1.5f, 0, 0})
                        .text},
      {"stripes", pole()
                      .quad({0.03f, 2, 0}, {0.7f, 0, 0}, {0, 1, 0})
                      .part("b")
                      .quad({0.731f, 2, 0}, {0.8f, 0, 0}, {0, 1, 0})
                      .text},
      {"waved", pole()
                    .grid({16, 2},
                          [](glm::vec2 uv) {
                            return glm::vec3(0.03f + 1.5f * uv.x, 2 + uv.y,
                                             0.1f * std::sin(10 * uv.x));
                          })
                    .text},
      {"pennant", pole()
                      .grid({1, 1},
                            [](glm::vec2 uv) {
                              return glm::vec3(0.03f + 1.8f * uv.x,
                                               2.6f + (uv.y - 0.5f) * (1 - uv.x) * 0.7f, 0);
                            })
                      .text},
      {"welded", ObjShapes()
                     .lathe({{0, 0}, {0.03f, 0}, {0.03f, 2}, {0.03f, 3}, {0, 3}})
                     .quad({0.03f, 2, 0}, {1.5f, 0, 0}, {0, 1, 0})
                     .text},
      {"on a plinth", plainFlagModel().box({-0.6f, -0.8f, -0.6f}, {0.6f, 0, 0.6f}).text},
      {"on a plate", plainFlagModel().box({-0.8f, -0.02f, -0.8f}, {0.8f, 0, 0.8f}).text}};
  for (const auto& [name, obj] : flags) {
    SCOPED_TRACE(name);
    expectSway(
        sceneOf(obj, {"sway.preset=flag"}), [](glm::vec3 p) { return onPole(p) || p.y <= 0; },
        atFly);
  }
}

TEST_F(Fitting, AFlagIsFoundAtAnyAngleAndScaleAndWithZUp) {
  const auto turned = [](float degrees, glm::vec3 axis) {
    return glm::rotate(glm::mat4(1), glm::radians(degrees), axis);
  };
  for (const auto& [placing, up] : std::vector<std::pair<glm::mat4, std::string>>{
           {turned(137, {0, 1, 0}), "y"},
           {turned(-40, {0, 0, 1}), "y"},
           {glm::scale(turned(180, {0, 1, 0}), glm::vec3(100)), "y"},
           {turned(90, {1, 0, 0}), "z"}}) {
    const std::string obj = pole(placing).quad({0.03f, 2, 0}, {1.5f, 0, 0}, {0, 1, 0}).text;
    expectSway(sceneOf(obj, {"model.up=" + up, "sway.preset=flag"}), onPole, atFly, placing);
  }
}

TEST_F(Fitting, ABannerHangsFromItsCrossbarAndABareSheetFromItsLeft) {
  const std::string banner = pole()
                                 .box({-0.6f, 2.9f, 0.03f}, {0.6f, 2.95f, 0.08f})
                                 .quad({-0.5f, 1.5f, 0.06f}, {1, 0, 0}, {0, 1.4f, 0})
                                 .text;
  expectSway(
      sceneOf(banner, {"sway.preset=flag"}), [](glm::vec3 p) { return onPole(p) || p.y > 2.895f; },
      [](glm::vec3 p) { return p.z > 0.05f && p.y < 2; });
  expectSway(
      sceneOf(ObjShapes().quad({0, 2, 0}, {1.5f, 0, 0}, {0, 1, 0}).text, {"sway.preset=flag"}),
      [](glm::vec3 p) { return p.x == 0; }, atFly);
}

TEST_F(Fitting, TheClothStreamsDownwindLiftsWithTheWindAndLeavesThePoleAlone) {
  const Scene scene = sceneOf(plainFlagModel().text, {"model.rotation=0,70,0", "sway.preset=flag"});
  const auto flyOf = [&](const Keys& keys) {
    const Swaying flag(sceneWith(scene, keys), 1);
    Bounds fly;
    for (std::size_t v = 0; v < flag.size(); ++v) {
      const glm::vec3 p = flag.model->vertices[v].position;
      if (atFly(p)) fly.add(flag.now.positions[v]);
      EXPECT_TRUE(!onPole(p) || glm::length(flag.offset(v)) < 1e-3f);
    }
    return fly.centre();
  };
  for (const float degrees : {0.f, 110.f, 250.f}) {
    const glm::vec3 fly = flyOf({fmt::format("wind.direction={}", degrees)}) * glm::vec3(1, 0, 1);
    EXPECT_GT(glm::dot(glm::normalize(fly), compassDirection(degrees)), 0.97f) << degrees;
  }
  EXPECT_GT(flyOf({"wind.strength=12"}).y, flyOf({"wind.strength=0"}).y + 0.3f);
}

TEST_F(Fitting, APlantBendsAboveItsPotHoweverItIsBuilt) {
  const std::vector<glm::vec2> pot{{0, 0}, {0.2f, 0}, {0.3f, 0.5f}, {0, 0.5f}};
  std::map<std::string, ObjShapes> plants = {
      {"round", ObjShapes().lathe(pot)},
      {"square", ObjShapes().box({-0.4f, 0, -0.2f}, {0.4f, 0.5f, 0.2f})},
      {"in a saucer", ObjShapes()
                          .lathe({{0, 0}, {0.33f, 0}, {0.36f, 0.07f}, {0, 0.07f}})
                          .lathe({{0, 0.08f}, {0.2f, 0.08f}, {0.3f, 0.5f}, {0, 0.5f}})},
      {"welded to its stem",
       ObjShapes().lathe(
           {{0, 0}, {0.2f, 0}, {0.3f, 0.5f}, {0.02f, 0.5f}, {0.02f, 1.4f}, {0, 1.4f}})}};
  for (auto& [name, shapes] : plants) {
    SCOPED_TRACE(name);
    expectSway(
        sceneOf(addLeaves(shapes, 0.45f).text, {"sway.preset=plant"}),
        [](glm::vec3 p) { return p.y < 0.501f; }, [](glm::vec3 p) { return p.y > 0.9f; });
  }
}

TEST_F(Fitting, APlantOrTreeWithNoPotBendsFromItsFootAndLeansDownwind) {
  ObjShapes tuft;
  const ObjShapes pine = ObjShapes()
                             .lathe({{0.1f, 0}, {0.08f, 1}})
                             .lathe({{0, 0.6f}, {0.8f, 0.6f}, {0, 2}})
                             .lathe({{0, 1.4f}, {0.6f, 1.4f}, {0, 2.6f}});
  for (const auto& [obj, preset] :
       {std::pair(addLeaves(tuft, 0).text, "plant"), std::pair(pine.text, "tree")}) {
    const Scene scene = sceneOf(obj, {"wind.direction=90", std::string("sway.preset=") + preset});
    expectSway(
        scene, [](glm::vec3 p) { return p.y == 0; }, [](glm::vec3 p) { return p.y > 0.7f; });
    glm::vec3 lean(0);
    for (const double time : {0.0, 0.5, 1.0, 1.5}) {
      const Swaying plant(scene, time);
      for (std::size_t v = 0; v < plant.size(); ++v) lean += plant.offset(v) * glm::vec3(1, 0, 1);
    }
    EXPECT_GT(glm::dot(glm::normalize(lean), compassDirection(90)), 0.9f) << preset;
  }
}

TEST_F(Fitting, WaterRipplesInItsBasin) {
  const std::string pool = ObjShapes()
                               .box({-1, 0, -1}, {1, 0.1f, 1})
                               .box({-1, 0, -1.1f}, {1, 0.5f, -1.01f})
                               .quad({-1, 0.37f, 1}, {2, 0, 0}, {0, 0, -2})
                               .text;
  const auto onWater = [](glm::vec3 p) { return std::abs(p.y - 0.37f) < 1e-4f; };
  expectSway(sceneOf(pool, {"sway.preset=water"}), std::not_fn(onWater), onWater);
}

TEST_F(Fitting, PartsOverruleTheFitAndWorkWithoutOne) {
  const std::string obj =
      "o a\n" + plainFlagModel().part("tag").quad({0.03f, 1, 0}, {0.3f, 0, 0}, {0, 0.3f, 0}).text;
  const auto onTag = [](glm::vec3 p) { return p.x > 0.2f && p.y < 1.5f; };
  expectSway(sceneOf(obj, {"sway.preset=flag"}), onTag, atFly);
  expectSway(sceneOf(obj, {"sway.preset=flag", "sway.parts=tag"}), atFly, onTag);
  const std::string fine =
      "o a\n" +
      pole()
          .part("b")
          .grid({20, 10}, [](glm::vec2 uv) { return glm::vec3(0.03f + 1.5f * uv.x, 2 + uv.y, 0); })
          .text;
  expectSway(sceneOf(fine, {"sway.amplitude=0.1", "sway.mask=u", "sway.rigid=a"}), onPole, atFly);
  EXPECT_TRUE(mentions(errorFrom([&] { loadAssets(sceneOf(obj, {"sway.rigid=mast"})); }),
                       {"sway.rigid", "mast"}));
}

TEST_F(Fitting, APinHoldsACornerInAnyWindAndFreeingLetsItGo) {
  Scene scene = sceneOf(plainFlagModel().text, {"sway.preset=flag", "wind.direction=60"});
  const Dab pin{.brush = Brush::Pin, .centre = {1.53f, 3, 0}, .radius = 0.3f};
  const auto atCorner = [&](glm::vec3 p) { return glm::distance(p, pin.centre) < 0.14f; };
  scene.objects[0].paint = {pin};
  expectSway(scene, atCorner, [](glm::vec3 p) { return p.x > 1 && p.y < 2.5f; });
  const Swaying pinned(scene, 1);
  EXPECT_LT(pinned.worst([&](std::size_t v) {
    return atCorner(pinned.model->vertices[v].position) ? glm::length(pinned.offset(v)) : 0;
  }),
            1e-5f);
  scene.objects[0].paint.push_back(pin);
  scene.objects[0].paint.back().invert = true;
  expectSway(scene, onPole, atCorner);
}

TEST_F(Fitting, SubdivisionKeepsTheAreaAndTheSkinning) {
  PELAGE_MODEL_OR_SKIP(path, "gltf/Fox.glb");
  const Model coarse = readBody(loadModel(path));
  const Model fine = rigForSway(coarse, {SwayFit::Plant, "", "", 64}, UpAxis::Y);
  EXPECT_GT(fine.triangles.size(), 2 * coarse.triangles.size());
  EXPECT_EQ(fine.analysis->shells.list.size(), coarse.analysis->shells.list.size());
  const SurfaceSums &was = coarse.analysis->shells.list[0], &is = fine.analysis->shells.list[0];
  EXPECT_NEAR(is.area / was.area, 1, 1e-4);
  for (std::size_t v = 0; v < fine.vertices.size(); ++v) {
    float weight = 0;
    for (std::uint32_t i = fine.influenceStart[v]; i < fine.influenceStart[v + 1]; ++i) {
      weight += fine.influences[i].weight;
    }
    ASSERT_NEAR(weight, 1, 1e-4);
  }
}

}  // namespace
}  // namespace pelage
