#include "settings/objects.h"

#include <gtest/gtest.h>

#include <map>
#include <random>

#include "settings/layers.h"
#include "settings/scene_file.h"
#include "settings/scene_keys.h"
#include "settings/table.h"
#include "settings/tracks.h"
#include "support/test_files.h"

namespace pelage {
namespace {

// The top of the file and the bare tracks say much, and say it of whichever object is first.
Scene twoAnimals() {
  return parseScene(R"(
    [model]
    clip = "walk"
    [fur]
    length = 0.3
    [keyframes]
    "model.position" = [[0, [0, 0, 0]], [2, [4, 0, 0]]]
    "fur.clump" = [[0, 0], [2, 1]]
    "object.hare.layer.tail.fur.length" = [[0, 0.1], [2, 0.2]]
    "sun.intensity" = [[0, 1], [1, 2], [2, 5]]
    [object.fox]
    file = "fox.glb"
    [object.hare]
    file = "hare.glb"
    layer.tail.fur.count = 10
  )",
                    "/scenes/two.toml");
}

LayeredSettings midway(const Scene& scene, std::size_t object) {
  LayeredSettings settings = layeredSettings(scene, object);
  applyKeyframes(scene, object, 1, settings);
  return settings;
}

std::vector<float> timesOf(const Scene& scene, const std::string& key) {
  std::vector<float> times;
  for (const Keyframe& frame : scene.keyframes.at(key)) times.push_back(frame.time);
  return times;
}

TEST(Objects, NoEditOfTheListChangesHowAnotherObjectLooksOrMoves) {
  std::mt19937 random(3);
  Scene scene = twoAnimals();
  std::map<std::string, LayeredSettings> expected = {{"fox", midway(scene, 0)},
                                                     {"hare", midway(scene, 1)}};
  for (int step = 0; step < 60; ++step) {
    const std::size_t object = random() % scene.objects.size();
    const std::string name = scene.objects[object].name;
    const unsigned choice = random() % 5;
    if (choice == 0) {
      duplicateObject(scene, object);
      expected[scene.objects.back().name] = expected.at(name);
    } else if (choice == 1) {
      const std::string other = freeObjectName(scene, "my \"狐\"");
      renameObject(scene, object, other);
      expected[other] = expected.at(name);
    } else if (choice == 2 && scene.objects.size() > 1) {
      removeObject(scene, object);
    } else if (choice == 3) {
      makeSubject(scene, object);
      EXPECT_EQ(scene.objects[kSubject].name, name);
    } else if (step % 3 == 0) {
      appendObjects(scene, twoAnimals());
      for (const std::size_t i : {0, 1}) {
        expected[scene.objects[scene.objects.size() - 2 + i].name] = midway(twoAnimals(), i);
      }
    }
    for (std::size_t i = 0; i < scene.objects.size(); ++i) {
      ASSERT_TRUE(midway(scene, i) == expected.at(scene.objects[i].name)) << "step " << step;
    }
    ASSERT_TRUE(parseScene(sceneText(scene, "/scenes/a.toml"), "/scenes/a.toml") == scene);
  }
}

TEST(Objects, AnAddedModelIsAsItWouldBeAloneAndIsNamedAfterItsFile) {
#ifdef _WIN32
  GTEST_SKIP() << "every file name is Unicode on Windows";
#endif
  const TempFolder folder;
  const std::string path = folder.write("fox.v2=\xF6.obj", "");
  Scene scene = twoAnimals();
  for (int i = 0; i < 2; ++i) appendObjects(scene, openObjects(path));
  EXPECT_EQ(scene.objects[2].name, "fox_v2_%F6");
  EXPECT_EQ(scene.objects[3].name, "fox_v2_%F6 2");
  EXPECT_TRUE(midway(scene, 2) == midway(openScene(path), kSubject));
  EXPECT_TRUE(parseScene(sceneText(scene, "/a.toml"), "/a.toml") == scene);
}

TEST(Objects, ARefusedEditNamesItsCauseAndChangesNothing) {
  Scene scene = twoAnimals();
  EXPECT_TRUE(mentions(errorFrom([&] { renameObject(scene, 0, "hare"); }), {"already", "hare"}));
  EXPECT_TRUE(mentions(errorFrom([&] { renameObject(scene, 0, "a.b"); }), {"a.b", "without ."}));
  EXPECT_TRUE(scene == twoAnimals());
  removeObject(scene, 1);
  EXPECT_TRUE(mentions(errorFrom([&] { removeObject(scene, 0); }), {"fox", "only object"}));
  while (scene.objects.size() < kMaxObjects) duplicateObject(scene, 0);
  EXPECT_TRUE(mentions(errorFrom([&] { duplicateObject(scene, 0); }), {"256"}));
}

TEST(Objects, ARenameReachesTheSidesOfAComparison) {
  Scene scene = twoAnimals();
  scene.settings.record.a = "object.fox.fur.count=0; object.hare.fur.count=0";
  renameObject(scene, 0, "vixen");
  EXPECT_EQ(scene.settings.record.a, "object.vixen.fur.count=0; object.hare.fur.count=0");
}

TEST(Tracks, AnySettingThatCanChangeIsKeyedWithNoChangeAndTheSceneReopens) {
  for (const char* input : {"furball", "flag"}) {
    const Scene plain = openScene(input);
    Scene scene = plain;
    for (const Setting& setting : settingsTable()) {
      if (!takesKeyframes(setting)) {
        EXPECT_TRUE(
            mentions(errorFrom([&] { addKeyframe(scene, setting.key, 1); }), {setting.key}));
        continue;
      }
      addKeyframe(scene, setting.key, 1);
      EXPECT_NE(keyframesOf(scene, setting.key), nullptr) << setting.key;
    }
    EXPECT_TRUE(parseScene(sceneText(scene, "/a.toml"), "/a.toml") == scene);
    for (const bool keyed : {true, false}) {
      if (!keyed) removeKeyframes(scene, {}, 1);
      Settings settings = scene.settings;
      applyKeyframes(scene, 1, settings);
      EXPECT_TRUE(settings == plain.settings) << input << keyed;
      for (std::size_t i = 0; i < scene.objects.size(); ++i) {
        EXPECT_TRUE(midway(scene, i) == midway(plain, i)) << input << keyed << i;
      }
    }
    EXPECT_TRUE(scene.keyframes.empty());
  }
}

TEST(Tracks, KeyframesMoveAloneOrTogetherAndReplaceWhatTheyLandOn) {
  Scene scene = twoAnimals();
  moveKeyframes(scene, "sun.intensity", 0, 1.5);
  EXPECT_EQ(timesOf(scene, "sun.intensity"), std::vector({1.f, 1.5f, 2.f}));
  EXPECT_EQ(timesOf(scene, "fur.clump"), std::vector({0.f, 2.f}));
  moveKeyframes(scene, {}, 2, 1);
  EXPECT_EQ(timesOf(scene, "sun.intensity"), std::vector({1.f, 1.5f}));
  EXPECT_EQ(valueAt(scene, "sun.intensity", 1), Value(5.f));
  EXPECT_EQ(timesOf(scene, "fur.clump"), std::vector({0.f, 1.f}));
}

TEST(Tracks, ASettingKeepsTheValueOfItsLastKeyframe) {
  Scene scene = twoAnimals();
  const std::string key = "object.hare.layer.tail.fur.length";
  for (const double time : {0, 2}) removeKeyframes(scene, key, time);
  EXPECT_EQ(keyframesOf(scene, key), nullptr);
  EXPECT_EQ(valueOf(scene, key), Value(0.2f));
  EXPECT_EQ(scene.keyframes.size(), 3U);
}

}  // namespace
}  // namespace pelage
