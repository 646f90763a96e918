// The compute rasteriser and the ribbons, by the pictures that they draw.
#include <fmt/format.h>

#include "support/bodies.h"
#include "support/staging.h"

namespace pelage {
namespace {

using Raster = GpuTest;
using SlowRaster = GpuTest;

// The benchmark's ball, at rest, with as much cover in a small picture as it has at 1080p.
Scene smallFurball(const Keys& keys) {
  return sceneWith(openScene("furball"),
                   Keys{"fur.count=20011", "fur.length=0.25", "fur.width=0.008", "fur.lod=false",
                        "fur.collide=false", "render.shadow_size=256"} +
                       keys);
}

Image pictureWith(Stage& stage, glm::ivec2 size, const Keys& keys) {
  change(stage, keys);
  return stage.draw(size).read();
}

// In decibels, over the pixels that differ from the background, which is taken from a corner.
double psnr(const Image& picture, const Image& truth, glm::u8vec4 background) {
  double squares = 0;
  int count = 0;
  for (std::size_t i = 0; i < truth.pixels.size(); ++i) {
    if (pixelsApart(truth.pixels[i], background) <= 1) continue;
    const glm::vec3 error = glm::vec3(picture.pixels[i]) - glm::vec3(truth.pixels[i]);
    squares += glm::dot(error, error) / 3;
    ++count;
  }
  return 10 * std::log10(255.0 * 255 * count / squares);
}

void expectComputeNearerThanRibbons(const Scene& scene, glm::ivec2 size) {
  Stage bare(sceneWith(scene, {"fur.count=0", "surface.visible=false"}));
  const glm::u8vec4 background = bare.draw(size).read().pixels[0];
  Stage stage(scene);
  const Image truth = pictureWith(stage, size, {"render.strands=reference"});
  const double compute =
      psnr(pictureWith(stage, size, {"render.strands=compute"}), truth, background);
  const double ribbons = psnr(pictureWith(stage, size, {"render.strands=ribbons", "render.msaa=4"}),
                              truth, background);
  fmt::print("compute {:.1f} dB, ribbons {:.1f} dB\n", compute, ribbons);
  EXPECT_GE(compute, ribbons + 6);
}

void expectCullingChangesNoPixel(const Scene& scene, glm::ivec2 size) {
  Stage stage(scene);
  const Image all = pictureWith(stage, size, {"render.cull=false"});
  const std::uint64_t strands = stage.counts().strandsDrawn;
  EXPECT_EQ(differingPixels(pictureWith(stage, size, {"render.cull=true"}), all), 0);
  EXPECT_LT(stage.counts().strandsDrawn, 0.9 * static_cast<double>(strands));
}

void expectLit(const Radiance& picture, const std::string& name) {
  const auto wrong = [](glm::vec4 pixel) {
    const glm::vec3 light(pixel);
    return !(glm::all(glm::greaterThan(light, glm::vec3(0))) &&
             glm::all(glm::lessThan(light, glm::vec3(100))));
  };
  EXPECT_EQ(std::ranges::count_if(picture.pixels, wrong), 0) << name;
}

// Every point is a number, and lies within `reach` metres of its root.
void expectStrandsWithin(Stage& stage, float reach, const std::string& name) {
  const Strands s(stage, {});
  const auto fromRoot = [&](std::size_t i) {
    return glm::distance(glm::vec3(s.points[i]), s.root(i / s.pointsPerStrand));
  };
  EXPECT_LE(largestOf(s.points.size(), fromRoot), reach) << name;
}

// Strands alone, over nothing.
Keys cutOut() {
  return {"render.transparent=true", "surface.visible=false", "fur.count=1501", "fur.width=0.002"};
}

TEST_F(SlowRaster, ComputeIsSixDecibelsNearerTheReferenceThanRibbons) {
  expectComputeNearerThanRibbons(smallFurball({}), {128, 128});
}

TEST_F(SlowRaster, AlsoInACloseUpWithStrandsSeveralPixelsWide) {
  expectComputeNearerThanRibbons(
      smallFurball({"fur.count=4001", "fur.width=0.02", "camera.position=0,0.9,1.7",
                    "camera.target=0,0.9,0.5"}),
      {128, 128});
}

TEST_F(Raster, ComputeAndRibbonsCoverAsMuchInTheSameColour) {
  for (const char* width : {"fur.width=0.004", "fur.width=0.12"}) {
    Stage stage(smallFurball(cutOut() + Keys{width, "fur.count=301", "fur.curl=0.1"}));
    const glm::vec4 compute = meanColour(radianceOf(stage, {128, 128}));
    change(stage, {"render.strands=ribbons"});
    const glm::vec4 ribbons = meanColour(radianceOf(stage, {128, 128}));
    for (int c = 0; c < 4; ++c) EXPECT_NEAR(compute[c] / ribbons[c], 1, 0.05) << width << ", " << c;
  }
}

TEST_F(Raster, CoverageIsTheSameAtAQuarterOfTheResolution) {
  Stage stage(smallFurball(cutOut()));
  const glm::vec4 fine = meanColour(radianceOf(stage, {320, 320}));
  const glm::vec4 coarse = meanColour(radianceOf(stage, {80, 80}));
  EXPECT_GT(fine.a, 0.02);
  for (int c = 0; c < 4; ++c) EXPECT_NEAR(coarse[c] / fine[c], 1, 0.03) << c;
}

TEST_F(Raster, ASlowPanDoesNotSparkle) {
  // Sparkle is the part of a pixel's change that its neighbours in time do not predict.
  const auto sparkle = [](const char* path) {
    Stage stage(smallFurball({path, "fur.count=5003", "fur.width=0.004"}));
    std::vector<Image> frames;
    for (const float x : {0.f, 0.003f, 0.006f}) {  // a tenth of a pixel apart
      frames.push_back(pictureWith(
          stage, {96, 96},
          {fmt::format("camera.position={},0,4", x), fmt::format("camera.target={},0,0", x)}));
    }
    return std::sqrt(meanOf(frames[0].pixels.size(), [&](std::size_t i) {
      const int jolt = frames[0].pixels[i].g - 2 * frames[1].pixels[i].g + frames[2].pixels[i].g;
      return static_cast<float>(jolt * jolt);
    }));
  };
  EXPECT_LT(sparkle("render.strands=compute"), 0.25 * sparkle("render.strands=ribbons"));
}

TEST_F(Raster, LodKeepsTheColourOfADistantCoat) {
  const Keys keys{"fur.count=60000", "fur.width=0.002", "fur.length=0.15",
                  "render.transparent=true"};
  for (const Scene& scene : {smallFurball(keys), coated(keys + Keys{"fur.colouring=melanin"})}) {
    Stage stage(scene);
    for (const int side : {24, 28}) {
      change(stage, {"fur.lod=false"});
      const glm::vec4 all = meanColour(radianceOf(stage, {side, side}));
      const std::uint64_t strands = stage.counts().strandsDrawn;
      change(stage, {"fur.lod=true"});
      const glm::vec4 thinned = meanColour(radianceOf(stage, {side, side}));
      EXPECT_LT(stage.counts().strandsDrawn, strands * 2 / 3);
      for (int c = 0; c < 4; ++c) EXPECT_NEAR(thinned[c] / all[c], 1, 0.02) << side << ", " << c;
    }
  }
}

TEST_F(SlowRaster, LodKeepsTheColourOfTheColossus) {
  Scene scene = openScene("colossus",
                          {"layer.mane.fur.count=0", "ground.kind=none", "render.transparent=true",
                           "render.shadow_size=1024", "surface.visible=false"});
  scene.objects.resize(1);
  Stage stage(scene);
  const glm::vec4 thinned = meanColour(radianceOf(stage, {320, 180}));
  const std::uint64_t strands = stage.counts().strandsDrawn;
  change(stage, {"fur.lod=false"});
  const glm::vec4 all = meanColour(radianceOf(stage, {320, 180}));
  EXPECT_LT(strands, stage.counts().strandsDrawn / 2);
  for (int c = 0; c < 4; ++c) EXPECT_NEAR(thinned[c] / all[c], 1, 0.02) << c;
}

TEST_F(Raster, CullingChangesNoPixel) {
  const Keys closeUp{"camera.position=0.3,0.8,1.4", "camera.target=0,0.9,0", "camera.fov=100"};
  for (const Keys& keys :
       {Keys{}, closeUp, closeUp + Keys{"fur.curl=0.2", "fur.frizz=0.2", "fur.width=0.02"},
        Keys{"fur.segments=2", "fur.bend=90", "fur.lean=40"}, Keys{"render.strands=ribbons"}}) {
    SCOPED_TRACE(testing::PrintToString(keys));
    expectCullingChangesNoPixel(smallFurball(Keys{"fur.count=3001"} + keys), {131, 77});
  }
}

TEST_F(SlowRaster, CullingChangesNoPixelOfACoatInSeveralBatches) {
  expectCullingChangesNoPixel(
      smallFurball({"fur.count=2200003", "fur.length=0.1", "fur.width=0.001"}), {192, 192});
}

TEST_F(SlowRaster, BandsLeaveNoSeam) {
  // The narrow picture fits one band, and is the middle of the wide one, which needs two.
  constexpr glm::ivec2 kNarrow(512, 1800);
  constexpr glm::ivec2 kWide(2048, 1800);
  Stage stage(smallFurball({"fur.count=10007", "fur.width=0.004"}));
  const Radiance narrow = radianceOf(stage, kNarrow);
  const Radiance wide = radianceOf(stage, kWide);
  const auto rowError = [&](std::size_t y) {
    return meanOf(kNarrow.x, [&](std::size_t x) {
      const glm::vec4 a = narrow.pixels[y * kNarrow.x + x];
      const glm::vec4 b = wide.pixels[y * kWide.x + x + (kWide.x - kNarrow.x) / 2];
      return glm::distance(a, b) / glm::length(glm::vec3(a));
    });
  };
  EXPECT_LT(largestOf(kNarrow.y, rowError), 0.01);
}

TEST_F(Raster, NothingDegenerateLeavesABlackOrUndefinedPixel) {
  const std::vector<Keys> cases{
      {"fur.length=0"},
      {"fur.width=0"},
      {"fur.length=0.000001", "fur.curl=0.5"},
      {"camera.position=0,4,0"},
      {"camera.position=0,-4,0", "sun.elevation=90"},
      {"camera.position=0,0,1.1", "camera.target=1,0,1.1"},
      {"camera.position=0,0,1.05", "camera.fov=120"},
      {"model.scale=1,0.001,1", "fur.collide=true"},
      {"fur.gravity=0", "fur.wind=0", "fur.scruff=0", "fur.scatter=vertices", "fur.count=10242",
       "camera.position=0,4,0"}};  // the strand at the pole is exactly end-on
  for (const Keys& keys : cases) {
    Stage stage(smallFurball(Keys{"fur.count=1001"} + keys));
    stage.advance(1.5 * Stage::kStep);
    expectStrandsWithin(stage, 1.1f * objectSettings(stage.scene(), 0).fur.length + 2e-5f, keys[0]);
    for (const char* path : {"render.strands=compute", "render.strands=ribbons"}) {
      change(stage, {path});
      expectLit(radianceOf(stage, {33, 33}), keys[0] + ", " + path);
    }
  }
}

TEST_F(Raster, TrianglesThatCollapseLeaveNoBlackPixel) {
  Model model = Limb::model();
  model.triangles.insert(model.triangles.end(), {{30, 30, 31}, {40, 40, 40}});
  model.parts[0].triangleCount += 2;
  model.clips[2].channels[0].values = {0, -1, -1};  // shrinks to a line
  Stage stage = staged(std::move(model), coated({"model.clip=swell", "model.speed=20"}));
  for (int frame = 0; frame < 3; ++frame) {
    stage.advance(0.03);
    expectStrandsWithin(stage, 2 * FurSettings().length, "a line");
    expectLit(radianceOf(stage, {48, 48}), "a line");
  }
}

}  // namespace
}  // namespace pelage
