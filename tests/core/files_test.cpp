#include "core/files.h"

#include <sys/resource.h>
#include <sys/stat.h>

#include <algorithm>
#include <cmath>
#include <csignal>

#include "core/atomic_file.h"
#include "support/test_files.h"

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

TEST(AtomicFiles, RunningOutOfSpaceLosesNothing) {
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

}  // namespace
}  // namespace pelage
