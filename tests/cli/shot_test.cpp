#include <gtest/gtest.h>

#include "core/files.h"
#include "core/image.h"
#include "support/program.h"
#include "support/test_files.h"

namespace pelage {
namespace {

class SavedShot : public testing::Test {
 protected:
  SavedShot() {
    folder.write("shot.toml", R"(
      record = { width = 40, height = 30, duration = 0.5, fps = 8, turntable = true }
      render = { msaa = 1, bloom = 0 }
      sun.shadows = false
      object.arch = { file = "builtin:ruins/arch.glb", fur.count = 0 })");
  }
  void render(std::vector<std::string> words) {
    words.insert(words.begin(), {"render", "shot.toml"});
    const Outcome outcome = runPelage(words, folder.path());
    ASSERT_EQ(outcome.status, 0) << outcome.err;
  }
  std::string bytes(std::string_view name) { return readFile(folder.path(name)); }

  TempFolder folder;
};

TEST_F(SavedShot, HasTheScenesSizeDurationAndFrameRateUnlessOptionsSayOtherwise) {
  render({"-o", "a%d.png"});
  EXPECT_EQ(folder.names().size(), 1U + 4);
  EXPECT_EQ(loadImage(folder.path("a3.png")).size, glm::ivec2(40, 30));
  render({"-o", "b%d.png", "--size", "20x10", "--fps", "4"});
  EXPECT_EQ(folder.names().size(), 1U + 4 + 2);
  EXPECT_EQ(loadImage(folder.path("b1.png")).size, glm::ivec2(20, 10));
}

TEST_F(SavedShot, ATurntableIsOneTurnWhateverItsDuration) {
  render({"-o", "short%d.png"});
  render({"-o", "long%d.png", "--duration", "1"});
  render({"-o", "quarter.png", "--time", "0.125", "--set", "record.turntable=false", "--set",
          "camera.turntable=720"});
  EXPECT_TRUE(bytes("short1.png") == bytes("quarter.png"));
  EXPECT_TRUE(bytes("long2.png") == bytes("quarter.png"));
  EXPECT_TRUE(bytes("long6.png") == bytes("short3.png"));
  EXPECT_FALSE(bytes("long1.png") == bytes("short1.png"));
}

TEST_F(SavedShot, WithNoObjectIsRefused) {
  folder.write("shot.toml", "wind.strength = 4");
  const Outcome outcome = runPelage({"render", "shot.toml", "-o", "a.png"}, folder.path());
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(mentions(outcome.err, {"no object"}));
}

}  // namespace
}  // namespace pelage
