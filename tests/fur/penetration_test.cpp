// Drawn strands against the posed mesh, by a test that knows nothing of the collider.
#include <fmt/format.h>

#include "solid.h"
#include "support/bodies.h"
#include "support/staging.h"
#include "support/test_files.h"

namespace pelage {
namespace {

using Penetration = GpuTest;
using SlowPenetration = GpuTest;

constexpr double kMostInside = 0.5;  // per cent

struct Trespass {
  int points = 0;
  int inside = 0;
  int underground = 0;

  double percent() const { return 100.0 * inside / points; }

  // Leaves out roots, and strands whose root is buried.
  void add(Stage& stage) {
    const SurfaceData surface = stage.readSurface(0);
    const Solid solid(surface.positions, stage.assets()[0].model->triangles);
    const Strands strands(stage, {.segments = 16});
    const float lift = 1e-5f * objectSettings(stage.scene(), 0).model.size;
    for (std::size_t i = 0; i < strands.size(); ++i) {
      const Seat seat(stage, surface, strands.ids[i]);
      if (solid.holds(seat.position + lift * seat.face) || seat.position.y < 0) continue;
      for (int k = 1; k < strands.pointsPerStrand; ++k) {
        ++points;
        inside += solid.holds(strands.at(i, k)) ? 1 : 0;
        underground += strands.at(i, k).y < 0 ? 1 : 0;
      }
    }
  }
};

Trespass over(double seconds, Stage& stage) {
  constexpr int kMoments = 12;
  Trespass trespass;
  for (int i = 0; i < kMoments; ++i) {
    stage.advance(seconds / (kMoments + 0.1));
    trespass.add(stage);
  }
  return trespass;
}

void expectKeptOut(const std::string& name, Stage& stage) {
  change(stage, {"fur.collide=false"});
  stage.seek(0);
  const Trespass without = over(stage.clipPeriod(0), stage);
  change(stage, {"fur.collide=true"});
  stage.seek(0);
  const Trespass with = over(stage.clipPeriod(0), stage);
  fmt::print("{:24} inside {:.3f}%, underground {} of {}; without collision {:.3f}% and {}\n", name,
             with.percent(), with.underground, with.points, without.percent(), without.underground);
  EXPECT_LE(with.percent(), kMostInside) << name;
  EXPECT_EQ(with.underground, 0) << name;
}

void expectKeptOutInEveryClip(const std::string& path) {
  Stage stage(openScene(path, {"fur.count=4000", "ground.kind=floor"}));
  for (const Clip& clip : stage.assets()[0].model->clips) {
    change(stage, {"model.clip=" + clip.name});
    expectKeptOut(clip.name, stage);
  }
}

Scene colossusAlone(const std::string& clip) {
  Scene scene = openScene("colossus", {"fur.count=8000", "layer.mane.fur.count=0",
                                       "ground.kind=floor", "model.clip=" + clip});
  scene.objects.resize(1);
  return scene;
}

TEST(InsideTest, KnowsOverlappingCubes) {
  const Model one = cube();
  std::vector<glm::vec3> positions;
  std::vector<glm::uvec3> triangles;
  for (const float shift : {0.f, 1.f}) {
    for (const glm::uvec3 t : one.triangles) {
      triangles.push_back(t + static_cast<unsigned>(positions.size()));
    }
    for (const Vertex& vertex : one.vertices) positions.push_back(vertex.position + shift);
  }
  const Solid solid(positions, triangles);
  EXPECT_TRUE(solid.holds({-0.999, 0.1, 0.2}));
  EXPECT_TRUE(solid.holds({0.4, 0.5, 0.7}));
  EXPECT_FALSE(solid.holds({-1.001, 0.1, 0.2}));
  EXPECT_FALSE(solid.holds({-0.4, 1.5, 0.7}));
}

TEST_F(Penetration, LongLimpFurStaysOutOfAFoldingLimbAndTheFloor) {
  Stage stage = staged(Limb::model(),
                       coated({"fur.length=0.25", "fur.stiffness=0.15", "fur.curl=0.04",
                               "ground.kind=floor", "model.position=0,1.02,0", "model.speed=2"}));
  const Trespass trespass = over(0.7, stage);
  EXPECT_LE(trespass.percent(), kMostInside);
  EXPECT_EQ(trespass.underground, 0);

  change(stage, {"fur.collide=false"});
  stage.seek(0.5);
  Trespass without;
  without.add(stage);
  EXPECT_GT(without.percent(), 10 * kMostInside);
  EXPECT_GT(without.underground, 0);
}

// Its collider is built once, and follows it.
TEST_F(Penetration, FurStaysOutOfARigidBodyThatTurnsAndBobs) {
  const Keys turning{"fur.stiffness=0.1", "model.spin=200", "model.bob=0.3", "model.position=3,2,1",
                     "model.scale=1,0.6,0.4"};
  for (const auto& [keys, detail] : {std::pair(bristles(), 1.f),
                                     {{"fur.length=0.4"}, 1.f},
                                     {{"fur.length=0.4", "fur.count=10000"}, 0.1f}}) {
    const Scene scene = coated(turning + keys);
    Stage stage(scene, loadAssets(scene), detail);
    EXPECT_LE(over(0.7, stage).percent(), kMostInside) << keys.back();
  }
}

TEST_F(SlowPenetration, ColossusWalk) {
  Stage stage(colossusAlone("walk"));
  expectKeptOut("colossus walk", stage);
}

TEST_F(SlowPenetration, ColossusShake) {
  Stage stage(colossusAlone("shake"));
  expectKeptOut("colossus shake", stage);
}

TEST_F(SlowPenetration, ContactMakesFewStrandsOfTheWalkingColossusTremble) {
  Stage stage(colossusAlone("walk"));
  stage.advance(0.5);
  std::vector<Strands> steps;
  for (int i = 0; i < 30; ++i) {
    stage.advance(Stage::kStep);
    steps.emplace_back(stage);
  }
  // A tip trembles if it goes to and fro on three steps running, by a pixel of the opening shot.
  constexpr float kPixel = 0.015f;  // m
  const float trembling = meanOf(steps.size() - 3, [&](std::size_t t) {
    return meanOf(steps[t].size(), [&](std::size_t i) {
      const auto move = [&](std::size_t k) {
        return steps[t + k + 1].reach(i) - steps[t + k].reach(i);
      };
      const float most = std::max(glm::dot(move(0), move(1)), glm::dot(move(1), move(2)));
      return most < -kPixel * kPixel ? 1.f : 0.f;
    });
  });
  fmt::print("{:.3f}% of tips tremble\n", 100 * trembling);
  EXPECT_LT(trembling, 0.005);
}

TEST_F(SlowPenetration, Fox) {
  PELAGE_MODEL_OR_SKIP(path, "gltf/Fox.glb");
  expectKeptOutInEveryClip(path);
}

TEST_F(SlowPenetration, Wolf) {
  PELAGE_MODEL_OR_SKIP(path, "creatures/Wolf.glb");
  expectKeptOutInEveryClip(path);
}

}  // namespace
}  // namespace pelage
