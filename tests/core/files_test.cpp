#include "core/files.h"

#include <sys/resource.h>
#include <sys/stat.h>

#include <algorithm>
#include <cmath>
#include <csignal>

#include "core/atomic_file.h"
#include "core/image.h"
#include "support/test_files.h"
#include "support/tga.h"

namespace pelage {
namespace {

TEST(Files, ReadsOnlyRegularFilesWithinTheLimit) {
  const TempFolder folder;
  EXPECT_EQ(readFile(folder.write("毛 皮.txt", "fur")), "fur");
  EXPECT_FALSE(readFile("builtin:font.otf").empty());
  const auto errorFor = [](const std::string& path) { return errorFrom([&] { readFile(path); }); };
  EXPECT_TRUE(mentions(errorFor(folder.path("gone")), {"gone", "no such file"}));
  EXPECT_TRUE(mentions(errorFor(folder.path()), {"folder"}));
  ASSERT_EQ(mkfifo(folder.path("pipe").c_str(), 0600), 0);
  EXPECT_TRUE(mentions(errorFor(folder.path("pipe")), {"not a regular file"}));
  std::filesystem::resize_file(folder.write("huge", ""), kMaxFileBytes + 1);
  EXPECT_TRUE(mentions(errorFor(folder.path("huge")), {"limit"}));
}

TEST(Files, NamesAreRelativeToTheFileThatMentionsThem) {
  EXPECT_EQ(pathBeside("a/b.obj", "c.mtl"), "a/c.mtl");
  EXPECT_EQ(pathBeside("a/b.obj", "/c.mtl"), "/c.mtl");
  EXPECT_EQ(pathBeside("builtin:scenes/a.toml", "../flag.png"), "builtin:flag.png");
  EXPECT_EQ(extensionOf("a.b/FOX.GLB"), ".glb");
}

TEST(AtomicFiles, TheOldFileStandsUntilTheCommit) {
  const TempFolder folder;
  const std::string path = folder.write("a.txt", "old");
  {
    AtomicFile abandoned(path);
    abandoned.write("new");
  }
  EXPECT_EQ(readFile(path), "old");
  const std::int64_t stamp = modificationStamp(path);
  std::filesystem::create_symlink(path, folder.path("link"));
  writeFile(folder.path("link"), "newer");
  EXPECT_EQ(readFile(path), "newer");
  EXPECT_NE(modificationStamp(path), stamp);
  EXPECT_EQ(folder.names(), (std::vector<std::string>{"a.txt", "link"}));
  EXPECT_TRUE(
      mentions(errorFrom([&] { writeFile(folder.path("no/a.txt"), ""); }), {"no/a.txt", "folder"}));
}

TEST(AtomicFiles, O1_RunningOutOfSpaceLosesNothing) {
  const TempFolder folder;
  const std::string path = folder.write("a.txt", "old");
  rlimit before{};
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit small{1000, before.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  const std::string error = errorFrom([&] { writeFile(path, std::string(2000, 'x')); });
  setrlimit(RLIMIT_FSIZE, &before);
  std::signal(SIGXFSZ, handler);
  EXPECT_TRUE(mentions(error, {"a.txt", "space"}));
  EXPECT_EQ(readFile(path), "old");
  EXPECT_EQ(folder.names().size(), 1U);
}

TEST(Images, SampleBilinearlyAndWrap) {
  const Image image = decodeImage(greyImage({2, 1}, [](int x, int) { return 255 * x; }), "ramp");
  EXPECT_FLOAT_EQ(sampleImage(image, {0.375f, 0.5f}).r, 0.25f);
  EXPECT_FLOAT_EQ(sampleImage(image, {0, 0}).r, 0.5f);
  EXPECT_FLOAT_EQ(sampleImage(image, {-0.25f, 0}).r, 1);
  EXPECT_FLOAT_EQ(sampleImage(image, {-0.25f, 0}, Wrap::Mirror).r, 0);
  EXPECT_FLOAT_EQ(sampleImage(image, {7.25f, 0}, Wrap::Clamp).r, 1);
  EXPECT_FLOAT_EQ(sampleImage(image, {0.45f, 0}, Wrap::Repeat, Wrap::Repeat, true).r, 0);
  EXPECT_EQ(sampleImage(image, glm::vec2(std::nanf(""))).a, 1);
}

TEST(Images, BadOnesAreRefusedByName) {
  EXPECT_TRUE(mentions(errorFrom([] { decodeImage("not an image", "a.png"); }), {"a.png", "PNG"}));
  EXPECT_TRUE(mentions(errorFrom([] { decodeImage("P5 20000 20000 255 ", "b"); }),
                       {"20000x20000", "16384"}));
}

TEST(Images, EveryKindOfPngReadsAlikeAtBothDepths) {
  PELAGE_MODEL_OR_SKIP(masks, "masks");
  for (const auto& entry : std::filesystem::directory_iterator(masks)) {
    const glm::vec4 coarse = sampleImage(loadImage(entry.path()), {0.3f, 0.6f});
    EXPECT_LT(glm::distance(coarse, sampleImage(loadImage16(entry.path()), {0.3f, 0.6f})), 0.01f);
  }
  EXPECT_TRUE(std::ranges::any_of(loadImage16(masks + "/basn0g16.png").pixels,
                                  [](auto pixel) { return pixel.r % 257 != 0; }));
}

}  // namespace
}  // namespace pelage
