// Environments, from the file to the picture.

#include "render/environment/environment.h"

#include <random>

#include "core/files.h"
#include "output/picture_files.h"
#include "render/environment/builtin.h"
#include "render/environment/equirect.h"
#include "render/lighting.h"
#include "support/staging.h"
#include "support/test_files.h"

namespace pelage {
namespace {

constexpr float kPi = glm::pi<float>();

HdrImage sphereOf(int width, const std::function<glm::vec3(glm::vec3)>& radiance) {
  HdrImage image({width, width / 2});
  const Equirect sphere(image.size);
  for (int y = 0; y < image.size.y; ++y) {
    for (int x = 0; x < width; ++x) image.row(y)[x] = radiance(sphere.direction(x, y));
  }
  return image;
}

HdrImage evenSphere(float radiance) {
  return sphereOf(16, [&](glm::vec3 /*direction*/) { return glm::vec3(radiance); });
}

// A disc `width` degrees across, with an irradiance of 4, in a dim room.
HdrImage lampSphere(glm::vec3 toward, float width) {
  const float edge = std::cos(glm::radians(width / 2));
  return sphereOf(512, [&](glm::vec3 d) {
    return glm::vec3(glm::dot(d, toward) > edge ? 4 / (2 * kPi * (1 - edge)) : 0.1f);
  });
}

std::string exrOf(const HdrImage& image) {
  std::vector<glm::vec4> pixels;
  for (const glm::vec3 pixel : image.pixels) pixels.emplace_back(pixel, 1);
  return encodeExr(pixels, image.size, ExrPrecision::Float);
}

glsl::Light lightWith(const Environment* environment, const Keys& keys) {
  return describeLight(coated(keys).settings, {glm::vec3(-1), glm::vec3(1)}, environment);
}

float irradianceFrom(const glsl::Light& light, glm::vec3 normal) {
  float sum = light.sunColour.g * glm::max(glm::dot(light.toSun, normal), 0.f);
  for (int i = 0; i < glsl::kFillLights; ++i) {
    const float facing = glm::dot(glm::vec3(light.fillDirections[i]), normal);
    sum += light.fillIrradiances[i].g * glm::max(facing, 0.f);
  }
  return sum;
}

// The mean error over random normals, as a share of the mean irradiance.
float irradianceError(const HdrImage& picture, const Keys& keys) {
  const Environment environment(picture);
  const glsl::Light light = lightWith(&environment, keys);
  const Equirect sphere(picture.size);
  std::mt19937 random(1);
  std::normal_distribution<float> gauss;
  double error = 0, total = 0;
  for (int trial = 0; trial < 20; ++trial) {
    const glm::vec3 normal = glm::normalize(glm::vec3{gauss(random), gauss(random), gauss(random)});
    double exact = 0;
    for (int y = 0; y < picture.size.y; ++y) {
      for (int x = 0; x < picture.size.x; ++x) {
        const float facing = glm::max(glm::dot(sphere.direction(x, y), normal), 0.f);
        exact += picture.row(y)[x].g * sphere.solidAngle(y) * facing;
      }
    }
    error += std::abs(irradianceFrom(light, normal) - exact);
    total += exact;
  }
  return static_cast<float>(error / total);
}

TEST(EnvironmentLights, GiveThePicturesIrradiance) {
  for (const char* name : {"studio", "overcast", "sunset", "night"}) {
    const HdrImage picture = resized(builtinEnvironment(name).value(), {256, 128});
    EXPECT_LT(irradianceError(picture, {"sun.intensity=0"}), 0.04) << name;
    EXPECT_LT(irradianceError(picture, {"sun.intensity=1e-6"}), 0.04) << name;
  }
}

TEST(EnvironmentLights, GiveTheIrradianceOfPhotographs) {
  for (const char* name : {"sunrise.exr", "studio_small_03_1k.hdr", "venice_sunset_1k.hdr"}) {
    PELAGE_MODEL_OR_SKIP(path, std::string("environments/") + name);
    EXPECT_LT(irradianceError(loadHdrImage(path), {"sun.intensity=0"}), 0.04) << name;
  }
}

TEST(EnvironmentLights, TheKeyIsTheBrightestLampWithItsSizeAndTurnsWithIt) {
  for (const float width : {4.f, 30.f}) {
    // At an azimuth of 180 it lies across the picture's seam.
    const Environment environment(lampSphere(compassDirection(180, 35), width));
    const glsl::Light light =
        lightWith(&environment, {"sun.intensity=0", "sky.rotation=50", "sky.light=2"});
    EXPECT_LT(glm::distance(light.toSun, compassDirection(230, 35)), 0.01);
    EXPECT_NEAR(glm::degrees(light.softness), width, 0.1 * width);
    EXPECT_NEAR(light.sunColour.g, 8, 0.5);
  }
}

TEST(EnvironmentLights, ALowSunIsTheKeyAndNotItsGlow) {
  const glm::vec3 sun = compassDirection(40, 8);
  const Environment environment(sphereOf(512, [&](glm::vec3 d) {
    const float away = glm::degrees(std::acos(glm::min(glm::dot(d, sun), 1.f)));
    return glm::vec3(away < 1 ? 300 : 0.3f + 2.5f * std::exp(-away * away / 900));
  }));
  EXPECT_LT(glm::degrees(lightWith(&environment, {"sun.intensity=0"}).softness), 3);
}

TEST(EnvironmentLights, BesideTheSunASmallLampStaysSmall) {
  const Environment environment(lampSphere(compassDirection(70, 35), 4));
  const glsl::Light light = lightWith(&environment, {});
  const auto lamp = std::ranges::max_element(light.fillIrradiances, {}, [](auto e) { return e.g; });
  EXPECT_NEAR(lamp->g, 4, 0.5);
  EXPECT_GT(light.fillDirections[lamp - light.fillIrradiances].w, std::cos(glm::radians(10.f)));
}

TEST(EnvironmentLights, AGroundTakesThePlaceOfTheLowerHalf) {
  const Environment environment(
      sphereOf(64, [](glm::vec3 d) { return glm::vec3(d.y > 0 ? 1 : 9); }));
  const glsl::Light light = lightWith(&environment, {"sun.intensity=0", "ground.kind=floor"});
  EXPECT_NEAR(irradianceFrom(light, {0, 1, 0}), kPi, 0.2);
  EXPECT_NEAR(irradianceFrom(light, {0, -1, 0}), 0.17 * kPi, 0.05);
}

TEST(EnvironmentLights, WithNoSkyLightAndNoGroundThereIsOnlyTheSun) {
  const Environment even(evenSphere(1)), black(evenSphere(0));
  for (const glsl::Light& light : {lightWith(nullptr, {"sky.light=0"}),
                                   lightWith(nullptr, {"sky.light=0", "sky.backdrop=sky"}),
                                   lightWith(&even, {"sky.light=0"}), lightWith(&black, {})}) {
    for (const glm::vec4& fill : light.fillIrradiances) EXPECT_EQ(fill, glm::vec4(0));
  }
}

TEST(EnvironmentFile, RadianceRowsAreReadFlatOrPackedAndAnyCutIsRefused) {
  using namespace std::string_literals;
  std::string bytes = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 8\n";
  bytes += "\2\2\0\x08\x88\x80\x88\x40\2\0\x10\x86\x20\x88\x81"s;
  for (int x = 0; x < 8; ++x) bytes += "\x80\x40\x20\x83";
  const TempFolder folder;
  const HdrImage image = loadHdrImage(folder.write("a.hdr", bytes));
  ASSERT_EQ(image.size, glm::ivec2(8, 2));
  EXPECT_EQ(image.row(0)[1], glm::vec3(1, 0.5, 0.125));
  EXPECT_EQ(image.row(0)[7], glm::vec3(1, 0.5, 0.25));
  EXPECT_EQ(image.row(1)[3], glm::vec3(4, 2, 1));
  for (std::size_t length = 0; length < bytes.size(); ++length) {
    const std::string cut = folder.write("cut.hdr", bytes.substr(0, length));
    EXPECT_TRUE(mentions(errorFrom([&] { loadHdrImage(cut); }), {"cut.hdr"})) << length;
  }
}

TEST(EnvironmentFile, AMessageNamesTheKeyTheFileAndTheCause) {
  const TempFolder folder;
  const auto refusal = [&](const std::string& name, const std::string& bytes) {
    return errorFrom([&] { loadEnvironment(folder.write(name, bytes)); });
  };
  EXPECT_TRUE(mentions(refusal("a.png", "\x89PNG"), {"sky.environment", "a.png", "OpenEXR"}));
  EXPECT_TRUE(mentions(refusal("a.hdr", "#?RGBE\n\n-Y 90000 +X 180000\n"), {"16384"}));
  const std::string exr = exrOf(evenSphere(1));
  for (const std::size_t length : {std::size_t{6}, exr.size() / 2, exr.size() - 5}) {
    EXPECT_TRUE(mentions(refusal("a.exr", exr.substr(0, length)), {"a.exr", "cut short"}));
  }
}

TEST(EnvironmentFile, TexelsThatAreNoRadianceDoNoHarm) {
  HdrImage image = evenSphere(1);
  image.row(2)[3].r = NAN;
  image.row(3)[8].g = INFINITY;
  image.row(6)[0].g = -1e6;
  const TempFolder folder;
  const Environment environment = loadEnvironment(folder.write("a.exr", exrOf(image)));
  EXPECT_NEAR(irradianceFrom(lightWith(&environment, {"sun.intensity=0"}), {0, 1, 0}), kPi, 0.2);
}

class Surroundings : public GpuTest {
 protected:
  static constexpr glm::ivec2 kView{65, 65};

