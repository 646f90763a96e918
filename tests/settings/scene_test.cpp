#include "settings/scene.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <random>

#include "core/files.h"
#include "core/name_list.h"
#include "settings/scene_file.h"
#include "settings/table.h"
#include "support/test_files.h"

namespace pelage {
namespace {

constexpr std::size_t kGiant = 0;
constexpr std::size_t kFlag = 1;
constexpr std::size_t kBanner = 2;
constexpr std::string_view kCamp = R"(format = 2
fur.count = 0
[object.giant]
file = "builtin:icosphere"
model.size = 8
fur = { count = 5000, length = 0.3 }
[object.flag]
file = "builtin:icosphere"
sway.amplitude = 0.2
[object.banner]
file = "builtin:icosphere"
sway.amplitude = 0.4
)";

Scene camp(const std::string& more = "") {
  return parseScene(std::string(kCamp) + more, "camp.toml");
}

std::string sceneError(const std::string& text) {
  return errorFrom([&] { parseScene(text, "bad.toml"); });
}

ObjectSettings keyframed(const Scene& scene, std::size_t object, double time) {
  ObjectSettings settings = objectSettings(scene, object);
  applyKeyframes(scene, object, time, settings);
  return settings;
}

TEST(BareKeys, GoToTheObjectsThatUseTheFeature) {
  Scene scene = camp();
  assign(scene, "fur.count", "1000");
  assign(scene, "fur.length", "0.1");
  assign(scene, "sway.amplitude", "0.7");
  assign(scene, "model.clip", "shake");
  EXPECT_EQ(objectSettings(scene, kGiant).fur.count, 1000);
  EXPECT_EQ(objectSettings(scene, kGiant).fur.length, 0.1f);
  EXPECT_EQ(objectSettings(scene, kGiant).sway.amplitude, 0);
  EXPECT_EQ(objectSettings(scene, kGiant).model.clip, "shake");
  for (const std::size_t cloth : {kFlag, kBanner}) {
    EXPECT_EQ(objectSettings(scene, cloth).fur.count, 0);
    EXPECT_EQ(objectSettings(scene, cloth).sway.amplitude, 0.7f);
    EXPECT_EQ(objectSettings(scene, cloth).model.clip, "");
  }
  EXPECT_EQ(valueOf(scene, "sway.amplitude"), Value(0.7f));
}

TEST(BareKeys, ASliderDraggedThroughZeroKeepsItsObjects) {
  Scene scene = camp();
  setValue(scene, "sway.amplitude", 0.f);
  setValue(scene, "sway.amplitude", 0.5f);
  EXPECT_EQ(objectSettings(scene, kGiant).sway.amplitude, 0);
  EXPECT_EQ(objectSettings(scene, kBanner).sway.amplitude, 0.5f);
}

TEST(BareKeys, ASavedSceneRemembersWhatSwayed) {
  Scene scene = camp();
  setValue(scene, "sway.amplitude", 0.f);
  scene = parseScene(sceneText(scene, "a.toml"), "a.toml");
  setValue(scene, "sway.amplitude", 0.5f);
  EXPECT_EQ(objectSettings(scene, kGiant).sway.amplitude, 0);
  EXPECT_EQ(objectSettings(scene, kBanner).sway.amplitude, 0.5f);
}

TEST(BareKeys, SavingBetweenAnyEditsChangesNothing) {
  const std::vector<std::string> owners = {"", "", "object.giant.", "object.flag.",
                                           "object.banner."};
  const std::vector<std::string> keys = {"fur.count", "sway.amplitude", "fur.length", "sway.speed",
                                         "model.spin"};
  std::mt19937 random(3);
  for (int round = 0; round < 30; ++round) {
    Scene open = camp(round % 2 == 0 ? "" : "[keyframes]\nsway.speed = [[0, 1], [2, 7]]");
    Scene saved = open;
    for (int edit = 0; edit < 12; ++edit) {
      const std::string key = owners[random() % owners.size()] + keys[random() % keys.size()];
      const std::string value = std::to_string(random() % 3);
      const std::optional<double> time = random() % 2 == 0 ? std::optional(1.5) : std::nullopt;
      assign(open, key, value, time);
      assign(saved, key, value, time);
      ASSERT_EQ(formatValue(valueAt(open, key, 1.5)), value) << key;
      saved = parseScene(sceneText(saved, "a.toml"), "a.toml");
      ASSERT_EQ(sceneText(saved, "a.toml"), sceneText(open, "a.toml")) << key;
    }
  }
}

TEST(BareKeys, SwayInAMeadowLeavesAStillSubjectStill) {
  Scene scene = parseScene(
      "ground.kind = 'meadow'\n[object.rock]\nfile = 'a.glb'\nsway.amplitude = 0", "a.toml");
  assign(scene, "sway.amplitude", "0.5");
  EXPECT_EQ(scene.settings.sway.amplitude, 0.5f);
  EXPECT_EQ(objectSettings(scene, 0).sway.amplitude, 0);
}

TEST(BareKeys, AnObjectsOwnKeyWinsInAnyOrder) {
  const TempFolder folder;
  const Scene scene =
      openScene(folder.write("camp.toml", kCamp), {"object.flag.sway.speed=9", "sway.speed=2"});
  EXPECT_EQ(objectSettings(scene, kFlag).sway.speed, 9);
  EXPECT_EQ(objectSettings(scene, kBanner).sway.speed, 2);
}

TEST(BareKeys, BeatKeyframes) {
  Scene scene = camp(R"([keyframes]
object.giant.fur.length = [[0, 0.5]]
sway.speed = [[0, 7]])");
  EXPECT_EQ(keyframed(scene, kGiant, 1).fur.length, 0.5f);
  assign(scene, "fur.length", "0.25");
  assign(scene, "object.flag.sway.speed", "1");
  EXPECT_EQ(keyframed(scene, kGiant, 1).fur.length, 0.25f);
  EXPECT_EQ(keyframed(scene, kFlag, 1).sway.speed, 1);
  EXPECT_EQ(keyframed(scene, kBanner, 1).sway.speed, 7);
}

TEST(Keyframes, AControlSetsOneAndKeepsTheRest) {
  Scene scene = camp(R"([keyframes]
wind.strength = [[0, 2], [4, 12]]
object.giant.fur.length = [[0, 0.5], [4, 1]]
sway.speed = [[0, 7]])");
  EXPECT_EQ(valueAt(scene, "wind.strength", 2), Value(7.f));
  EXPECT_EQ(valueAt(scene, "fur.length", 2), Value(0.75f));
  assign(scene, "wind.strength", "3", 1);
  assign(scene, "wind.strength", "5", 1.001);
  EXPECT_EQ(scene.keyframes.at("wind.strength"),
            (std::vector<Keyframe>{{0, 2.f}, {1, 5.f}, {4, 12.f}}));

  assign(scene, "fur.preset", "sheep", 2);
  EXPECT_EQ(keyframesOf(scene, "fur.length")->size(), 3U);
  EXPECT_EQ(keyframed(scene, kGiant, 4).fur.length, 1);

  assign(scene, "object.flag.sway.speed", "1", 2);
  EXPECT_EQ(keyframed(scene, kFlag, 0).sway.speed, 7);
  EXPECT_EQ(keyframed(scene, kFlag, 2).sway.speed, 1);
  EXPECT_EQ(keyframed(scene, kBanner, 2).sway.speed, 7);
}

TEST(Keyframes, NumbersEaseWithoutOvershootAndTheRestStep) {
  const Scene scene = camp(R"([keyframes]
wind.strength = [[1, 0], [2, 1], [2.1, 50], [5, 50], [7, 10]]
camera.position = [[0, [0, 0, 0]], [2, [2, 4, 6]]]
render.look = [[0, "real"], [2, "cel"]])");
  const auto at = [&](double time) {
    Settings settings = scene.settings;
    applyKeyframes(scene, time, settings);
    return settings;
  };
  EXPECT_EQ(at(-1).wind.strength, 0);
  EXPECT_EQ(at(2).wind.strength, 1);
  EXPECT_EQ(at(6).wind.strength, 30);
  EXPECT_EQ(at(99).wind.strength, 10);
  for (int i = 0; i < 500; ++i) {
    ASSERT_LE(at(i * 0.01).wind.strength, at(i * 0.01 + 0.01).wind.strength);
  }
  EXPECT_EQ(at(1).camera.position, glm::vec3(1, 2, 3));
  EXPECT_EQ(at(1.99).render.look, Look::Real);
  EXPECT_EQ(at(2).render.look, Look::Cel);
}

TEST(SceneFile, BuiltInScenesSurviveSaving) {
  for (const std::string& name : builtinScenes()) {
    const Scene scene = openScene(name);
    EXPECT_EQ(parseScene(sceneText(scene, "copy.toml"), "copy.toml"), scene) << name;
  }
}

TEST(SceneFile, EveryExtremeSavesAndReopens) {
  for (const Setting& row : settingsTable()) {
    std::vector<std::string> texts = row.choices;
    if (row.hasRange()) texts = {fmt::format("{}", row.min), fmt::format("{}", row.max)};
    if (row.type == SettingType::Text) texts = {"a \"b\"\n[c] \\ 毛 ''' #\x01"};
    if (row.ramp) texts = {"", "0 clear, 0.5 #c8a060, 1 #10080480"};
    for (const std::string& text : texts) {
      Scene scene = camp();
      assign(scene, row.key, text);
      EXPECT_EQ(parseScene(sceneText(scene, "a.toml"), "a.toml"), scene) << row.key << "=" << text;
    }
  }
}

TEST(SceneFile, AMovedFolderKeepsItsFilesPaintAndKeyframes) {
  const TempFolder folder;
  const std::string model = "/models/毛 a%20b\\c.glb";
  Scene scene = openScene(folder.write("old" + model, "x"),
                          {"fur.mask=" + folder.write("old/scenes/vertex", "x"),
                           "fur.length_map=vertex", "fur.tip_colour=0.1,0.2,0.3"});
  scene.objects[0].name = "my fox";
  scene.objects[0].paint = {{Brush::Comb, {0.1f, 1e-9f, -3e12f}, {0, 0, 1}, {1, 0, 0}, 0.07f}, {}};
  scene.keyframes["object.my fox.fur.length"] = {{0, 0.1f}, {1.f / 3, 0.2f}};
  saveScene(scene, folder.path("old/scenes/a.toml"));
  EXPECT_EQ(openScene(folder.path("old/scenes/a.toml")), scene);

  std::filesystem::rename(folder.path("old"), folder.path("new"));
  const Scene moved = openScene(folder.path("new/scenes/a.toml"));
  EXPECT_EQ(pathFromUtf8(moved.objects[0].model), pathFromUtf8(folder.path("new" + model)));
  EXPECT_EQ(moved.settings.fur.groom.mask.path, folder.path("new/scenes/vertex"));
}

TEST(SceneFile, WindowsHabitsReadLikeCleanText) {
  const TempFolder folder;
  const std::string model = folder.write("models/a.glb", "x");
  const Scene scene = openScene(folder.write(
      "A.TOML",
      "\xEF\xBB\xBF\r\n\r\n[object.a]\r\n\tfile\t= 'models\\a.glb'\r\n\r\nfur.tip = 0.5"));
  EXPECT_EQ(scene.objects[0].model, model);
  EXPECT_EQ(objectSettings(scene, 0).fur.tip, 0.5f);
}

TEST(SceneFile, NamesAndPathsThatAreNotUtf8AreSavedAsTheyAre) {
#ifdef _WIN32
  GTEST_SKIP() << "no file on Windows has such a name";
#endif
  const TempFolder folder;
  Scene scene =
      openScene(folder.write("B\xE4r 5%/K\xF6rper.obj", "x"),
                {"fur.bald=Fell_gr\xFCn", "fur.mask=" + folder.write("\x95\x5C.png", "x")});
  scene.keyframes["record.label_a"] = {{0, std::string("\xFF")}};
  saveScene(scene, folder.path("a.toml"));
  EXPECT_EQ(openScene(folder.path("a.toml")), scene);
}

TEST(SceneFile, ErrorsNameTheEncodingTheBackslashAndTheDecimalComma) {
  using namespace std::string_literals;
  for (const std::string& wide : {"\xFF\xFE#\0"s, "\xFE\xFF\0#"s, "#\0\n\0"s}) {
    EXPECT_TRUE(mentions(sceneError(wide), {"UTF-16", "Save it as UTF-8"}));
  }
  EXPECT_TRUE(mentions(sceneError("\n# B\xE4r"), {"bad.toml:2", "not UTF-8"}));
  for (const char* path : {R"(models\fox.obj)", R"(models\cat.obj)", R"(C:\Users\a.obj)"}) {
    EXPECT_TRUE(
        mentions(sceneError(fmt::format("[object.a]\nfile = \"{}\"", path)), {":2", "backslash"}));
    EXPECT_TRUE(mentions(sceneError(fmt::format("fur.mask = \"{}\"", path)), {":1", "backslash"}));
  }
  EXPECT_TRUE(mentions(sceneError("fur.length = 0,05"), {"decimal point"}));
  EXPECT_TRUE(mentions(sceneError("fur.tip = 1\n'毛' = 1"), {":2", "unknown key"}));
}

TEST(Values, SetTakesASceneFilesSpellings) {
  for (const char* line :
       {"fur.count = 200_000", "fur.count = 2e6", "fur.seed = 0x10", "fur.comb = [0,-1,0.6]",
        "fur.comb = [ 0, -1, 0.6, ]", "fur.length = 0.012_5", "fur.tip_colour = '#d9782a'",
        "fur.tip_colour = [1, 0.5, 0]", "render.look = \"cel\"", "model.clip = \"Run\"",
        "fur.mask = 'builtin:a.png'"}) {
    const Scene file = parseScene(fmt::format("{}\nobject.a.file = 'a.glb'", line), "a.toml");
    Scene set = parseScene("object.a.file = 'a.glb'", "a.toml");
    EXPECT_NE(set, file) << line;
    assignAll(set, {line});
    EXPECT_EQ(set, file) << line;
  }
}

TEST(Values, ACountThatMayHaveThousandsIsRefused) {
  for (const std::string count : {"200.000", "200,000", "1.500"}) {
    Scene scene = camp();
    EXPECT_TRUE(mentions(errorFrom([&] { assign(scene, "fur.count", count); }), {"could mean"}));
  }
  EXPECT_TRUE(mentions(sceneError("\nfur = { bald = '毛', count = 200.000 }"), {":2", "200_000"}));
  EXPECT_EQ(parseScene("fur.count = 200.0 # two hundred", "a.toml").settings.fur.count, 200);
  EXPECT_EQ(parseScene("fur.count = 1.500e3", "a.toml").settings.fur.count, 1500);
}

TEST(Values, AListInAFileHoldsAnyName) {
  const Scene scene = parseScene(R"(fur.bald = ["a,b", " c"])", "a.toml");
  EXPECT_EQ(splitNames(scene.settings.fur.groom.bald), (std::vector<std::string>{"a,b", " c"}));
  EXPECT_EQ(parseScene(sceneText(scene, "a.toml"), "a.toml"), scene);
}

TEST(SceneFile, ErrorsNameTheLineAndTheRemedy) {
  EXPECT_TRUE(mentions(sceneError("[fur]\n\nlenght = 1"), {"bad.toml:3", "fur.length?"}));
  EXPECT_TRUE(mentions(sceneError("\nfur.count = -4"), {"bad.toml:2", "fur.count", "0 to"}));
  EXPECT_TRUE(mentions(sceneError("new.key = 1\nformat = 3"), {"format 3", "newer Pelage"}));
  EXPECT_TRUE(mentions(sceneError("\n[fur\n"), {"bad.toml:2", "TOML"}));
  EXPECT_TRUE(mentions(sceneError("[object.a]\nfur.tip = 1"), {"bad.toml:1", "file ="}));
  EXPECT_TRUE(mentions(sceneError("[[object]]\nname = 'a'"), {"[object.NAME]"}));
  EXPECT_TRUE(mentions(sceneError("[object.a]\nsun.intensity = 1"), {":2", "whole scene"}));
  EXPECT_TRUE(mentions(sceneError("[object.a]\npaint = [\n{ raduis = 1 }]"), {":3", "radius?"}));
  EXPECT_TRUE(mentions(sceneError("[keyframes]\nfur.tip = [[1, 0], [1, 1]]"), {"order of time"}));
  EXPECT_TRUE(mentions(sceneError("[keyframes]\nfur.seed = [[1, 0]]"), {"over time"}));
  std::string endless;
  for (int i = 0; i < 200'000; ++i) endless += "a.";
  EXPECT_NE(sceneError(endless + "a = 1"), "");
}

TEST(SceneFile, SeededMutationsAreRefusedByNameOrLoadAndSave) {
  Scene scene = camp("[keyframes]\ncamera.target = [[0, [1, 2, 3]], [1, 'auto']]");
  scene.objects[0].paint.resize(2);
  const std::string clean = sceneText(scene, "a.toml");
  std::mt19937 random(1);
  int loaded = 0;
  for (int round = 0; round < 2000; ++round) {
    std::string text = clean;
    text[random() % text.size()] =
        round % 2 == 0 ? static_cast<char>(random()) : clean[random() % clean.size()];
    if (round % 5 == 0) text.resize(random() % text.size());
    if (const std::string error = sceneError(text); !error.empty()) {
      ASSERT_TRUE(error.starts_with("bad.toml:")) << error;
      continue;
    }
    const Scene read = parseScene(text, "a.toml");
    ASSERT_EQ(parseScene(sceneText(read, "a.toml"), "a.toml"), read) << text;
    ++loaded;
  }
  EXPECT_GT(loaded, 100);
  EXPECT_LT(loaded, 1000);
}

TEST(BuiltinScenes, TouchingTheAmplitudeSliderLeavesTheGrassAsItIs) {
  for (const char* name : {"colossus", "flag", "tree", "meadow"}) {
    Scene scene = openScene(name);
    const float before = scene.settings.sway.amplitude;
    setValue(scene, "sway.amplitude", valueOf(scene, "sway.amplitude"));
    EXPECT_EQ(scene.settings.sway.amplitude, before) << name;
  }
}

}  // namespace
}  // namespace pelage
