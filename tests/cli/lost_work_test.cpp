// The program stopped, killed, or pointed at the user's own files.
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "core/atomic_file.h"
#include "core/files.h"
#include "core/image.h"
#include "support/program.h"
#include "support/test_files.h"

namespace pelage {
namespace {

using Words = std::vector<std::string>;

constexpr std::string_view kPyramid = "v 0 0 0\nv 1.5 0 0\nv 0 2.25 -0.1\nvt 0 0\nf 1/1 2/1 3/1\n";

// Signals the program, which takes this shell's place, once a name in its folder matches.
Words signalling(const char* signal, const char* pattern) {
  return {"sh", "-c",
          fmt::format(
              "(while kill -0 $$ && ! ls -A | grep -q '{}'; do sleep 0.02; done; kill -{} $$) &\n"
              "exec \"$@\"",
              pattern, signal),
          "sh"};
}

Words longJob(const std::string& output, const char* duration = "600") {
  Words words = {"export",
                 "furball",
                 "-o",
                 output,
                 "--duration",
                 duration,
                 "--set=fur.count=100",
                 "--set=fur.collide=false"};
  if (output.ends_with(".png") || output.ends_with(".mp4")) {
    words[0] = "render";
    words.insert(words.end(), {"--size=64x36", "--set=render.shadow_size=256"});
  }
  return words;
}

std::ptrdiff_t hiddenFiles(const TempFolder& folder) {
  return std::ranges::count_if(folder.names(), [](const auto& name) { return name[0] == '.'; });
}

TEST(LostWork, AStoppedSequenceKeepsItsFramesAndSaysHowToCarryOn) {
  for (const auto& [output, signal, status] :
       {std::tuple("f_%04d.png", "INT", 130), {"f_%04d.hair", "TERM", 143}}) {
    const TempFolder folder;
    const Outcome outcome =
        runPelage(longJob(output), folder.path(), signalling(signal, "^f_0002"));
    EXPECT_EQ(outcome.status, status) << outcome.err;
    const Words names = folder.names();
    ASSERT_GE(names.size(), 3U);
    EXPECT_EQ(names.back(), fmt::format("f_{:04}{}", names.size() - 1, extensionOf(output)));
    EXPECT_TRUE(mentions(outcome.err, {fmt::format("--frames {}:18000", names.size())}));
  }
}

TEST(LostWork, AFrameThatCannotBeWrittenLeavesThoseBeforeIt) {
  const TempFolder folder;
  folder.write("f_3.png/in the way", "");
  const Outcome outcome = runPelage(longJob("f_%d.png", "0.2"), folder.path());
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(mentions(outcome.err, {"f_3.png", "Frames 0 to 2 are written", "--frames 3:6"}));
  EXPECT_EQ(folder.names(), (Words{"f_0.png", "f_1.png", "f_2.png", "f_3.png"}));
  EXPECT_EQ(loadImage(folder.path("f_2.png")).size, glm::ivec2(64, 36));
}

TEST(LostWork, AStoppedVideoLeavesNothing) {
  const TempFolder folder;
  EXPECT_EQ(runPelage(longJob("a.mp4"), folder.path(), signalling("INT", ".")).status, 130);
  EXPECT_EQ(folder.names(), Words{});
}

TEST(LostWork, TheNextRunRemovesWhatAKillLeftButNotWhatIsBeingWritten) {
  const TempFolder folder;
  EXPECT_EQ(runPelage(longJob("a.usda", "100"), folder.path(), signalling("KILL", ".")).status,
            137);
  ASSERT_EQ(hiddenFiles(folder), 1);
  EXPECT_TRUE(folder.names()[0].starts_with(".a.usda."));

  AtomicFile anotherJob(folder.path("b.usda"));
  anotherJob.close();
  folder.write(".my own file, with a long name.part", "");
  EXPECT_EQ(runPelage(longJob("a.usda", "0.1"), folder.path()).err, "");
  anotherJob.commit();
  EXPECT_EQ(folder.names(), (Words{".my own file, with a long name.part", "a.usda", "b.usda"}));
}

TEST(LostWork, NothingThatTheSceneOrItsModelsNameIsReplacedEvenIfUnread) {
  const TempFolder folder;
  folder.write("a.obj", "mtllib a.mtl\nusemtl hide\n" + std::string(kPyramid));
  folder.write(
      "a.mtl",
      "newmtl hide\nmap_Kd colour.png\nmap_Ks gloss.png\nnewmtl unused\nmap_Kd spare.png\n");
  folder.write("a.toml", R"(
    fur = { count = 0, mask = "bald.png", length_map = "length.png" }
    record.a = "fur.mask=side.png"
    object.a = { file = "a.obj", sway.texture = "sway_1.png" })");
  const auto expectRefused = [&](Words words, const std::string& file) {
    const std::string before = readFile(folder.path(file));
    words.insert(words.end(), {"a.toml", "--set", "fur.length_map="});
    const Outcome outcome = runPelage(words, folder.path());
    EXPECT_EQ(outcome.status, 1) << file;
    EXPECT_TRUE(mentions(outcome.err, {"another name"})) << file;
    EXPECT_EQ(readFile(folder.path(file)), before);
  };
  for (const char* name :
       {"colour.png", "gloss.png", "spare.png", "bald.png", "length.png", "side.png"}) {
    folder.write(name, name);
    expectRefused({"render", "--size=8x8", "-o", name}, name);
  }
  folder.write("sway_1.png", "mine");
  expectRefused({"render", "--size=8x8", "--duration=0.1", "-o", "sway_%d.png"}, "sway_1.png");
  std::filesystem::create_symlink("a.obj", folder.path("link.obj"));
  expectRefused({"export", "-o", "./link.obj"}, "a.obj");
}

}  // namespace
}  // namespace pelage
