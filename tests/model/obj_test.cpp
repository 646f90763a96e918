#include <fmt/format.h>
#include <rapidcheck.h>

#include <algorithm>
#include <fstream>
#include <locale>
#include <set>

#include "core/utf8.h"
#include "model/animator.h"
#include "model/gltf_builder.h"
#include "model/polygon.h"
#include "support/tga.h"

namespace pelage {
namespace {

Model objFrom(const std::string& text) {
  const TempFolder folder;
  return loadModel(folder.write("model.obj", text));
}

// From -1 to 1. The faces whose bits are set in `reversed` wind the wrong way.
std::string cubeObj(unsigned reversed) {
  std::string text;
  for (int i = 0; i < 8; ++i)
    text += fmt::format("v {} {} {}\n", i % 2 * 2 - 1, i / 2 % 2 * 2 - 1, i / 4 * 2 - 1);
  for (std::string face : {"1 3 4 2", "5 6 8 7", "1 2 6 5", "3 7 8 4", "1 5 7 3", "2 4 8 6"}) {
    if (reversed % 2 == 1) std::ranges::reverse(face);
    reversed /= 2;
    text += "f " + face + "\n";
  }
  return text;
}

TEST(Obj, ATexturesScaleAndOffsetMoveOnlyItsOwnMaterialsUvs) {
  const TempFolder folder;
  folder.write("a.mtl", "newmtl tiled\nmap_Kd -s 2 4 1 -o 0.5 0.25 0 a.tga\nnewmtl plain\n");
  const Model model =
      loadModel(folder.write("a.obj",
                             "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 1 1\n"
                             "usemtl tiled\nf 1/1 2/1 3/1\nusemtl plain\nf 1/1 2/1 3/1\n"));
  EXPECT_EQ(model.vertices[model.triangles[0].x].uv, glm::vec2(2.5f, 1 - 4.25f));
  EXPECT_EQ(model.vertices[model.triangles[1].x].uv, glm::vec2(1, 0));
}

TEST(Obj, AFlatCubeInflatesWholeAndOutwardHoweverItIsWound) {
  for (unsigned reversed = 0; reversed < 64; ++reversed) {
    const Model model = objFrom(cubeObj(reversed));
    ASSERT_EQ(model.vertices.size(), 24U);
    for (const Vertex& vertex : model.vertices) {
      ASSERT_TRUE(near(vertex.smoothNormal, glm::normalize(vertex.position))) << reversed;
      ASSERT_NEAR(glm::dot(vertex.normal, vertex.position), 1, 1e-5);
    }
  }
}

TEST(Obj, EachSideOfASheetKeepsItsDirection) {
  const Model model =
      objFrom("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nf 6 5 4");
  EXPECT_TRUE(near(model.vertices[0].smoothNormal, {0, 0, 1}));
  EXPECT_TRUE(near(model.vertices[3].smoothNormal, {0, 0, -1}));
}

TEST(Obj, UntidyTextReadsLikeClean) {
  const TempFolder folder;
  folder.write("毛 皮/my look.mtl",
               "\xEF\xBB\xBFnewmtl Material #1\r\nKd 0 0 0\r\nmap_Kd C:\\art\\毛 a.tga\r\n"
               "newmtl red\r\n\tKd 0.5 0 0\r\n");
  folder.write("毛 皮/毛 a.tga", greyImage({1, 1}, [](int, int) { return 7; }));
  const Model model = loadModel(folder.write(
      "毛 皮/A.OBJ",
      "\xEF\xBB\xBFv 0 0 0 1 0.5 0\r\nmtllib my look.mtl \r\n\r\n  v\t1.5e0\t0 0 # here\r\nv 0 +1 "
      "\\\r\n 0\r\n"
      "v 9 9 9\r\nvt 0.25 0.125\r\no the body\r\nusemtl Material #1\r\nf -4/1 -3/1 -2/1 # one\r\n"
      "usemtl red\rf 1/1 2/1 3/1"));
  EXPECT_TRUE(model.warnings.empty());
  ASSERT_EQ(model.vertices.size(), 3U);
  EXPECT_EQ(model.vertices[1].position, glm::vec3(1.5f, 0, 0));
  EXPECT_EQ(model.vertices[0].uv, glm::vec2(0.25f, 0.875f));
  EXPECT_TRUE(near(model.vertices[0].colour, {1, 0.214f, 0}, 1e-3f));
  EXPECT_EQ(model.parts.at(1).name, "the body");
  EXPECT_EQ(model.materials.at(0).baseColour, glm::vec4(1));
  EXPECT_EQ(model.materials.at(1).baseColour.r, 0.5f);
  EXPECT_EQ(model.images.size(), 1U);
}

TEST(Obj, ADecimalCommaLocaleChangesNothing) {
  struct Comma : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
  };
  const std::locale before = std::locale::global(std::locale(std::locale(), new Comma));
  const Model model = objFrom("v 0.5 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3");
  std::locale::global(before);
  EXPECT_EQ(model.vertices[0].position.x, 0.5f);
}

TEST(Obj, AMissingMtlIsAWarningAndItsNamesRemain) {
  const Model model = objFrom("mtllib gone.mtl\nusemtl Eyes\n" + cubeObj(0));
  ASSERT_EQ(model.warnings.size(), 1U);
  EXPECT_TRUE(mentions(model.warnings[0], {"gone.mtl"}));
  EXPECT_EQ(model.materials[0].name, "Eyes");
}

TEST(Obj, SmoothingGroupsDecideWhichEdgesAreSharp) {
  // Two faces of a roof, which meet at a shallow or at a steep angle.
  const auto normalsOf = [](const char* height, const char* first, const char* second) {
    const Model model =
        objFrom(fmt::format("v 0 {0} 0\nv 0 {0} 1\nv 1 0 0\nv -1 0 0\n{1}\nf 1 2 3\n{2}\nf 2 1 4",
                            height, first, second));
    return model.vertices.size();
  };
  constexpr std::size_t kSmooth = 4;
  constexpr std::size_t kSharp = 6;
  EXPECT_EQ(normalsOf("0.1", "", ""), kSmooth);
  EXPECT_EQ(normalsOf("3", "", ""), kSharp);
  EXPECT_EQ(normalsOf("0.1", "s off", ""), kSharp);
  EXPECT_EQ(normalsOf("0.1", "s 0", ""), kSharp);
  EXPECT_EQ(normalsOf("3", "s 1", ""), kSmooth);
  EXPECT_EQ(normalsOf("0.1", "s 1", "s 2"), kSharp);
}

TEST(Obj, AByteLikeABackslashInANameContinuesNoLine) {
  const Model model =
      objFrom("v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\ng \x95\\\nf 1 2 3\nF 1 3\\\n4\n");
  EXPECT_EQ(model.triangles.size(), 2U);
}

TEST(Obj, NamesInAnyBytesBecomeDistinctUtf8) {
  EXPECT_TRUE(rc::check([] {
    const auto piece = rc::gen::element<std::string>("\xF6", "%F6", "\xC3", "\xB6", "a", "_");
    const auto pieces = *rc::gen::container<std::vector<std::array<std::string, 2>>>(
        12, rc::gen::container<std::array<std::string, 2>>(piece));
    std::set<std::string> written;
    std::string text = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
    for (const auto& [a, b] : pieces) {
      written.insert(a + b);
      text += fmt::format("o {0}{1}\nusemtl {0}{1}\nf 1 2 3\n", a, b);
    }
    const Model model = objFrom(text);
    std::set<std::string> read;
    for (const Part& part : model.parts) {
      RC_ASSERT(isUtf8(part.name) && part.name == model.materials[part.material].name);
      read.insert(part.name);
    }
    RC_ASSERT(read.size() == written.size());
  }));
  EXPECT_EQ(objFrom("o K\xF6rper\n" + cubeObj(0)).parts[0].name, "K%F6rper");
}

TEST(Obj, AShellThatIsWoundInwardIsKnownToBeInsideOut) {
  EXPECT_FALSE(objFrom(cubeObj(1)).parts[0].insideOut);
  EXPECT_TRUE(objFrom(cubeObj(63)).parts[0].insideOut);
}

TEST(Obj, BadLinesAreNamed) {
  for (const char* line :
       {"v 1 nan 0", "v 0,5 0 0", "v 1 2", "v 1e99 0 0", "v 1-2 0 0", "v 1.2.3 0 0", "f 1 2",
        "f 1 2 4", "f 0 1 2", "f 1 2 -4", "f 1 2 4294967299"}) {
    const std::string error =
        errorFrom([&] { objFrom(std::string("v 0 0 0\nv 1 0 0\nv 0 1 0\n") + line); });
    EXPECT_TRUE(mentions(error, {"model.obj", "line 4"})) << line;
  }
  EXPECT_TRUE(mentions(errorFrom([] { objFrom("v 0,5 0 0"); }), {"decimal comma"}));
  EXPECT_TRUE(mentions(errorFrom([] { objFrom("v 0 0 0\nv 1 0 0\nl 1 2"); }), {"no triangles"}));
}

TEST(Polygons, AnyStarIsCoveredExactlyOnce) {
  EXPECT_TRUE(rc::check([] {
    const auto count = *rc::gen::inRange<std::size_t>(4, 400);
    const auto radii = *rc::gen::container<std::vector<int>>(count, rc::gen::inRange(1, 20));
    std::vector<glm::vec3> corners;
    for (const int radius : radii) {
      const float angle =
          glm::two_pi<float>() * static_cast<float>(corners.size()) / static_cast<float>(count);
      corners.push_back(glm::vec3(std::sin(angle), 0, std::cos(angle)) *
                        static_cast<float>(radius));
    }
    std::vector<glm::uvec3> triangles;
    triangulate(corners, triangles);
    RC_ASSERT(triangles.size() == count - 2);
    // The signed areas add up to the polygon's, so any overlap makes one of them negative.
    for (const glm::uvec3 t : triangles) {
      RC_ASSERT(glm::cross(corners[t.y] - corners[t.x], corners[t.z] - corners[t.x]).y > -1e-3f);
    }
  }));
}

TEST(Shapes, TheIcosphereIsTheBenchmarks) {
  const Model model = loadModel("builtin:icosphere");
  EXPECT_EQ(model.triangles.size(), 20'480U);
  for (const Vertex& vertex : model.vertices)
    ASSERT_TRUE(near(vertex.smoothNormal, vertex.position, 0.005f));
  for (const glm::uvec3 t : model.triangles) {
    ASSERT_LT(std::abs(model.vertices[t.x].uv.x - model.vertices[t.y].uv.x), 0.3f);
  }
}

// The README there has a row for each file, which ends in its triangles, joints and clips.
TEST(SharedModels, EachLoadsWithItsListedCounts) {
  PELAGE_MODEL_OR_SKIP(readme, "README.md");
  std::ifstream rows(readme);
  int checked = 0;
  for (std::string row; std::getline(rows, row);) {
    if (!row.starts_with("| `") || row.ends_with("- |")) continue;
    const std::string path = testModel(row.substr(3, row.find('`', 3) - 3));
    SCOPED_TRACE(path);
    ++checked;
    if (row.ends_with("| 0 | 0 | 0 |")) {
      EXPECT_TRUE(mentions(errorFrom([&] { loadModel(path); }), {"no triangles"}));
      continue;
    }
    const Model model = loadModel(path);
    EXPECT_TRUE(row.ends_with(fmt::format("| {} | {} | {} |", model.triangles.size(),
                                          model.skinJointCount, model.clips.size())));
    EXPECT_EQ(model.warnings, std::vector<std::string>());
    Animator animator(model, {});
    const Pose& pose = animator.poseAt(0.4);
    const Bounds exact = posedBounds(model, pose);
    Bounds both = looseBounds(model, pose);
    both.add(exact);
    EXPECT_TRUE(near(both.size(), looseBounds(model, pose).size(), 1e-4f * exact.radius()));
  }
  EXPECT_GT(checked, 40);
}

}  // namespace
}  // namespace pelage
