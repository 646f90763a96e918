// Brushes, wind and lessons, through the editor's actions.
#include "settings/scene_file.h"
#include "studio.h"
#include "support/obj_shapes.h"
#include "ui/editor/editor.h"

namespace pelage {
namespace {

class Grooming : public HeadlessStudioTest {
 protected:
  void open(const std::string& model, std::vector<std::string> keys = {}) {
    keys.insert(keys.begin(), kQuickCoat.begin(), kQuickCoat.end());
    keys.insert(keys.end(), {"camera.position=0,1,6", "camera.target=0,1,0"});
    const Scene scene = openScene(model, keys);
    editor = std::make_unique<Editor>(scene, loadAssets(scene), model);
    play({"resize 96 96", "pause on"});
  }
  void openFlag() {
    open(folder.write("flag.obj", ObjShapes()
                                      .lathe({{0, 0}, {0.03f, 0}, {0.03f, 3}, {0, 3}})
                                      .quad({0.03f, 2, 0}, {1.5f, 0, 0}, {0, 1, 0})
                                      .text));
  }
  void play(const std::vector<std::string>& lines) {
    for (const std::string& line : lines) editor->apply(parseAction(line));
    editor->finishLoading();
  }
  void sweep(const std::string& brush) {
    play({"brush " + brush, "paint -0.12 -0.03", "paint 0.12 -0.03", "release"});
  }
  Image picture() {
    play({"seek 0"});
    return editor->draw().read();
  }
  std::string lastStep() const { return editor->history().undoNames(1).at(0); }
  ObjectSettings subject() const { return objectSettings(editor->scene(), 0); }

