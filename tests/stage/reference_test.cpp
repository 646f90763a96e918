// Small pictures against those in references/. After a deliberate change of look, run this with
// PELAGE_WRITE_REFERENCES=tests/stage/references, look at the new pictures, and build again.
#include <fmt/format.h>

#include <cstdlib>
#include <map>

#include "output/live_take.h"
#include "support/staging.h"

namespace pelage {
namespace {

using namespace std::string_view_literals;
using ReferencePicture = GpuTest;

// Drivers round differently, and so draw single strands differently: blocks of pixels are compared.
constexpr int kBlock = 4;
constexpr glm::ivec2 kReferenceSize(96, 96);
constexpr glm::ivec2 kBlocks = kReferenceSize / kBlock;

float blockError(const Image& a, const Image& b, std::size_t block) {
  const glm::ivec2 corner = kBlock * glm::ivec2(block % kBlocks.x, block / kBlocks.x);
  glm::vec3 sum(0);
  for (int i = 0; i < kBlock * kBlock; ++i) {
    const int pixel = (corner.y + i / kBlock) * kReferenceSize.x + corner.x + i % kBlock;
    sum += glm::vec3(a.pixels.at(pixel)) - glm::vec3(b.pixels.at(pixel));
  }
  return glm::length(sum) / (kBlock * kBlock * std::sqrt(3.f));
}

void expectLikeReference(const std::string& name, const Scene& scene) {
  Stage stage(sceneWith(scene, {"render.shadow_size=512"}));
  const Texture& drawn = stage.draw(kReferenceSize);
  if (const char* folder = std::getenv("PELAGE_WRITE_REFERENCES")) {
    return savePicture(drawn, fmt::format("{}/{}.png", folder, name));
  }
  const std::map<std::string_view, std::string_view> references{
#include "references.inc"
  };
  const Image expected = decodeImage(references.at(name), name);
  const Image picture = drawn.read();
  const auto error = [&](std::size_t block) { return blockError(picture, expected, block); };
  constexpr std::size_t kCount = std::size_t{kBlocks.x} * kBlocks.y;
  EXPECT_LT(meanOf(kCount, error), 2.5) << "levels of 255";
  EXPECT_LT(largestOf(kCount, error), 30) << "levels of 255";
}

// A ball with long locks.
Scene shaggyBall(const Keys& keys) {
  return coated(Keys{"fur.count=20000", "fur.length=0.35", "fur.width=0.008", "fur.clump_size=0.12",
                     "fur.tuft_size=0.35", "fur.colouring=melanin", "fur.melanin=0.12",
                     "wind.strength=4", "camera.position=0,1,4.4", "camera.target=0,0,0"} +
                keys);
}

TEST_F(ReferencePicture, Furball) {
  expectLikeReference("furball", openScene("furball", {"fur.count=30000", "fur.width=0.012"}));
}

TEST_F(ReferencePicture, BacklitLocks) {
  expectLikeReference("backlit", shaggyBall({"sun.azimuth=65", "sun.elevation=15"}));
}

TEST_F(ReferencePicture, CelShadedCurls) {
  expectLikeReference("cel", shaggyBall({"render.look=cel", "fur.curl=0.12", "fur.count=8000"}));
}

TEST_F(ReferencePicture, LimpFurOnTheFloor) {
  expectLikeReference(
      "floor", shaggyBall({"ground.kind=floor", "model.position=0,1,0", "camera.position=0,2,5.5",
                           "camera.target=0,0.8,0", "fur.stiffness=0.2", "fur.length=0.6"}));
}

}  // namespace
}  // namespace pelage
