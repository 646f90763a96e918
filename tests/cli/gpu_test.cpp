#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "support/program.h"
#include "support/test_files.h"

namespace pelage {
namespace {

using Words = std::vector<std::string>;

TEST(GpuInfo, NamesTheDriverItsMemoryAndTheExtensionInUse) {
  const Outcome outcome =
      runPelage({"info", "--gpu", "--json"}, "/", {"PELAGE_GPU_MEMORY=2048", "PELAGE_CORE_GL=1"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const auto report = nlohmann::json::parse(outcome.out);
  EXPECT_TRUE(report["opengl"].get<std::string>().starts_with("4."));
  EXPECT_EQ(report["memory_mib"], 2048);
  EXPECT_EQ(report["limits"], "enough");
  EXPECT_NE(report["atomics64"], "in use");
  EXPECT_TRUE(mentions(runPelage({"info", "--gpu"}).out, {report["renderer"], report["system"]}));
  EXPECT_EQ(runPelage({"info"}).status, 2);
  EXPECT_EQ(runPelage({"info", "--gpu", "furball"}).status, 2);
}

TEST(SmallGpu, ACommandThatWouldNotFitIsRefusedAtOnceNamingWhatWouldHelp) {
  const TempFolder folder;
  const Words manyStrands = {"--set", "fur.count=64000000"};
  struct Case {
    Words command, more;
    std::string remedy;
  };
  for (auto [command, more, remedy] :
       {Case{{"render", "furball", "-o", "a.png"}, manyStrands, "fur.count"},
        Case{{"export", "furball", "-o", "a.hair"}, manyStrands, "fur.count"},
        Case{{"bench", "furball"}, manyStrands, "fur.count"},
        Case{{"render", "flag", "-o", "a.mp4"}, {"--size", "8192x8192"}, "--size"},
        Case{{"render", "flag", "-o", "a.png", "--size", "64x64"},
             {"--set", "render.shadow_size=8192"},
             "render.shadow_size"}}) {
    command.insert(command.end(), more.begin(), more.end());
    // Ten seconds of processor time would not scatter those strands.
    const Outcome outcome =
        runPelage(command, folder.path(), {"PELAGE_GPU_MEMORY=256", "prlimit", "--cpu=10"});
    EXPECT_EQ(outcome.status, 1) << command[0];
    EXPECT_TRUE(mentions(outcome.err, {"GPU memory", "192 MiB to spare", remedy}));
    EXPECT_TRUE(folder.names().empty());
  }
}

}  // namespace
}  // namespace pelage
