// Scenes that Pelage 0.1.0 saved, beside the strands that it exported from them with kExport.
#include <sstream>

#include "core/files.h"
#include "settings/scene_file.h"
#include "support/keys.h"
#include "support/program.h"
#include "support/test_files.h"

namespace pelage {
namespace {

const Keys kExport{"--time", "0.3",
                   "--set",  "export.what=strands",
                   "--set",  "export.shape=simulated",
                   "--set",  "export.space=stage",
                   "--set",  "export.count=60"};

std::vector<glm::vec3> pointsIn(const std::string& path) {
  std::istringstream text(readFile(path));
  std::vector<glm::vec3> points;
  for (std::string word; text >> word;) {
    if (word != "v") continue;
    glm::vec3& point = points.emplace_back();
    text >> point.x >> point.y >> point.z;
  }
  return points;
}

class Format1 : public testing::TestWithParam<const char*> {
 protected:
  static std::string saved(std::string_view extension) {
    return fmt::format("{}/{}.{}", PELAGE_FORMAT1, GetParam(), extension);
  }
};

TEST_P(Format1, KeepsItsCoatPaintAndMotionAlsoOnceSavedAgain) {
  if (!isFile(saved("toml"))) GTEST_SKIP() << "the sources are not here";
  const TempFolder folder;
  const Scene old = loadScene(saved("toml"));
  EXPECT_GE(old.objects[0].paint.size(), 12U);
  EXPECT_GE(old.keyframes.size(), 2U);
  saveScene(old, folder.path("again.toml"));
  EXPECT_TRUE(mentions(readFile(folder.path("again.toml")), {"format = 2"}));
  EXPECT_EQ(loadScene(folder.path("again.toml")), old);

  const Outcome outcome =
      runPelage(Keys{"export", saved("toml"), "-o", "now.obj"} + kExport, folder.path());
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const std::vector<glm::vec3> then = pointsIn(saved("points"));
  const std::vector<glm::vec3> now = pointsIn(folder.path("now.obj"));
  ASSERT_EQ(now.size(), then.size());
  // Drivers round differently, which shows most in a strand that is sliding over skin.
  float apart = 0;
  for (std::size_t i = 0; i < now.size(); ++i) {
    apart += glm::distance(now[i], then[i]);
    if (i % 4 != 0) continue;
    EXPECT_LT(glm::distance(now[i], then[i]), 1e-5) << "root " << i / 4;
  }
  EXPECT_LT(apart / static_cast<float>(now.size()), 5e-4);
}

INSTANTIATE_TEST_SUITE_P(SavedByTheFirstRelease, Format1, testing::Values("ball", "giant"));

}  // namespace
}  // namespace pelage