  Scene litBy(const HdrImage& picture, const Keys& keys) const {
    return coated(Keys{"sky.environment=" + folder_.write("sky.exr", exrOf(picture)),
                       "sky.backdrop=auto", "sun.intensity=0", "fur.count=0",
                       "camera.position=0,0,5", "camera.target=0,0,0"} +
                  keys);
  }
  static glm::vec3 middleOf(Stage& stage) {
    return radianceOf(stage, kView).pixels[kView.x * kView.y / 2];
  }
  // A ball of that material.
  static Stage ballIn(const Scene& scene, const Material& material) {
    SceneAssets assets = loadAssets(scene);
    Model model = *assets[0].model;
    model.materials = {material};
    assets[0].model = std::make_shared<const Model>(std::move(model));
    return {scene, assets};
  }

  TempFolder folder_;
};

// Cycles has u = 0.5 - atan2(y, x) / 2 pi with Z up, and its +Y is our -Z.
TEST_F(Surroundings, LieAsInBlender) {
  HdrImage picture({64, 32});
  for (int i = 0; i < 64 * 32; ++i) {
    picture.pixels[i] = {(glm::vec2(i % 64, i / 64) + 0.5f) / glm::vec2(picture.size), 0};
  }
  Stage stage(
      litBy(picture, {"surface.visible=false", "camera.position=0,0,0", "camera.target=1,0,0"}));
  const auto expectSeen = [&](const Keys& keys, glm::vec2 uv) {
    change(stage, keys);
    EXPECT_LT(glm::distance(glm::vec2(middleOf(stage)), uv), 0.01) << keys.front();
  };
  expectSeen({"camera.target=1,0,0"}, {0.5, 0.5});
  expectSeen({"camera.target=0,1,-1"}, {0.25, 0.25});
  expectSeen({"sky.rotation=90"}, {0.5, 0.25});
}

TEST_F(Surroundings, AreShownSharpBlurredOrNotAtAll) {
  const auto stripe = [](glm::vec3 d) { return glm::vec3(std::abs(d.x) < 0.04f ? 1 : 0.5f); };
  Stage stage(litBy(sphereOf(512, stripe), {"surface.visible=false", "sky.light=2"}));
  EXPECT_NEAR(middleOf(stage).g, 2, 0.02);
  change(stage, {"sky.backdrop=blurred"});
  EXPECT_NEAR(middleOf(stage).g, 1.3, 0.2);
  change(stage, {"sky.backdrop=plain", "sky.colour=#000000"});
  EXPECT_EQ(middleOf(stage).g, 0);
}

TEST_F(Surroundings, AWhiteBallVanishesInEvenLightWhateverItsFinish) {
  const Scene scene = litBy(evenSphere(0.7f), {});
  for (const glm::vec2 finish : {glm::vec2(0, 0.1), {0, 0.9}, {1, 0.1}, {1, 0.9}}) {
    Stage stage =
        ballIn(scene, {.baseColour = glm::vec4(1), .roughness = finish.y, .metallic = finish.x});
    const Radiance picture = radianceOf(stage, kView);
    const auto error = [&](std::size_t i) { return std::abs(picture.pixels[i].g - 0.7f); };
    EXPECT_LT(largestOf(picture.pixels.size(), error), 0.05) << finish.x << " " << finish.y;
  }
}

TEST_F(Surroundings, PolishedMetalMirrorsWhatIsBehindTheCamera) {
  const Scene scene = litBy(
      sphereOf(64,
               [](glm::vec3 d) { return d.z > 0.8f ? glm::vec3(1, 0, 0) : glm::vec3(0, 1, 0); }),
      {});
  Stage polished = ballIn(scene, {.baseColour = glm::vec4(1), .roughness = 0.05f, .metallic = 1});
  EXPECT_LT(glm::distance(middleOf(polished), glm::vec3(1, 0, 0)), 0.05);
  Stage rough = ballIn(scene, {.baseColour = glm::vec4(1), .roughness = 1, .metallic = 1});
  EXPECT_NEAR(middleOf(rough).r, 0.36, 0.08);
}

TEST_F(Surroundings, FurIsAsManyTimesAsBrightAsItsLight) {
  const auto brightestUnder = [&](float radiance) {
    Stage stage(litBy(evenSphere(radiance),
                      {"fur.count=2000", "fur.width=0.02", "fur.colouring=gradient",
                       "fur.root_colour=#ffffff", "fur.tip_colour=#ffffff", "surface.visible=false",
                       "sky.backdrop=plain", "sky.colour=#000000"}));
    const Radiance picture = radianceOf(stage, kView);
    return largestOf(picture.pixels.size(), [&](std::size_t i) { return picture.pixels[i].g; });
  };
  EXPECT_NEAR(brightestUnder(64) / brightestUnder(2), 32, 0.5);
}

TEST_F(Surroundings, AreSharedAndReadAgainWhenTheFileChanges) {
  const Scene scene = litBy(evenSphere(1), {});
  const SceneAssets assets = loadAssets(scene);
  EXPECT_TRUE(assetsServe(assets, sceneWith(scene, {"sky.rotation=10", "sun.intensity=3"})));
  EXPECT_EQ(loadAssets(scene, assets)[0].environment, assets[0].environment);
  Stage stage(scene, assets);
  const float before = middleOf(stage).g;
  const auto path = pathFromUtf8(folder_.write("sky.exr", exrOf(evenSphere(3))));
  last_write_time(path, last_write_time(path) + std::chrono::seconds(2));
  ASSERT_FALSE(assetsServe(assets, scene));
  stage.update(scene, loadAssets(scene, assets));
  EXPECT_NEAR(middleOf(stage).g / before, 3, 0.05);
}

}  // namespace
}  // namespace pelage
