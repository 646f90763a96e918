#include "ui/editor/editor.h"

#include "settings/scene_file.h"
#include "studio.h"
#include "ui/editor/replay.h"

namespace pelage {
namespace {

class Editing : public HeadlessStudioTest {
 protected:
  Editor& open(const std::vector<std::string>& assignments = {}) {
    Scene scene = openScene(gem, kQuickCoat);
    assign(scene, "camera.position", "0,1,6");
    for (const std::string& text : assignments) {
      assign(scene, text.substr(0, text.find('=')), text.substr(text.find('=') + 1));
    }
    editor = std::make_unique<Editor>(scene, loadAssets(scene), gem);
    apply({act::Resize{{96, 96}}, act::Pause{true}});
    return *editor;
  }

  void apply(const std::vector<Action>& actions) {
    for (const Action& action : actions) editor->apply(action);
    editor->finishLoading();
  }
  void edit(const std::string& assignment) { apply({act::Set{assignment}, act::Release()}); }
  void stroke(const BrushOptions& brush, glm::vec2 from, glm::vec2 to) {
    apply({act::UseBrush{brush}, act::Paint{from}, act::Paint{to}, act::Release()});
  }
  Image settled() {
    apply({act::Seek()});
    return editor->draw().read();
  }
  const std::vector<Dab>& paint() { return editor->scene().objects[0].paint; }

