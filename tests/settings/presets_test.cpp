#include "settings/presets.h"

#include <gtest/gtest.h>

#include "settings/layers.h"
#include "settings/scene_file.h"
#include "support/test_files.h"

namespace pelage {
namespace {

FurSettings coat(const std::vector<std::string>& assignments) {
  return objectSettings(openScene("a.glb", assignments), 0).fur;
}

TEST(Presets, ScaleWithTheModelAndYieldToOtherKeys) {
  const FurSettings small = coat({"fur.preset=sheep"});
  const FurSettings large = coat({"fur.curl=0.4", "fur.preset=sheep", "model.size=8"});
  EXPECT_GT(small.curl, 0);
  EXPECT_EQ(large.curl, 0.4f);
  EXPECT_FLOAT_EQ(large.length, 4 * small.length);

  const Scene file = parseScene(
      "[object.a]\nfile = 'a.glb'\nfur.curl = 0.4\nfur.preset = 'sheep'\nmodel.size = 8", "a.toml");
  EXPECT_EQ(objectSettings(file, 0).fur.curl, 0.4f);
  EXPECT_EQ(objectSettings(file, 0).fur.length, large.length);
}

TEST(Presets, InAFileAreFittedToTheCommandLinesSizeAndCount) {
  const TempFolder folder;
  const std::string path = folder.write("a.toml",
                                        "fur.preset = 'fox'\n[object.a]\nfile = 'a.glb'\n"
                                        "layer.w.fur.preset = 'whiskers'");
  const Scene scene = openScene(path, {"fur.count=200000", "model.size=0.2"});
  const Scene direct = openScene("a.glb", {"fur.preset=fox", "layer.w.fur.preset=whiskers",
                                           "fur.count=200000", "model.size=0.2"});
  for (const std::size_t layer : {0, 1})
    EXPECT_EQ(layerSettings(scene, 0, layer), layerSettings(direct, 0, layer));
  const std::string error = errorFrom([&] { openScene(path, {"fur.count=-1"}); });
  EXPECT_TRUE(error.starts_with("fur.count:")) << error;
}

TEST(Presets, LeaveNoTraceOfEachOther) {
  for (const std::string& name : furPresets()) {
    Scene scene = openScene("a.glb", {"fur.preset=sheep"});
    setValue(scene, "fur.preset", name);
    EXPECT_EQ(scene, openScene("a.glb", {"fur.preset=" + name})) << name;
  }
}

TEST(Presets, KeepTheirCoverAtAnyUsualCount) {
  for (const std::string& name : furPresets()) {
    if (name == "whiskers") continue;  // they cover no skin
    const FurSettings full = coat({"fur.preset=" + name});
    for (const int count : {400'000, 4'000'000}) {
      const FurSettings fur = coat({"fur.preset=" + name, "fur.count=" + std::to_string(count)});
      EXPECT_NEAR(fur.width * count / (full.width * full.count), 1, 1e-3) << name;
    }
    const FurSettings few = coat({"fur.preset=" + name, "fur.count=10"});
    EXPECT_LT(few.width, few.length / 4) << name;
  }
}

TEST(Presets, KeepTheColoursOfAModelThatHasAny) {
  for (const std::string& name : furPresets()) {
    if (name == "whiskers") continue;  // they cover no skin
    EXPECT_EQ(inEffect(coat({"fur.preset=" + name}).colouring, true), FurColouring::Surface);
  }
  EXPECT_EQ(inEffect(coat({"fur.preset=fox"}).colouring, false), FurColouring::Gradient);
  EXPECT_EQ(inEffect(coat({"fur.preset=bear"}).colouring, false), FurColouring::Melanin);
  EXPECT_EQ(inEffect(coat({"fur.colouring=gradient", "fur.preset=fox"}).colouring, true),
            FurColouring::Gradient);
}

}  // namespace
}  // namespace pelage
