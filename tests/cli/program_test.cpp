#include "support/program.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "core/files.h"
#include "core/image.h"
#include "core/platform.h"
#include "settings/scene_file.h"
#include "settings/table.h"
#include "support/test_files.h"

namespace pelage {
namespace {

using Words = std::vector<std::string>;

constexpr std::string_view kWedge = "v 0 0 0\nv 1.5 0 0\nv 0 2.25 -0.1\nf 1 2 3\n";

Words joined(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

// A failure is one line on standard error, and nothing else anywhere.
void expectFailure(const Words& arguments, int status, const Words& words) {
  SCOPED_TRACE(testing::PrintToString(arguments));
  const TempFolder folder;
  folder.write("broken.glb", "glTF");
  const Outcome outcome = runPelage(arguments, folder.path());
  EXPECT_EQ(outcome.status, status);
  EXPECT_EQ(outcome.out, "");
  EXPECT_EQ(outcome.err.find('\n') + 1, outcome.err.size()) << outcome.err;
  EXPECT_TRUE(mentions(outcome.err, words));
  EXPECT_EQ(folder.names(), Words{"broken.glb"});
}

nlohmann::json jsonFrom(const Outcome& outcome) {
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return nlohmann::json::parse(outcome.out);
}

TEST(Program, WrongUsageExitsWithTwo) {
  expectFailure({"--nonsense"}, 2, {"--nonsense", "--help"});
  expectFailure({"render", "furball"}, 2, {"--output", "render --help"});
  expectFailure({"rendr", "furball", "-o", "a.png"}, 2, {"render?"});
  expectFailure({"info"}, 2, {"INPUT"});
  expectFailure({"info", "furball", "extra"}, 2, {"extra"});
  expectFailure({"furball", "info", "furball"}, 2, {"before INPUT"});
  expectFailure({"info", "furball", "--set", "fur.count"}, 2, {"KEY=VALUE"});
  expectFailure({"bench", "furball", "--size", "640"}, 2, {"--size", "WIDTHxHEIGHT"});
  expectFailure({"render", "furball", "-o", "a.png", "--time", "nan"}, 2, {"--time"});
  expectFailure({"render", "furball", "-o", "%d.png", "--frames", "1-2"}, 2, {"A:B"});
}

TEST(Program, BadInputExitsWithOne) {
  const Words render = {"render", "-o", "a.png"};
  expectFailure(joined(render, {"absent.glb"}), 1, {"absent.glb", "no such file"});
  expectFailure(joined(render, {"broken.glb"}), 1, {"broken.glb"});
  expectFailure(joined(render, {"furbal"}), 1, {"furball?"});
  expectFailure(joined(render, {"furball", "--set", "fur.lenght=1"}), 1, {"fur.length?"});
  expectFailure(joined(render, {"furball", "--set", "fur.friction=2"}), 1,
                {"fur.friction", "0 to 1"});
  expectFailure(joined(render, {"furball", "--set", "object.bal.fur.tip=1"}), 1, {"ball?"});
  expectFailure(joined(render, {"furball", "--set", "fur.mask=absent.png"}), 1, {"absent.png"});
  expectFailure(joined(render, {"furball", "--size", "0x0"}), 1, {"size"});
  expectFailure({"bench", "furball", "--size", "0x0"}, 1, {"size"});
  expectFailure({"export", "furball", "-o", "a.xyz"}, 1, {"a.xyz", ".hair"});
  expectFailure({"settings", "--set", "no.such=1"}, 1, {"no.such"});
}

TEST(Program, HelpAndVersionSucceed) {
  EXPECT_EQ(runPelage({"help", "render"}).out, runPelage({"render", "--help"}).out);
  EXPECT_TRUE(mentions(runPelage({"--help"}).out, {"render", "export", "furball", "--set"}));
  EXPECT_TRUE(mentions(runPelage({"render", "-h"}).out, {"--frames", "--compare"}));
  const Outcome version = runPelage({"--version"});
  EXPECT_EQ(version.status, 0);
  EXPECT_TRUE(version.out.starts_with("pelage "));
}

TEST(Program, SettingsListsEveryKey) {
  const nlohmann::json rows = jsonFrom(runPelage({"settings", "--json"}));
  ASSERT_EQ(rows.size(), settingsTable().size());
  for (const auto& row : rows) {
    for (const char* field : {"key", "type", "default", "min", "max", "unit", "help"}) {
      EXPECT_TRUE(row.contains(field)) << row;
    }
  }
  const auto size = std::find_if(rows.begin(), rows.end(),
                                 [](const auto& row) { return row["key"] == "model.size"; });
  ASSERT_NE(size, rows.end());
  EXPECT_EQ((*size)["default"], 2);
  EXPECT_EQ((*size)["unit"], "m");
}

TEST(Program, TheSettingsPageIsUpToDate) {
  EXPECT_TRUE(runPelage({"settings", "--markdown"}).out == readFile(PELAGE_DOCS "/settings.md"))
      << "run: tools/run settings --markdown > docs/settings.md";
}

TEST(Program, TheScenesPagesExampleOpens) {
  const std::string page = readFile(PELAGE_DOCS "/scenes.md");
  const std::size_t start = page.find('\n', page.find("```toml"));
  const TempFolder folder;
  const std::string scene =
      folder.write("a.toml", page.substr(start, page.find("```", start) - start));
  EXPECT_EQ(jsonFrom(runPelage({"info", scene, "--json"}))["triangles"], 20'480);
}

TEST(Program, InfoDescribesARiggedModel) {
  PELAGE_MODEL_OR_SKIP(fox, "gltf/Fox.glb");
  const nlohmann::json info = jsonFrom(runPelage({"info", fox, "--json"}));
  EXPECT_EQ(info["triangles"], 576);
  EXPECT_EQ(info["joints"], 24);
  EXPECT_EQ(info["clips"], nlohmann::json({"Survey", "Walk", "Run"}));
  const Outcome running = runPelage({"info", "--set", "model.clip=Run", fox, "--json"});
  EXPECT_NE(jsonFrom(running)["bounds"], info["bounds"]);
}

TEST(Program, InfoListsWhatItGuessed) {
  const TempFolder folder;
  const std::string model =
      folder.write("a.obj", "o Body\n" + std::string(kWedge) +
                                "\no UCX_Body\nv 9 0 0\nv 0 9 0\nv 0 0 9\nf -3 -2 -1\n");
  const nlohmann::json info = jsonFrom(runPelage({"info", model, "--json"}));
  EXPECT_EQ(info["triangles"], 2);
  EXPECT_LT(info["body"]["max"][0], 9);
  EXPECT_EQ(info["guesses"][0]["part"], "UCX_Body");
  EXPECT_EQ(info["layers"][0]["parts"], nlohmann::json({"Body"}));
  EXPECT_TRUE(mentions(runPelage({"info", model}).out, {"UCX_Body is hidden", "model.show"}));
  const Outcome whole = runPelage({"info", model, "--json", "--set", "model.guess=false"});
  EXPECT_TRUE(jsonFrom(whole)["guesses"].empty());
}

TEST(Program, WarningsStayOutOfTheJson) {
  const TempFolder folder;
  const std::string model = folder.write("a.obj", "mtllib absent.mtl\n" + std::string(kWedge));
  const Outcome outcome = runPelage({"info", model, "--json"});
  EXPECT_EQ(jsonFrom(outcome)["triangles"], 1);
  EXPECT_TRUE(mentions(outcome.err, {"warning", "absent.mtl"}));
}

TEST(Program, ADecimalCommaAndAwkwardNamesChangeNothing) {
  const TempFolder folder;
  ASSERT_EQ(Child({"localedef", "-i", "de_DE", "-f", "UTF-8", folder.path("de_DE.UTF-8")})
                .finish()
                .status,
            0);
  const Words german = {"LOCPATH=" + folder.path(), "LC_ALL=de_DE.UTF-8"};
  const std::string awkward = "毛皮 a%20b\\c.OBJ";
  folder.write("work/" + awkward, kWedge);

  const nlohmann::json info =
      jsonFrom(runPelage({"info", awkward, "--json"}, folder.path("work"), german));
  EXPECT_EQ(info["bounds"]["max"], nlohmann::json({1.5, 2.25, 0}));
  EXPECT_EQ(info["bounds"]["min"], nlohmann::json({0, 0, -0.1}));

  const Words render = {"render", "--size=64x48", "--time=0.05", "--set=fur.count=300",
                        "--set=fur.length=0.25"};
  EXPECT_EQ(runPelage(joined(render, {awkward, "-o", "絵 1.png"}), folder.path("work"), german).err,
            "");
  EXPECT_EQ(
      runPelage(joined(render, {folder.write("a.obj", kWedge), "-o", folder.path("a.png")})).err,
      "");
  EXPECT_TRUE(readFile(folder.path("work/絵 1.png")) == readFile(folder.path("a.png")));
}

TEST(Program, BenchReportsConsistentFigures) {
  const nlohmann::json report =
      jsonFrom(runPelage({"bench", "furball", "--json", "--size=64x36", "--set=fur.count=1000",
                          "--set=fur.collide=false", "--set=render.shadow_size=256"}));
  for (const char* field :
       {"strands_drawn", "frame_ms", "frame_p99_ms", "simulate_ms", "gpu_bytes", "startup_ms"}) {
    EXPECT_GT(report.at(field), 0) << field;
  }
  EXPECT_NE(report["renderer"], "");
  EXPECT_EQ(report["strands"], 1000);
  EXPECT_EQ(report["blades_drawn"], 0);
  EXPECT_EQ(report["simulate_ms"], report["passes"]["fur solve"]);
  EXPECT_GT(report["fur_ms"], report["simulate_ms"]);
}

TEST(Program, APresetKeepsAModelsColoursAndPaintsOneThatHasNone) {
  const TempFolder folder;
  folder.write("a.mtl", "newmtl blue\nKd 0.05 0.1 0.8\n");
  const auto meanColour = [&](const std::string& model) {
    const Outcome outcome = runPelage({"render", folder.write("a.obj", model), "-o",
                                       folder.path("a.png"), "--size=48x48", "--set=fur.preset=fox",
                                       "--set=fur.count=5000", "--set=render.transparent=true"});
    EXPECT_EQ(outcome.err, "");
    glm::vec3 sum(0);
    for (const glm::vec4 pixel : loadImage(folder.path("a.png")).pixels)
      sum += glm::vec3(pixel) * pixel.a;
    return sum;
  };
  const glm::vec3 blue = meanColour("mtllib a.mtl\nusemtl blue\n" + std::string(kWedge));
  EXPECT_GT(blue.b, 1.5f * blue.r);
  const glm::vec3 plain = meanColour(std::string(kWedge));
  EXPECT_GT(plain.r, 1.5f * plain.b);
}

class SlowExtremes : public testing::Test {
 protected:
  // Saves a small scene that has some of everything, and has the program reopen and render it.
  void expectRenders(const std::string& key, const std::string& text) {
    SCOPED_TRACE(key + "=" + text);
    Scene scene = parseScene(R"(
      fur.count = 300
      grass.count = 300
      ground.kind = "meadow"
      sway.amplitude = 0.1
      render.shadow_size = 256
      object.subject = { file = "builtin:flag", model.subdivisions = 8 })",
                             "base.toml");
    assign(scene, key, text);
    saveScene(scene, folder_.path("a.toml"));
    const Outcome outcome =
        runPelage({"render", "a.toml", "-o", "a.png", "--size", "32x24", "--time", "0.05"},
                  folder_.path(), {"timeout", "-s", "KILL", "300"});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(decodeImage(readFile(folder_.path("a.png")), "a.png").size, glm::ivec2(32, 24));
  }

  TempFolder folder_;
};

TEST_F(SlowExtremes, EveryMinimumAndMaximumSavesReopensAndRenders) {
  // The largest counts are for a GPU: a software renderer would take hours over them.
  constexpr double kMostOnSoftware = 200'000;
  for (const Setting& row : settingsTable()) {
    if (!row.hasRange()) continue;
    const double max = row.key.ends_with(".count") ? std::min(row.max, kMostOnSoftware) : row.max;
    for (const double extreme : {row.min, max}) expectRenders(row.key, fmt::format("{}", extreme));
  }
}

TEST_F(SlowExtremes, AnAllBlackMaskRenders) {
  // A Truevision TGA of one black pixel.
  const std::string black("\0\0\3\0\0\0\0\0\0\0\0\0\1\0\1\0\x08\0\0", 19);
  expectRenders("fur.mask", folder_.write("black.tga", black));
}

}  // namespace
}  // namespace pelage