  std::unique_ptr<Editor> editor;
};

TEST(Actions, ReadBackAsTheyWereWritten) {
  for (const char* text :
       {"open my models/狐 \"1\".glb", "set record.a=fur.length=0.1; fur.lod=false", "release",
        "orbit 0.125 -0.3", "zoom -2", "focus 0.25 0", "pause off", "brush comb 0.06 0.7 0.6 x",
        "resize 640 360", "quality medium", "clear-paint", "choose horse.left mane",
        "add-layer left mane"}) {
    EXPECT_EQ(formatAction(parseAction(text)), text);
  }
}

TEST_F(Editing, AClickFocusesOnTheSurfaceInOneStepOfUndo) {
  open({"camera.position=0,0,6", "camera.target=0,0,0", "model.centre=false"});
  const CameraSettings before = editor->scene().settings.camera;
  const CameraSettings& camera = editor->scene().settings.camera;
  apply({act::Focus{{0.49f, -0.49f}}, act::Release()});
  EXPECT_EQ(camera, before) << "nothing is there";

  // The gem's face is x + y + z = reach, and the ray is (slope, slope, -1) a metre of depth.
  const float reach = editor->stage().stageFromModel(0)[0][0];
  const float slope = 0.05f * 2 * std::tan(glm::radians(0.5f * camera.fov));
  apply({act::Focus{{0.05f, -0.05f}}, act::Release()});
  EXPECT_NEAR(camera.focus.value_or(0), (6 - reach) / (1 - 2 * slope), 2e-3);
  EXPECT_EQ(camera.fstop, 2.8f);
  editor->save(folder.path("focused.toml"));
  EXPECT_EQ(loadScene(folder.path("focused.toml")).settings.camera, camera);
  apply({act::Undo()});
  EXPECT_EQ(camera, before);
}

TEST(Actions, ABadReplayNamesItsLine) {
  const TempFolder folder;
  const auto failure = [&](std::string_view line) {
    const std::string path =
        folder.write("a.replay", fmt::format("# note\r\n\n1 undo\r\n{}", line));
    return errorFrom([&] { const Replay replay(path); });
  };
  EXPECT_EQ(failure("2\tredo "), "");
  EXPECT_TRUE(mentions(failure("2 orbti 1 1"), {"a.replay:4", "orbit"}));
  EXPECT_TRUE(mentions(failure("2 paint 1 nan"), {"a.replay:4", "nan"}));
  EXPECT_TRUE(mentions(failure("2 undo twice"), {"a.replay:4", "twice"}));
  EXPECT_TRUE(mentions(failure("0.5 undo"), {"a.replay:4", "time"}));
}

TEST(Undo, VisitsEveryVersionInOrder) {
  std::mt19937 random(1);
  std::vector<Scene> versions(1);
  versions[0].objects.resize(2);
  History history(versions[0]);
  std::size_t at = 0;
  for (int i = 1; i < 400; ++i) {
    const unsigned choice = random() % 8;
    Scene next = versions[at];
    std::vector<Dab>& paint = next.objects[random() % 2].paint;
    if (choice < 4) {
      if (choice == 0) paint.clear();
      paint.resize(paint.size() + random() % 4, {.radius = static_cast<float>(i)});
      next.settings.fur.count = i;
      versions.resize(++at);
      versions.push_back(next);
      history.commit(next);
    } else if (choice < 6) {
      history.undo();
      at -= at > 0 ? 1 : 0;
    } else {
      history.redo();
      at += at + 1 < versions.size() ? 1 : 0;
    }
    ASSERT_EQ(history.present(), versions[at]);
  }
}

TEST_F(Editing, APickFindsTheNearestPosedSurface) {
  Stage& stage = open({"model.position=3,0,0"}).stage();
  // The gem's faces are |x| + |y| + |z| = 1, about its centre at (3, 1, 0).
  for (const float side : {1.f, -1.f}) {
    const auto hit = stage.pick(0, {{3.2f, 1.3f, 5 * side}, {0, 0, -side}});
    ASSERT_TRUE(hit);
    EXPECT_LT(glm::distance(hit->position, {3.2f, 1.3f, 0.5f * side}), 1e-4f);
    const std::vector<glm::vec3> posed = stage.readSurface(0).positions;
    const glm::uvec3 corner = stage.assets()[0].model->triangles[hit->triangle];
    const glm::mat3 corners(posed[corner.x], posed[corner.y], posed[corner.z]);
    EXPECT_LT(glm::distance(corners * hit->weights, hit->position), 1e-4f);
  }
  EXPECT_TRUE(stage.pick(0, {{3, 1, 5}, {0, 0, -1}})) << "through a vertex";
  EXPECT_FALSE(stage.pick(0, {{0, 1, 5}, {0, 0, -1}}));
  EXPECT_FALSE(stage.pick(0, {{3, 1, 5}, {0, 0, 1}}));
}

TEST_F(Editing, EachBrushShowsAndIsOneStepOfUndo) {
  open();
  stroke({Brush::Shave, 0.05f, 1}, {-0.1f, 0}, {0.1f, 0});
  for (const Brush brush :
       {Brush::Grow, Brush::Shave, Brush::Lengthen, Brush::Shorten, Brush::Comb}) {
    const Image before = settled();
    stroke({brush, 0.12f, 1}, {-0.1f, 0}, {0.1f, 0});
    const Image after = settled();
    EXPECT_GT(pixelsDiffering(before, after), 20);
    apply({act::Undo()});
    EXPECT_EQ(pixelsDiffering(before, settled()), 0);
    apply({act::Redo()});
    EXPECT_EQ(pixelsDiffering(after, settled()), 0);
    apply({act::Undo()});
  }
}

TEST_F(Editing, DabsLieOnTheModelInItsOwnUnitsAndMirror) {
  open({"model.size=20", "model.rotation=0,90,0", "camera.position=0,10,60"});
  stroke({Brush::Comb, 0.05f, 1, 0.5f, Mirror::Z}, {0.03f, -0.05f}, {0.13f, -0.05f});
  ASSERT_GE(paint().size(), 4U);
  const glm::vec3 flip(1, 1, -1);
  for (std::size_t i = 0; i < paint().size(); i += 2) {
    const Dab& dab = paint()[i];
    EXPECT_NEAR(glm::dot(glm::abs(dab.centre), glm::vec3(1)), 1, 1e-3);
    EXPECT_GT(dab.direction.z, 0.5f) << "the view's right is the turned model's +Z";
    EXPECT_NEAR(dab.radius, 0.17f, 0.02f);
    EXPECT_EQ(paint()[i + 1].centre, flip * dab.centre);
    EXPECT_EQ(paint()[i + 1].direction, flip * dab.direction);
  }
}

TEST_F(Editing, MirroringDoesNotLengthenTheMidlineTwice) {
  open({"camera.position=0,1,6", "camera.target=0,1,0"});
  stroke({Brush::Lengthen, 0.05f, 1, 0.5f, Mirror::X}, {0, -0.05f}, {0, -0.08f});
  ASSERT_GE(paint().size(), 2U);
  EXPECT_NEAR(paint()[0].strength + paint()[1].strength, 1, 0.05);
}

TEST_F(Editing, LookingDraggingAndQualityAreNoEdits) {
  open({"render.msaa=4"});
  apply({act::Orbit{{0.05f, 0}}, act::Zoom{1}, act::UseQuality{Quality::Low}});
  const glm::mat4 home = editor->stage().stageFromModel(0);
  const auto wait = [&] {
    for (int i = 0; i < 60; ++i) editor->advance(0.05);
  };
  apply({act::Drag{{0, 0}}, act::Drag{{0, -0.2f}}});
  wait();
  EXPECT_GT(editor->stage().stageFromModel(0)[3].y, home[3].y + 0.3f);
  apply({act::Release()});
  wait();
  EXPECT_EQ(editor->stage().stageFromModel(0), home);
  EXPECT_FALSE(editor->unsaved());
  EXPECT_FALSE(editor->history().canUndo());

  editor->save(folder.path("gem.toml"));
  const Settings saved = loadScene(folder.path("gem.toml")).settings;
  EXPECT_EQ(saved.render.msaa, 4);
  EXPECT_LT(glm::distance(saved.camera.position.value(), editor->stage().camera({96, 96}).position),
            1e-4f);
}

TEST_F(Editing, TakingHoldOfATurningCameraDoesNotMoveIt) {
  open({"camera.turntable=40"});
  apply({act::Seek{1}});
  const glm::vec3 before = editor->stage().camera({96, 96}).position;
  apply({act::Orbit()});
  EXPECT_LT(glm::distance(editor->stage().camera({96, 96}).position, before), 1e-3f);
}

TEST_F(Editing, ACameraThatFollowedGoesOnFollowingOnceItIsMoved) {
  // A triangle that walks 20 times its size in a second.
  const std::array<float, 17> numbers{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 20, 0, 0};
  folder.write("walk.bin", {reinterpret_cast<const char*>(numbers.data()), sizeof(numbers)});
  const Scene scene = openScene(folder.write("walk.gltf", R"({"asset": {"version": "2.0"},
      "buffers": [{"uri": "walk.bin", "byteLength": 68}],
      "bufferViews": [{"buffer": 0, "byteLength": 68}],
      "accessors": [
        {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
        {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 2, "type": "SCALAR"},
        {"bufferView": 0, "byteOffset": 44, "componentType": 5126, "count": 2, "type": "VEC3"}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "nodes": [{"mesh": 0}],
      "animations": [{"samplers": [{"input": 1, "output": 2}],
        "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}]})"),
                                kQuickCoat);
  editor = std::make_unique<Editor>(scene, loadAssets(scene), gem);
  const auto aimedBeside = [&] {
    return glm::distance(editor->stage().camera({96, 96}).target,
                         editor->stage().bounds(0).centre());
  };
  apply({act::Resize{{96, 96}}, act::Pause{true}, act::Seek{0.3}});
  EXPECT_LT(aimedBeside(), 0.5f);
  apply({act::Orbit{{0.1f, 0}}});
  EXPECT_LT(aimedBeside(), 0.5f);
  apply({act::Seek{0.8}});
  EXPECT_GT(editor->stage().bounds(0).min.x, 25);
  EXPECT_LT(aimedBeside(), 0.5f);
}

TEST_F(Editing, BlowingMovesTheFur) {
  open({"wind.strength=0"});
  const auto soon = [&] {
    apply(std::vector<Action>(8, act::Step()));
    return editor->draw().read();
  };
  const Image calm = soon();
  apply({act::Seek(), act::Blow{{0.05f, 0.05f}}});
  EXPECT_GT(pixelsDiffering(calm, soon()), 100);
}

TEST_F(Editing, AHitchCausesNoBurst) {
  open();
  apply({act::Pause{false}});
  editor->advance(2);
  EXPECT_NEAR(editor->stage().time(), 4 * Stage::kStep, 1e-4);
}

TEST_F(Editing, AFailureLeavesTheSceneAsItWas) {
  open();
  edit("fur.lean=20");
  const Scene before = editor->scene();
  const Image picture = settled();
  const auto failure = [&](const Action& action) {
    std::string message = errorFrom([&] { apply({action, act::Release()}); });
    apply({act::Release()});
    EXPECT_EQ(editor->scene(), before) << message;
    return message;
  };
  EXPECT_TRUE(mentions(failure(act::Set{"fur.lean=400"}), {"fur.lean"}));
  EXPECT_TRUE(mentions(failure(act::Set{"model.clip=gallop"}), {"gallop"}));
  EXPECT_TRUE(mentions(failure(act::Set{"fur.mask=" + folder.path("no.png")}), {"no.png"}));
  EXPECT_TRUE(mentions(failure(act::Open{folder.write("bad.glb", "glTF")}), {"bad.glb"}));
  EXPECT_EQ(pixelsDiffering(picture, settled()), 0);
  apply({act::Undo()});
  EXPECT_FALSE(editor->unsaved()) << "a failed edit is no step";
}

TEST_F(Editing, AChangedFileIsReadAgainAndABadOneReportedOnce) {
  open();
  const auto rewrite = [&](std::string_view bytes) {
    const auto written = std::filesystem::last_write_time(gem);
    folder.write("work/gem.obj", bytes);
    std::filesystem::last_write_time(gem, written + std::chrono::seconds(1));
  };
  const auto poll = [&] {
    return errorFrom([&] {
      editor->advance(10);
      editor->finishLoading();
    });
  };
  rewrite("v 0 0 0\n");
  EXPECT_TRUE(mentions(poll(), {"gem.obj"}));
  EXPECT_EQ(poll(), "");
  rewrite(kGemObj.substr(0, kGemObj.find("o bottom")));
  EXPECT_EQ(poll(), "");
  EXPECT_EQ(editor->stage().assets()[0].model->triangles.size(), 4U);
}

TEST_F(Editing, ACountIsReachedALayerAFrame) {
  open();
  editor->apply(act::Set{"fur.count=200000"});
  editor->advance(0);
  EXPECT_EQ(editor->stage().counts().strands, 2 * kPageSlots);
  editor->finishLoading();
  EXPECT_EQ(editor->stage().counts().strands, 200'000U);
}

TEST_F(Editing, TheShippedReplaysEdit) {
  for (const char* name : {"brushes", "sliders"}) {
    open();
    apply({act::UseQuality{Quality::Low}});
    Replay replay(fmt::format("{}/{}.replay", PELAGE_REPLAYS, name));
    replay.play(*editor, 5);
    EXPECT_TRUE(replay.done());
    EXPECT_TRUE(editor->unsaved());
  }
}

TEST_F(Editing, ALayerIsAddedPaintedNamedAndUndoneApartFromTheCoat) {
  open();
  const Image coatAlone = settled();
  apply({act::AddLayer{"mane"}, act::Set{"layer.mane.fur.count=3000"},
         act::Set{"layer.mane.fur.width=0.02"}, act::Set{"layer.mane.fur.length=0.4"},
         act::Set{"layer.mane.fur.start_bald=true"}, act::Release()});
  const auto mane = [&] { return editor->stage().readStrands(0, {.layer = 1}).ids.size(); };
  EXPECT_EQ(mane(), 0U);
  stroke({.brush = Brush::Grow, .radius = 0.1f}, {-0.05f, 0}, {0.05f, 0});
  const std::size_t painted = mane();
  EXPECT_GT(painted, 30U);
  EXPECT_TRUE(paint().empty());

  apply({act::RenameLayer{"crest"}, act::Release(), act::DuplicateLayer{"copy"}, act::Release()});
  EXPECT_EQ(editor->stage().readStrands(0, {.layer = 2}).ids.size(), painted);
  apply({act::ClearPaint(), act::Release(), act::RemoveLayer(), act::Release()});
  EXPECT_EQ(mane(), painted);
  const Scene made = editor->scene();
  for (int step = 0; step < 6; ++step) apply({act::Undo()});
  EXPECT_TRUE(editor->scene().objects[0].layers.empty());
  EXPECT_TRUE(settled().pixels == coatAlone.pixels);
  for (int step = 0; step < 6; ++step) apply({act::Redo()});
  EXPECT_EQ(editor->scene(), made);
  EXPECT_EQ(mane(), painted);
}

}  // namespace
}  // namespace pelage