  std::unique_ptr<Editor> editor;
};

TEST(BrushActions, ReadBackAsTheyWereWritten) {
  for (const char* text :
       {"brush colour 0.06 0.7 0.6 x invert #102030", "brush cut 0.1 1 0 off 0.25",
        "brush puff 0.1 1 0 z invert", "pick-colour 0.25 0", "lesson cure 2", "lesson step 3 plant",
        "clear-pins"}) {
    EXPECT_EQ(formatAction(parseAction(text)), text);
  }
}

TEST_F(Grooming, EachBrushShowsIsNamedSavesAndUndoes) {
  open(gem);
  const Image unpainted = picture();
  const std::vector<std::pair<std::string, std::string>> strokes = {
      {"colour 0.1 1 0.5 off #ff0000", "Colour"},
      {"lengthen 0.1 1 0.5 off", "Lengthen"},
      {"puff 0.1 1 0.5 off", "Puff"},
      {"puff 0.1 1 0.5 off invert", "Puff, inverted"},
      {"clump 0.1 1 0.5 off", "Clump"},
      {"curl 0.1 1 0.5 off", "Curl"},
      {"cut 0.05 1 0.5 off 0.5", "Cut"},
      {"smooth 0.1 1 0.5 off", "Smooth"},
      {"grow 0.05 1 0.5 off invert", "Shave"},
      {"erase 0.05 1 0.5 off", "Erase"}};
  Image before = unpainted;
  for (const auto& [brush, name] : strokes) {
    sweep(brush);
    EXPECT_EQ(lastStep(), name);
    const Image after = picture();
    EXPECT_GT(pixelsDiffering(std::exchange(before, after), after), 20) << brush;
  }
  editor->save(folder.path("saved.toml"));
  for (std::size_t i = 0; i < strokes.size(); ++i) play({"undo"});
  EXPECT_EQ(editor->history().redoNames(1), std::vector<std::string>{"Colour"});
  EXPECT_EQ(pixelsDiffering(unpainted, picture()), 0);
  play({"open " + folder.path("saved.toml")});
  EXPECT_EQ(pixelsDiffering(before, picture()), 0);
}

TEST_F(Grooming, OtherStepsOfUndoHaveNames) {
  open(gem);
  sweep("shave 0.1 1 0.5 off");
  for (const auto& [line, name] : std::vector<std::pair<std::string, std::string>>{
           {"clear-paint", "Clear paint"},
           {"set fur.length=0.1", "Fur length"},
           {"set fur.preset=sheep", "Fur settings"},
           {"add-layer mane", "Add layer mane"},
           {"rename-layer tail", "Rename layer tail"},
           {"key sun.azimuth", "Sun azimuth keyframes"},
           {"rename-object fox", "Rename fox"}}) {
    play({line, "release"});
    EXPECT_EQ(lastStep(), name);
  }
}

TEST_F(Grooming, TheEyedropperTakesPaintedAndUnpaintedColours) {
  open(gem, {"surface.tint=#80c0ff", "fur.colouring=gradient", "fur.root_colour=#604020",
             "fur.tip_colour=#604020"});
  sweep("colour 0.05 1 0.2 off #c01080");
  play({"brush colour 0.05 1 0.2 off", "pick-colour 0.05 -0.03"});
  EXPECT_EQ(editor->brush().colour, Colour::hex(0xc01080));
  play({"pick-colour 0.02 0.15"});
  EXPECT_EQ(editor->brush().colour, Colour::hex(0x604020));
  play({"pick-colour 0.45 0.45"});
  EXPECT_EQ(editor->brush().colour, Colour::hex(0x604020)) << "a miss changes nothing";
}

TEST_F(Grooming, TheCursorLiesOnTheSurfaceAndItsTwinOnTheOtherSide) {
  open("builtin:icosphere", {"model.rotation=0,30,0"});
  play({"brush comb 0.05 1 0.5 x"});
  const std::vector<BrushRing> rings = editor->brushRings({0.15f, -0.1f});
  ASSERT_EQ(rings.size(), 2U);
  const glm::mat4 modelFromStage = glm::inverse(editor->stage().stageFromModel(0));
  const auto inModel = [&](const BrushRing& ring) {
    return glm::vec3(modelFromStage * glm::vec4(ring.centre, 1));
  };
  EXPECT_LT(glm::distance(inModel(rings[0]) * glm::vec3(-1, 1, 1), inModel(rings[1])), 0.01f);
  for (const BrushRing& ring : rings) {
    EXPECT_LT(glm::distance(ring.normal, ring.centre - glm::vec3(0, 1, 0)), 0.02f);
  }
  EXPECT_TRUE(editor->brushRings({0.49f, 0.49f}).empty());
}

TEST_F(Grooming, PickingOnTheCpuFindsWhatTheGpuDraws) {
  PELAGE_MODEL_OR_SKIP(fox, "gltf/Fox.glb");
  open(fox, {"model.clip=Run", "model.rotation=0,80,0", "model.scale=-1,2,1", "model.spin=40"});
  editor->stage().advance(0.31);
  const SurfaceData drawn = editor->stage().readSurface(0);
  int hits = 0;
  for (int i = 0; i < 100; ++i) {
    const Ray ray = editor->projection().rayAt((glm::vec2(i % 10, i / 10) - 4.5f) / 25.f);
    const std::optional<SurfaceHit> hit = editor->stage().pick(0, ray);
    if (!hit) continue;
    ++hits;
    const glm::uvec3 t = editor->stage().assets()[0].model->triangles[hit->triangle];
    const glm::mat3 corners(drawn.positions[t.x], drawn.positions[t.y], drawn.positions[t.z]);
    EXPECT_LT(glm::distance(corners * hit->weights, hit->position), 1e-4f);
  }
  EXPECT_GT(hits, 10);
}

// Hair a metre long hangs from a patch under a ball, well below where the pointer would meet skin.
class GroomingLongHair : public Grooming {
 protected:
  void SetUp() override {
    Scene scene = openScene("builtin:icosphere", kQuickCoat);
    assignAll(scene, {"model.size=0.6", "model.position=0,1.5,0", "camera.position=0,1,6",
                      "camera.target=0,1,0", "fur.points=12", "fur.length=1", "fur.count=6000",
                      "fur.start_bald=true", "fur.guard=0", "fur.length_variation=0",
                      "fur.stiffness=0.2", "fur.fit=0", "wind.strength=0"});
    scene.objects[0].paint = {{.brush = Brush::Grow,
                               .centre = {0, -1, 0},
                               .normal = {0, -1, 0},
                               .radius = 0.4f,
                               .falloff = 0}};
    editor = std::make_unique<Editor>(scene, loadAssets(scene));
    play({"resize 96 96", "pause on"});
  }
  glm::vec3 meanTip() {
    const StrandData strands = editor->stage().readStrands(0, {});
    glm::vec3 sum(0);
    for (std::size_t i = 1; i <= strands.ids.size(); ++i) {
      sum += glm::vec3(strands.points[i * strands.pointsPerStrand - 1]);
    }
    return sum / static_cast<float>(strands.ids.size());
  }
};

TEST_F(GroomingLongHair, TheCombCarriesTheStrandsAndTheyStayAgainstGravity) {
  const glm::vec3 hanging = meanTip();
  play({"brush comb 0.08 1 0.3 off", "paint 0 0.05", "paint 0.12 0.05", "release"});
  const float dragged = 0.12f * 6 * editor->projection().spread();
  EXPECT_NEAR(meanTip().x - hanging.x, dragged, 0.4f * dragged);
  editor->stage().advance(1);
  EXPECT_NEAR(meanTip().x - hanging.x, dragged, 0.4f * dragged);
  play({"undo"});
  EXPECT_LT(glm::distance(meanTip(), hanging), 0.02f);
}

TEST_F(GroomingLongHair, TheyFollowTheCombDuringAStrokeAndSettleAtItsEnd) {
  const glm::vec3 hanging = meanTip();
  play({"brush comb 0.08 1 0.3 off"});
  for (int i = 0; i <= 12; ++i) play({fmt::format("paint {} 0.05", 0.01 * i)});
  const glm::vec3 held = meanTip();
  play({"release"});
  const glm::vec3 released = meanTip();
  EXPECT_GT(held.x - hanging.x, 0.6f * (released.x - hanging.x));
  EXPECT_GT(released.x - hanging.x, 0.2f);
  play({"seek 0"});
  EXPECT_LT(glm::distance(meanTip(), released), 1e-4f);
}

TEST_F(GroomingLongHair, CutSnipsThemWhereThePointerCrosses) {
  ASSERT_LT(meanTip().y, 0.65f);
  play({"brush cut 0.04 0.7 0.6 off", "paint -0.15 0", "paint 0.15 0", "release"});
  EXPECT_NEAR(meanTip().y, 1, 0.08);
}

TEST_F(Grooming, ASwayPresetTakesTheFurOffInOneStepAndPinsOutlastThePaint) {
  openFlag();
  const Scene furred = editor->scene();
  play({"set sway.preset=flag", "release"});
  EXPECT_EQ(editor->stage().counts().strands, 0U);
  EXPECT_EQ(lastStep(), "Sway settings");
  play({"set wind.strength=9", "release"});
  const Image free = picture();
  play({"brush pin 0.1 1 0.5 off", "paint 0 -0.17", "paint 0.05 -0.17", "release", "clear-paint",
        "brush shave 0.1 1 0.5 off"});
  EXPECT_EQ(lastStep(), "Pin");
  EXPECT_GT(pixelsDiffering(free, picture()), 20);
  play({"clear-pins", "release"});
  EXPECT_EQ(pixelsDiffering(free, picture()), 0);
  play({"undo", "undo", "undo", "undo"});
  EXPECT_EQ(editor->scene(), furred);
}

TEST_F(Grooming, WindStrengthMovesAModelThatSwaysByThePlainFormula) {
  open(gem, {"fur.count=0", "sway.amplitude=0.3"});
  play({"set wind.strength=3", "release"});
  EXPECT_TRUE(mentions(editor->takeWarnings().at(0), {"sway.wind"}));
  const Image breeze = picture();
  play({"set wind.strength=15", "release"});
  EXPECT_GT(pixelsDiffering(breeze, picture()), 100);
  EXPECT_EQ(editor->history().undoNames(2), std::vector<std::string>(2, "Wind strength"));
}

TEST_F(Grooming, LessonsRunOnTheUsersModelAndAreNoChangeUntilKept) {
  openFlag();
  const Scene own = editor->scene();
  Image before = picture();
  for (int step = 1; step <= 10; ++step) {
    play({fmt::format("lesson step {} flag", step), "release", "seek 0.3"});
    EXPECT_FALSE(editor->unsaved());
    const Image after = editor->draw().read();
    EXPECT_GT(pixelsDiffering(std::exchange(before, after), after), 0) << step;
  }
  EXPECT_EQ(editor->history().undoNames(9).size(), 1U);
  editor->save(folder.path("saved.toml"));
  EXPECT_EQ(loadScene(folder.path("saved.toml")), own);
  play({"end-lesson"});
  EXPECT_EQ(editor->scene(), own);

  play({"lesson step 2 flag", "release", "set object.subject.sway.speed=2", "release"});
  EXPECT_TRUE(editor->unsaved());
  play({"lesson step 10 flag", "release", "keep-lesson"});
  EXPECT_EQ(subject().sway.speed, 2);
  EXPECT_EQ(subject().sway.mask, SwayMask::Height);
  EXPECT_GT(subject().sway.frequency, 0);
}

}  // namespace
}  // namespace pelage
