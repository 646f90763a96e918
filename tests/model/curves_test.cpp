// Reading grooms. Damaged ones must end in an Error, or in curves that are safe to bind.
#include <random>

#include "core/error.h"
#include "core/files.h"
#include "core/utf8.h"
#include "core/vectors.h"
#include "groom/curves/bound_curves.h"
#include "groom/groom.h"
#include "model/alembic_builder.h"
#include "model/analysis/analysis.h"
#include "model/curves/stand_in.h"
#include "model/gltf_builder.h"

namespace pelage {
namespace {

using P = AbcProperty;

const Polylines kTwo{{{0, 0, 0}, {0, 1, 0}, {1, 2, 0}}, {{5, 0, 0}, {5, 0, 3}}};

Curves loaded(const std::string& name, const std::string& bytes) {
  return loadCurves(TempFolder().write(name, bytes));
}

Curves loaded(std::vector<AbcObject> objects) {
  return loaded("a.abc", AlembicBuilder(std::move(objects)).bytes());
}

Polylines linesOf(const Curves& curves) {
  Polylines lines;
  for (std::size_t c = 0; c < curves.size(); ++c)
    lines.emplace_back(curves.curve(c).begin(), curves.curve(c).end());
  return lines;
}

// Two strands of three points, with UVs and thicknesses.
std::string tressFxFile() {
  std::string header = rawBytes<float>({4}) + rawBytes<std::uint32_t>({2, 3, 160, 256, 0, 272});
  header.resize(160);
  return header +
         rawBytes<float>({0, 0, 0, 0, 0, 1, 0, 1, 1, 2, 0, 1, 5, 0, 0, 0, 5, 0, 1, 1, 5, 0, 3, 1}) +
         rawBytes<float>({0.25, 0.25, 0.5, 1}) + rawBytes<float>({0.125, 0.5});
}

std::string richAlembicFile() {
  const P attributes{
      ".arbGeomParams",
      {P::floats("groom_width", {0.5, 0.25}),
       {"groom_color",
        {P::floats(".vals", {1, 0, 0, 0, 0, 1}, 3), P::integers(".indices", {1, 0})}},
       P::floats("groom_root_uv", {0.25, 0.25, 0.5, 1}, 2),
       P::integers("groom_group_id", {7, 3})}};
  const AbcObject cubic = AbcObject::curves(
      "cubic", {{{0, 0, 0}, {0, 1, 0}, {1, 1, 0}, {1, 0, 0}, {2, 0, 0}}},
      {P::octets("curveBasisAndType", {0, 0, 2, 1}),
       P::floats(".knots", {0, 0, 0, 0, 1, 2, 2, 2, 2}), P::floats("width", {3, 2, 1})});
  return AlembicBuilder({AbcObject::xform("head", {0x10, 0x00}, {1, 0, 0, 2, 2, 2},
                                          {AbcObject::curves("shape", kTwo, {attributes})}),
                         cubic})
      .bytes();
}

TEST(HairFile, MayHaveALowerCaseSignatureAndUnequalStrands) {
  std::string bytes = hairFile(kTwo, {1, 2, 3, 4, 5}, std::vector(5, glm::vec3(0.5, 0.25, 0)));
  const Curves curves = loaded("a.HAIR", bytes.replace(0, 4, "hair"));
  EXPECT_EQ(linesOf(curves), kTwo);
  EXPECT_EQ(curves.widths, (std::vector<float>{1, 2, 3, 4, 5}));
  EXPECT_EQ(curves.colours.at(4), glm::vec3(0.5, 0.25, 0));
}

TEST(HairFile, LosesRepeatedPointsAndSaysHowManyCurvesHadNoLength) {
  const Curves curves = loaded(
      "a.hair", hairFile({{{1, 1, 1}, {1, 1, 1}}, {{0, 0, 0}, {0, 0, 0}, {0, 1, 0}}, {{2, 2, 2}}}));
  EXPECT_EQ(linesOf(curves), (Polylines{{{0, 0, 0}, {0, 1, 0}}}));
  EXPECT_TRUE(mentions(curves.warnings.at(0), {"a.hair", "2 of its curves"}));
}

TEST(TressFxFile, HasPointsUvsAndThicknesses) {
  const Curves curves = loaded("a.tfx", tressFxFile());
  EXPECT_EQ(linesOf(curves)[0], kTwo[0]);
  EXPECT_EQ(curves.rootUvs, (std::vector<glm::vec2>{{0.25, 0.75}, {0.5, 0}}));
  EXPECT_EQ(curves.widths.at(3), 0.5f);
}

TEST(AlembicFile, HasTransformsAndUnrealsAttributes) {
  const Curves curves = loaded("a.abc", richAlembicFile());
  ASSERT_EQ(curves.size(), 3);
  EXPECT_EQ(curves.curve(0)[2], glm::vec3(3, 4, 0));
  EXPECT_EQ(curves.widths, (std::vector<float>{1, 1, 1, 0.5, 0.5, 3, 2.5, 2, 1.5, 1}));
  EXPECT_EQ(curves.colours[0], glm::vec3(0, 0, 1));
  EXPECT_EQ(curves.colours[3], glm::vec3(1, 0, 0));
  EXPECT_EQ(curves.rootUvs[0], glm::vec2(0.25, 0.75));
  EXPECT_EQ(curves.groupNames, (std::vector<std::string>{"group 7", "group 3", "cubic"}));
  EXPECT_EQ(curves.groups, (std::vector<std::uint32_t>{0, 1, 2}));
}

TEST(AlembicFile, NestsTransformsUnlessOneDoesNotInherit) {
  const std::vector<double> shift{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 10, 0, 0, 1};
  AbcObject inner = AbcObject::xform("fringe", {0x30}, shift, {AbcObject::curves("shape", kTwo)});
  const auto firstPoint = [&] {
    return loaded({AbcObject::xform("outer", {0x60}, {90}, {inner})}).points[0];
  };
  EXPECT_TRUE(near(firstPoint(), {0, 10, 0}));
  inner.properties[0].members.push_back(P::octets(".inherits", {0}));
  EXPECT_TRUE(near(firstPoint(), {10, 0, 0}));
  EXPECT_EQ(loaded({inner}).groupNames, std::vector<std::string>{"fringe"});
}

TEST(AlembicFile, DrawsGuidesOnlyIfThereIsNothingElseAndHiddenObjectsNever) {
  const auto guides = [](const std::vector<std::int32_t>& flags) {
    return AbcObject::curves("c", kTwo, {{".arbGeomParams", {P::integers("groom_guide", flags)}}});
  };
  EXPECT_EQ(linesOf(loaded({guides({1, 0})})), Polylines{kTwo[1]});
  EXPECT_EQ(linesOf(loaded({guides({1})})), kTwo);
  AbcObject hidden = AbcObject::curves("hidden", kTwo);
  hidden.properties.push_back(P::octets("visible", {0}));
  EXPECT_EQ(loaded({hidden, AbcObject::curves("shown", kTwo)}).size(), 2);
}

TEST(AlembicFile, GivesPointsOnACubicCurveAndNotItsControls) {
  const Polylines arch{{{0, 0, 0}, {0, 1, 0}, {1, 1, 0}, {1, 0, 0}}};
  for (const std::uint8_t basis : {1, 2}) {  // with four controls, Bézier and B-spline agree
    const Curves curves =
        loaded({AbcObject::curves("c", arch, {P::octets("curveBasisAndType", {0, 0, basis, 1})})});
    EXPECT_TRUE(near(curves.points[0], {0, 0, 0}));
    EXPECT_TRUE(near(curves.points[1], {7 / 27.f, 2 / 3.f, 0}));
    EXPECT_TRUE(near(curves.points[3], {1, 0, 0}));
  }
}

const std::string kObjLines =
    "v 0 0 0\nv 0 1 0\nv 1 2 0\nv 5 0 0\nv 5 0 3\no fringe\nl 2 3\nl 1 2\no tail\nl -2 -1\n";

TEST(Lines, OfAnObjFileAreJoinedEndToEnd) {
  const Curves curves = loaded("a.obj", kObjLines);
  EXPECT_EQ(linesOf(curves), kTwo);
  EXPECT_EQ(curves.groupNames.at(curves.groups.at(1)), "tail");
  EXPECT_EQ(loaded("a.obj", "v 0 0 0\nv 0 1 0\nv 1 2 0\nv 4 4 4\nl 1 2 3\nl 1 4 3\n").size(), 2);
}

TEST(Lines, OfAnObjFileTakeColoursUpTo255AsItsFacesDo) {
  const Curves curves = loaded("a.obj", "v 0 0 0 255 128 0\nv 0 1 0 255 128 0\nl 1 2\n");
  EXPECT_TRUE(near(curves.colours.at(0), {1, 0.21586f, 0}));
}

TEST(Lines, OfAGltfFileArePlacedByTheirNode) {
  GltfBuilder gltf;
  gltf.json["nodes"][0]["translation"] = {0, 0, 7};
  gltf.attributes() = {{"POSITION", gltf.add("VEC3", {0, 0, 0, 0, 1, 0, 0, 1, 0, 1, 2, 0})}};
  gltf.primitive().erase("indices");
  for (const int mode : {1, 3}) {
    gltf.primitive()["mode"] = mode;
    EXPECT_EQ(linesOf(loaded("a.glb", gltf.glb())), (Polylines{{{0, 0, 7}, {0, 1, 7}, {1, 2, 7}}}));
  }
}

TEST(Lines, WithNoFacesOpenAsAGroomWithNoBody) {
  const TempFolder folder;
  const std::string path = folder.write("a.obj", kObjLines);
  const Model model = loadModelOrGroom(path, 1);
  EXPECT_EQ(model.groomFile, path);
  EXPECT_EQ(linesOf(*model.groom), kTwo);
  EXPECT_EQ(loadModelOrGroom(folder.write("b.obj", kObjLines + "f 1 2 3\n"), 1).groomFile, "");
}

TEST(GroomFiles, ThatCannotBeReadSayWhatToExportInstead) {
  const auto error = [](const std::string& name, const std::string& bytes) {
    return errorFrom([&] { loaded(name, bytes); });
  };
  EXPECT_TRUE(mentions(error("a.abc", "\x89HDF\r\n\x1a\n"), {"a.abc", "HDF5", "Ogawa"}));
  EXPECT_TRUE(mentions(error("a.usdc", "PXR-USDC"), {"USD", "Alembic"}));
  EXPECT_TRUE(mentions(error("a.abc", "#usda 1.0"), {"USD", "Alembic"}));
  EXPECT_TRUE(mentions(error("a.abc", AlembicBuilder({}).bytes()), {"no curves", "Export"}));
  EXPECT_TRUE(mentions(error("a.obj", "v 0 0 0\n"), {"no curves", "lines"}));
  EXPECT_TRUE(mentions(error("a.hair", hairFile({{{0, 0, 0}, {NAN, 0, 0}}})), {"not a number"}));
  EXPECT_TRUE(
      mentions(error("a.hair", hairFile(kTwo).replace(4, 4, "\xff\xff\xff\x7f")), {"limit"}));
}

std::vector<std::pair<std::string, std::string>> soundFiles() {
  return {{"a.abc", richAlembicFile()},
          {"a.hair", hairFile(kTwo, {1, 2, 3, 4, 5}, std::vector(5, glm::vec3(0.5)))},
          {"a.tfx", tressFxFile()}};
}

TEST(GroomFiles, AreRefusedWhereverTheyAreCutShort) {
  const TempFolder folder;
  for (const auto& [name, bytes] : soundFiles()) {
    for (std::size_t size = 0; size < bytes.size(); size += 1 + size / 64) {
      const std::string path = folder.write(name, bytes.substr(0, size));
      EXPECT_TRUE(mentions(errorFrom([&] { loadCurves(path); }), {name, "Export"})) << size;
    }
  }
}

// Offsets and counts are aimed at, since a random byte seldom makes one that is nearly right.
std::string damaged(std::string bytes, std::mt19937& random) {
  for (unsigned changes = 1 + random() % 3; changes > 0; --changes) {
    const std::size_t at = random() % (bytes.size() - 8);
    const std::size_t other = random() % (bytes.size() - 8);
    const std::array<std::uint32_t, 6> words{
        0, 1, ~0U, 0x7f7fffff, 0x7fc00000, static_cast<std::uint32_t>(other)};
    const unsigned kind = random() % 4;
    if (kind == 0) bytes[at] = static_cast<char>(random());
    if (kind == 1) bytes[at] = static_cast<char>(bytes[at] + (random() % 2 == 0 ? 1 : -1));
    if (kind == 2) bytes.replace(at, 4, rawBytes<std::uint32_t>({words[random() % words.size()]}));
    if (kind == 3) bytes.replace(at, 8, bytes.substr(other, 8));
  }
  return bytes;
}

// False if the file is refused.
bool bindIfItLoads(const std::string& path, bool bind) {
  try {
    const Curves curves = loadCurves(path);
    EXPECT_TRUE(std::ranges::all_of(curves.points, isFinite<3>));
    EXPECT_TRUE(std::ranges::all_of(curves.colours, isFinite<3>));
    EXPECT_TRUE(std::ranges::all_of(curves.groupNames, isUtf8));
    EXPECT_TRUE(curves.widths.empty() || curves.widths.size() == curves.points.size());
    EXPECT_TRUE(curves.rootUvs.empty() || curves.rootUvs.size() == curves.size());
    for (std::size_t c = 0; c < curves.size(); ++c) {
      EXPECT_GE(curves.curve(c).size(), 2);
      EXPECT_LT(curves.groups.at(c), curves.groupNames.size());
    }
    if (!bind) return true;
    const Groom groom(std::make_shared<Model>(readBody(loadModelOrGroom(path, 1))), {.children = 2},
                      UpAxis::Y);
    for (const CurveStrand& strand : groom.curves()->strands())
      EXPECT_TRUE(isFinite(strand.offset) && isFinite(strand.weights));
    return true;
  } catch (const Error& error) {
    EXPECT_TRUE(mentions(error.what(), {path}));
    EXPECT_TRUE(std::string_view(error.what()).ends_with('.')) << "no remedy in: " << error.what();
    return false;
  }
}

void fuzz(const std::string& name, const std::string& bytes, unsigned rounds) {
  const TempFolder folder;
  unsigned accepted = 0;
  for (unsigned seed = 0; seed < rounds && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(name + " with seed " + std::to_string(seed));
    std::mt19937 random(seed);
    accepted += bindIfItLoads(folder.write(name, damaged(bytes, random)), seed % 8 == 0) ? 1 : 0;
  }
  // A reader that refused every file, or that noticed no damage, would otherwise pass.
  EXPECT_GT(accepted, 0) << name;
  EXPECT_LT(accepted, rounds) << name;
}

TEST(GroomFiles, ThatAreDamagedAreRefusedOrSafe) {
  for (const auto& [name, bytes] : soundFiles()) fuzz(name, bytes, 400);
  fuzz("a.obj", kObjLines, 200);
}

TEST(SlowGroomFiles, ThatAreDamagedInManyMoreWaysAreRefusedOrSafe) {
  for (const auto& [name, bytes] : soundFiles()) fuzz(name, bytes, 4000);
}

TEST(SlowGroomFiles, FromOtherProgramsThatAreDamagedAreRefusedOrSafe) {
  PELAGE_MODEL_OR_SKIP(folder, "grooms");
  for (const char* name : {"Bangs_100.abc", "Bangs_100.hair", "singleCurve.abc", "test-hair.abc"})
    fuzz(name, readFile(folder + "/" + name), 2000);
}

TEST(GroomFiles, FromOtherProgramsLoadAndAgree) {
  PELAGE_MODEL_OR_SKIP(folder, "grooms");
  const Curves bangs = loadCurves(folder + "/Bangs_100.abc");
  EXPECT_EQ(bangs.size(), 100);
  EXPECT_EQ(linesOf(bangs), linesOf(loadCurves(folder + "/Bangs_100.hair")));
  const Curves blender = loadCurves(folder + "/test-hair.abc");
  EXPECT_EQ(blender.points.size(), 900);
  EXPECT_EQ(blender.rootUvs.size(), 100);
  const Curves xgen = loadCurves(folder + "/singleCurve.abc");
  EXPECT_NEAR(lengthOf(xgen.curve(0)), 1, 1e-4);
  EXPECT_EQ(xgen.widths, std::vector(16, 0.1f));
  EXPECT_EQ(loadCurves(folder + "/sintel/sintel_hair_16points.tfx").size(), 11'400);
}

}  // namespace
}  // namespace pelage
