// Level of detail: what it may cost in the picture, and what it saves.
#include <random>

#include "gpu/device.h"
#include "render/views.h"
#include "support/staging.h"

namespace pelage {
namespace {

using Detail = GpuTest;

constexpr glm::ivec2 kDetailSize(96, 96);

Keys seenFrom(float away) {
  return {fmt::format("camera.position=0,0,{}", away), "camera.target=0,0,0"};
}

Scene fineCoat(const Keys& keys) {
  return coated(Keys{"fur.count=60000", "fur.width=0.004", "fur.length=0.15",
                     "fur.colouring=melanin", "render.transparent=true"} +
                keys);
}

// In levels of 255, squared, where the second has fur.
float meanSquareApart(const Image& a, const Image& b) {
  double sum = 0, count = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) {
    if (b.pixels[i].a < 255) continue;
    const glm::vec3 apart = glm::vec3(a.pixels[i]) - glm::vec3(b.pixels[i]);
    sum += glm::dot(apart, apart);
    count += 3;
  }
  return static_cast<float>(sum / count);
}

TEST_F(Detail, AThinnedCoatIsWithin34DecibelsOfTheSupersampledWholeOne) {
  constexpr int kSide = 3;
  constexpr float kThinnedBeyond = 6;  // m; nearer, splats and smoothing are most of the change
  for (const float away : {4.f, 8.f, 12.f}) {
    Stage stage(fineCoat(seenFrom(away)));
    const Image thinned = stage.draw(kDetailSize).read();
    const std::uint64_t drawn = stage.counts().strandsDrawn;
    change(stage, {"fur.lod=false"});
    for (int i = 0; i < kSide * kSide; ++i) {
      stage.expose(kDetailSize, (glm::vec2(i % kSide, i / kSide) + 0.5f) / float{kSide} - 0.5f);
    }
    const float error = meanSquareApart(thinned, stage.develop().read());
    EXPECT_GT(10 * std::log10(255 * 255 / error), 34) << away;
    if (away > kThinnedBeyond) {
      EXPECT_LT(drawn, stage.counts().strandsDrawn * 4 / 5) << away;
    }
  }
}

// From where strands are drawn as they are, through splats, to where most sleep and touch nothing.
TEST_F(Detail, NoStepOfADollyChangesThePictureMuchMoreThanWithEveryStrand) {
  const auto changes = [](const std::string& lod) {
    const Scene scene = fineCoat({"fur.count=20000", "fur.width=0.02", lod});
    Stage stage(scene, loadAssets(scene), kDetailSize);
    std::vector<float> steps;
    Image last;
    for (int i = 0; i < 24; ++i) {
      change(stage, seenFrom(3 * std::pow(1.05f, static_cast<float>(i))));
      const Image next = stage.draw(kDetailSize).read();
      if (i > 0) steps.push_back(meanSquareApart(last, next));
      last = next;
    }
    return steps;
  };
  const std::vector<float> thinned = changes("fur.lod=true"), whole = changes("fur.lod=false");
  for (std::size_t i = 0; i < whole.size(); ++i) EXPECT_LT(thinned[i], 1.2 * whole[i]) << i;
}

TEST_F(Detail, StrandsThatCannotShowSleepAndWakeAsTheCameraComesNear) {
  const Scene far = fineCoat(seenFrom(45) + Keys{"fur.count=200000", "fur.width=0.001"});
  const SceneAssets assets = loadAssets(far);
  const std::int64_t before = gpuUsage().bytes;
  Stage stage(far, assets, kDetailSize);
  const std::int64_t asleep = gpuUsage().bytes - before;
  EXPECT_EQ(stage.counts().strands, 200000U);
  EXPECT_LT(stage.counts().strandsAwake, 20000U);

  Stage whole(far, assets);
  EXPECT_EQ(Strands(whole).size(), 200000U);
  EXPECT_LT(asleep, (gpuUsage().bytes - before - asleep) / 2);

  const Keys near = seenFrom(2) + Keys{"fur.collide=false"};
  changeWhilePaused(stage, near);
  changeWhilePaused(whole, near);
  EXPECT_GT(stage.counts().strandsAwake, 100000U);
  EXPECT_EQ(differingPixels(stage.draw(kDetailSize).read(), whole.draw(kDetailSize).read(), 2), 0);
}

TEST_F(Detail, ACoatWhoseSingleStrandsShowIsDrawnAsItIs) {
  Stage stage(fineCoat(seenFrom(4) + Keys{"fur.count=9000", "fur.width=0.004"}));
  const Image with = stage.draw(kDetailSize * 2).read();
  change(stage, {"fur.lod=false"});
  EXPECT_EQ(differingPixels(with, stage.draw(kDetailSize * 2).read()), 0);
}

TEST_F(Detail, AFrameJustBeforeACutHasTheStrandsThatItNeeds) {
  Scene scene = fineCoat(seenFrom(4));
  scene.keyframes["camera.position"] = {{0.025f, glm::vec3(0, 0, 4)}, {0.03f, glm::vec3(0, 0, 90)}};
  Stage stage(scene, loadAssets(scene), kDetailSize);
  const std::uint64_t near = stage.counts().strandsAwake;
  stage.advance(0.02);
  EXPECT_EQ(stage.counts().strandsAwake, near);
  stage.advance(0.04);
  EXPECT_LT(stage.counts().strandsAwake, near / 2);
}

// A point in a tile with no front would be left in the rasteriser's sums.
TEST_F(Detail, SharplyBentSplatsLeaveNothingForTheNextPicture) {
  constexpr glm::ivec2 kLarge(320, 320);
  const Scene scene =
      fineCoat(seenFrom(80) + Keys{"fur.count=9000", "fur.length=2", "fur.width=0.002",
                                   "fur.frizz=0.3", "fur.bend=90", "fur.guard=0.02",
                                   "fur.guard_length=3", "fur.collide=false", "camera.fov=8"});
  Stage used(scene), fresh(scene);
  used.draw(kLarge);
  for (Stage* stage : {&used, &fresh})
    changeWhilePaused(*stage, {"fur.width=0.05", "fur.length=3"});
  EXPECT_EQ(differingPixels(used.draw(kLarge).read(), fresh.draw(kLarge).read()), 0);
}

TEST_F(Detail, TheWildestStrandIsDrawnToItsTip) {
  std::mt19937 random(7);
  const auto upTo = [&](float most) { return std::uniform_real_distribution(0.f, most)(random); };
  for (int trial = 0; trial < 6; ++trial) {
    Stage stage(coated(seenFrom(14) + Keys{"fur.count=3000", "fur.length=0.4", "fur.width=0.03",
                                           "fur.tip=1", "fur.lean=0", "fur.bend=0", "fur.gravity=0",
                                           "fur.guard=0", "render.transparent=true",
                                           fmt::format("fur.frizz={}", upTo(0.3f)),
                                           fmt::format("fur.clump={}", upTo(1)),
                                           fmt::format("fur.length_variation={}", upTo(1))}));
    const Radiance picture = radianceOf(stage, kDetailSize);
    const glsl::View view = cameraView(stage.camera(kDetailSize), kDetailSize, {0, 0}, 0);
    const Strands strands(stage, {.segments = 9});
    for (std::size_t i = 0; i < strands.size(); ++i) {
      const glm::vec3 tip = viewAxes(view) * (strands.tip(i) - view.eye);
      const glm::ivec2 pixel(view.centre + glm::vec2(tip) * view.focal / tip.z);
      ASSERT_EQ(glm::clamp(pixel, {1, 1}, kDetailSize - 2), pixel);
      float cover = 0;
      for (int k = 0; k < 9; ++k)
        cover += picture.pixels[(pixel.y + k / 3 - 1) * kDetailSize.x + pixel.x + k % 3 - 1].a;
      ASSERT_GT(cover, 0) << trial << ", " << i;
    }
  }
}

}  // namespace
}  // namespace pelage
