#include <random>
#include <regex>

#include "settings/scene_file.h"
#include "support/test_files.h"

namespace pelage {
namespace {

constexpr const char* kObjectStart = "format = 2\n[object.a]\nfile = \"builtin:flag\"\n";

TEST(PaintText, EveryBrushReopensTheSameInAnySpelling) {
  std::mt19937 random(2);
  std::uniform_real_distribution<float> unit;
  const auto vector = [&] { return glm::vec3{unit(random), unit(random), unit(random)}; };
  Scene scene = parseScene(kObjectStart, "a.toml");
  for (std::size_t i = 0; i < 200; ++i) {
    scene.objects[0].paint.push_back({static_cast<Brush>(i % kBrushWords.size()), 1e9f * vector(),
                                      -vector(), 1e-9f * vector(), unit(random), unit(random),
                                      unit(random), 9 * unit(random), unit(random), vector(),
                                      i % 3 == 0});
  }
  const std::string text = sceneText(scene, "a.toml");
  EXPECT_EQ(parseScene(text, "a.toml"), scene);
  const auto respelled = [&](const char* from, const char* to) {
    return parseScene(std::regex_replace(text, std::regex(from), to), "a.toml");
  };
  EXPECT_EQ(respelled("\n", "\r\n"), scene);
  EXPECT_EQ(respelled("true \\},", "true }, # a remark"), scene);
  EXPECT_EQ(respelled("radius", "'radius'"), scene);
}

TEST(PaintText, ALineOfTextThatLooksLikeADabStaysText) {
  const std::string line = "{ brush = \"shave\", radius = 1 },\n";
  const Scene scene = parseScene(
      "record.label_a = '''\n" + line + "'''\n" + kObjectStart + "paint = [\n" + line + "]\n",
      "a.toml");
  EXPECT_EQ(scene.settings.record.labelA, line);
  EXPECT_EQ(scene.objects[0].paint.size(), 1U);
}

TEST(PaintText, ABadDabAmongGoodOnesIsReportedAtItsLine) {
  const std::string good = "{ brush = \"puff\", radius = 1 },\n";
  const auto errorWith = [&](const std::string& bad) {
    const std::string text = kObjectStart + ("paint = [\n" + good + good + bad + good + "]\n");
    return errorFrom([&] { parseScene(text, "a.toml"); });
  };
  EXPECT_TRUE(mentions(errorWith("{ strength = 2 },\n"), {"a.toml:7", "strength"}));
  EXPECT_TRUE(mentions(errorWith("{ radius = nan },\n"), {"a.toml:7", "radius"}));
  EXPECT_TRUE(mentions(errorWith("{ color = [1, 1, 1] },\n"), {"a.toml:7", "colour"}));
  EXPECT_TRUE(mentions(errorWith("{ radius = 1, radius = 2 },\n"), {"a.toml:7", "TOML"}));
}

TEST(SwayPresets, MeanTheSameInAFileAsFromSetAndYieldToOtherKeys) {
  const TempFolder folder;
  const Scene fromSet = openScene(folder.write("plain.toml", kObjectStart),
                                  {"sway.speed=1", "sway.preset=tree", "model.size=8"});
  const ObjectSettings wanted = objectSettings(fromSet, 0);
  EXPECT_EQ(wanted.sway.fit, SwayFit::Tree);
  EXPECT_EQ(wanted.sway.speed, 1);
  EXPECT_FLOAT_EQ(wanted.sway.amplitude,
                  4 * objectSettings(openScene(folder.path("plain.toml"), {"sway.preset=tree"}), 0)
                          .sway.amplitude);
  const std::string keys = "sway.speed = 1\nsway.preset = \"tree\"\nmodel.size = 8\n";
  for (const std::string& text :
       {keys + kObjectStart, kObjectStart + keys, sceneText(fromSet, "a.toml")}) {
    EXPECT_EQ(objectSettings(parseScene(text, "a.toml"), 0), wanted) << text;
  }
}

}  // namespace
}  // namespace pelage
