#include "stage/gpu_room.h"
#include "support/gpu_test.h"
#include "support/test_files.h"

namespace pelage {
namespace {

using GpuRoom = GpuTest;

constexpr std::size_t kMib = 1U << 20U;

TEST_F(GpuRoom, TheDefaultSceneFitsACardOfTwoGigabytesAtFullQuality) {
  Scene scene = openScene("colossus");
  const GpuCost cost = gpuCost(scene, loadAssets(scene, {}, 1), {1920, 1080});
  EXPECT_GT(cost.total(), 500 * kMib);
  EXPECT_LT(cost.total(), 1500 * kMib);
}

TEST_F(GpuRoom, ARefusalNamesEnoughCausesToMakeUpWhatIsLacking) {
  const GpuCost cost{.fur = 500 * kMib, .grass = 10 * kMib, .picture = 400 * kMib};
  EXPECT_NO_THROW(requireRoom(cost, 910 * kMib));
  const std::string nearly = errorFrom([&] { requireRoom(cost, 900 * kMib); });
  EXPECT_TRUE(mentions(nearly, {"500 MiB", "fur.count"}));
  EXPECT_FALSE(mentions(nearly, {"--size"}));
  const std::string badly = errorFrom([&] { requireRoom(cost, 200 * kMib); });
  EXPECT_TRUE(mentions(badly, {"fur.count", "--size"}));
  EXPECT_FALSE(mentions(badly, {"grass.count"}));
}

}  // namespace
}  // namespace pelage
