#include "settings/ramp.h"

#include <gtest/gtest.h>

#include <random>

#include "settings/scene_file.h"
#include "support/keys.h"
#include "support/test_files.h"

namespace pelage {
namespace {

TEST(ColourRamp, AnyIsWrittenAsItIsRead) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 200; ++trial) {
    Ramp ramp(random() % kMostRampStops);
    float position = 0;
    for (RampStop& stop : ramp) {
      position += std::uniform_real_distribution(0.f, 1.f / kMostRampStops)(random);
      stop = {position, Colour::hex(random() >> 8U), static_cast<float>(random() % 4) / 3};
    }
    const Ramp read = parseRamp(formatRamp(ramp)).value_or(Ramp(kMostRampStops + 1));
    ASSERT_EQ(read.size(), ramp.size());
    for (const float at : {0.f, 0.1f, 0.3f, 1.f}) EXPECT_EQ(rampAt(read, at), rampAt(ramp, at));
  }
}

TEST(ColourRamp, TwoStopsAtOnePlaceMakeAnEdgeAndAClearOneDoesNotDarken) {
  const Ramp ramp = parseRamp("1 CLEAR,0.5 #000000, 0.5#ffffff, 0 000000").value_or(Ramp());
  EXPECT_EQ(rampAt(ramp, 0.49f), glm::vec4(0, 0, 0, 1));
  EXPECT_LT(glm::distance(rampAt(ramp, 0.75f), glm::vec4(0.5f)), 1e-5);
}

TEST(ColourRamp, ABadOneIsRefusedWithAnExample) {
  for (const std::string bad : {"red", "2 #ffffff", "0.5 #fff", "nan clear", "0,5 #ffffff"}) {
    const auto set = [&] { sceneWith(openScene("furball"), {"fur.ramp=" + bad}); };
    EXPECT_TRUE(mentions(errorFrom(set), {"fur.ramp", "0.5 clear"})) << bad;
  }
}

}  // namespace
}  // namespace pelage
