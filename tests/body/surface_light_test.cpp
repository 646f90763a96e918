// Eyes, and the key light's shadows on surfaces and the floor.

#include "model/analysis/eyes.h"
#include "support/staging.h"
#include "support/test_files.h"

namespace pelage {
namespace {

// A level square, as a part of an OBJ file.
std::string levelSquare(std::string_view name, glm::vec3 centre, float half) {
  std::string text = fmt::format("o {}\n", name);
  for (const glm::vec2 corner : {glm::vec2(-1, -1), {-1, 1}, {1, 1}, {1, -1}}) {
    text += fmt::format("v {} {} {}\n", centre.x + half * corner.x, centre.y,
                        centre.z + half * corner.y);
  }
  return text + "f -4 -3 -2 -1\n";
}

class SurfaceLight : public GpuTest {
 protected:
  // The model keeps its own size and place, under a sun that is straight above.
  Scene sceneOf(const std::string& obj, const Keys& keys) const {
    Scene scene = coated(Keys{"fur.count=0", "model.size=2", "sun.elevation=90", "sky.light=0",
                              "render.shadow_size=512", "render.msaa=1"} +
                         keys);
    scene.objects[0].model = folder_.write("a.obj", obj);
    return scene;
  }

  // Of the shadow of a roof's edge at x = 0, in metres between 10% and 90% of the light.
  float penumbraWidth(float height, bool onFloor) const {
    constexpr int kSide = 129;
    std::string obj = levelSquare("roof", {-1, height, 0}, 1);
    if (!onFloor) obj += levelSquare("ground", {0, 0, 0}, 2);
    Stage stage(
        sceneOf(obj, {onFloor ? "ground.kind=floor" : "ground.kind=none", "sun.softness=10",
                      "model.guess=false", onFloor ? "model.size=2" : "model.size=4",
                      "camera.position=0,0.4,0.3", "camera.target=0,0,0", "camera.fov=90"}));
    const Radiance picture = radianceOf(stage, {kSide, kSide});  // its middle row spans 1 m
    const auto row = std::span(picture.pixels).subspan(std::size_t{kSide / 2} * kSide, kSide);
    EXPECT_LT(row.front().g, 0.02 * row.back().g);
    EXPECT_NEAR(row[kSide / 2].g / row.back().g, 0.5, 0.2);
    const auto partly = [&](glm::vec4 pixel) {
      return std::abs(pixel.g / row.back().g - 0.5f) < 0.4f;
    };
    return static_cast<float>(std::ranges::count_if(row, partly)) / kSide;
  }

  TempFolder folder_;
};

TEST_F(SurfaceLight, APenumbraWidensWithTheDistanceFromItsCaster) {
  constexpr float kWidthAMetre = 0.12f;  // the middle 80% of a disc that is 10 degrees across
  for (const bool onFloor : {true, false}) {
    for (const float height : {0.5f, 2.f}) {
      EXPECT_NEAR(penumbraWidth(height, onFloor), kWidthAMetre * height,
                  0.3 * kWidthAMetre * height)
          << height << (onFloor ? " m over the floor" : " m over a surface");
    }
  }
}

TEST_F(SurfaceLight, EyesAreToldByNameButNotFromTheirLashesOrTheAnimal) {
  const auto eyesAmong = [&](const std::vector<std::string>& names) {
    std::string obj = levelSquare(names[0], {0, 0, 0}, 1);
    for (std::size_t i = 1; i < names.size(); ++i)
      obj += levelSquare(names[i], {0, 0.1 * i, 0}, 0.8f);
    return findEyes(readBody(loadModel(folder_.write("a.obj", obj))));
  };
  EXPECT_EQ(eyesAmong({"Fox", "LeftEye_01", "Eye_Lashes", "corneas", "Keyed"}),
            std::vector({false, true, false, true, false}));
  EXPECT_EQ(eyesAmong({"Red_Eye_Frog", "Red_Eye_Frog_Legs"}), std::vector({false, false}));
}

TEST_F(SurfaceLight, SmallGlossyPiecesAreEyesWhateverTheirName) {
  folder_.write("a.mtl", "newmtl matt\nPr 0.9\nnewmtl gloss\nPr 0.05\n");
  const std::string obj = "mtllib a.mtl\nusemtl matt\n" + levelSquare("a", {0, 0, 0}, 1) +
                          levelSquare("b", {0, 0.1, 0}, 0.05f) + "usemtl gloss\n" +
                          levelSquare("c", {0, 0.2, 0}, 0.05f) +
                          levelSquare("d", {0, 0.3, 0}, 0.8f);
  EXPECT_EQ(findEyes(readBody(loadModel(folder_.write("a.obj", obj)))),
            std::vector({false, false, true, false}));
}

TEST_F(SurfaceLight, AMattEyeStillCatchesTheLight) {
  const auto brightest = [&](std::string_view name) {
    Stage stage(
        sceneOf(levelSquare("head", {0, 0, 0}, 1) + levelSquare(name, {0, 0.1, 0}, 0.8f),
                {"camera.position=0,3,0.1", "camera.target=0,0.1,0", "surface.tint=#000000"}));
    const Radiance picture = radianceOf(stage, {32, 32});
    return largestOf(picture.pixels.size(), [&](std::size_t i) { return picture.pixels[i].g; });
  };
  EXPECT_GT(brightest("eye"), 1);
  EXPECT_LT(brightest("nose"), 0.3);
}

}  // namespace
}  // namespace pelage
