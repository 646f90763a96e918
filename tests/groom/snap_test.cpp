#include <gtest/gtest.h>

#include "model/animator.h"
#include "support/figure.h"

namespace pelage {
namespace {

// In one round, at 240 steps.
int snapsIn(const Figure& figure, const ModelSettings& settings = {}) {
  const Model model = figure.read();
  const Animator animator(model, settings);
  const double step = animator.period() / 240;
  int snaps = 0;
  for (int i = 0; i < 240; ++i) {
    snaps += animator.jumpsBetween((i + 0.3) * step, (i + 1.3) * step) ? 1 : 0;
  }
  return snaps;
}

Figure walker() {
  return Figure().add("Hips", animal());
}

TEST(Snaps, ALoopThatMissesItsStartSnapsHoweverSlightly) {
  for (const float miss : {0.001f, 0.02f, 0.085f, 3.f}) {
    const Figure figure = walker().move({0, 0.3f}, {0, 0, 0, 0, 0, miss});
    EXPECT_EQ(snapsIn(figure), 1) << miss;
    EXPECT_EQ(snapsIn(figure, {.rootMotion = "Hips"}), 0) << miss;
  }
  EXPECT_EQ(snapsIn(walker().scale({0, 1}, {1, 1.01f})), 1);
}

TEST(Snaps, SteppedKeysAndCutsSnap) {
  const std::vector<float> places{0, 0, 0, 0, 0, 0, 0, 0, 0.02f, 0, 0, 0};
  EXPECT_EQ(snapsIn(walker().move({0, 0.5f, 0.5001f, 1}, places)), 1);
  EXPECT_EQ(snapsIn(walker().key(Channel::Path::Translation, {0, 0.25f, 0.5f, 1}, places,
                                 Channel::Interpolation::Step)),
            2);
}

TEST(Snaps, FastOrDenselyKeyedMotionDoesNot) {
  EXPECT_EQ(snapsIn(walker().move({0, 50, 100}, {0, 0, 0, 0, 0, 900, 0, 0, 0})), 0);
  EXPECT_EQ(snapsIn(walker().move({0, 0.25f, 0.2505f, 0.5f, 1},
                                  {0, 0, 0, 0, 0, 5, 0, 0, 5.01f, 0, 0, 10, 0, 0, 0})),
            0);
  EXPECT_EQ(snapsIn(walker().move({0, 1}, {0, 0, 0, 0, 0, 1}), {.sequence = "clip, clip"}), 0);
}

}  // namespace
}  // namespace pelage
