// Objects, the gizmo and keyframes, through the actions that the window sends.
#include <thread>

#include "core/files.h"
#include "settings/objects.h"
#include "settings/scene_file.h"
#include "studio.h"
#include "ui/editor/replay.h"
#include "ui/session/session.h"

namespace pelage {
namespace {

class Staging : public HeadlessStudioTest {
 protected:
  void open(const std::vector<std::string>& assignments = {}) {
    std::vector<std::string> all = kQuickCoat;
    all.insert(all.end(), assignments.begin(), assignments.end());
    start(openScene(gem, all));
  }
  void start(const Scene& scene) {
    saveScene(scene, path);
    session.emplace(loadingOf(path, {})(), path, folder.path("log.replay"));
    session->notices.clear();
    act({act::UseQuality{Quality::High}, act::Resize{{96, 72}}, act::Pause{true}});
  }
  // One gesture.
  void act(const std::vector<Action>& actions) {
    for (const Action& action : actions) session->act(action);
    session->release();
    finish();
  }
  void finish() {
    do {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
      session->advance(0, false);
    } while (editor().loading() || session->output().busy());
  }
  // A scene of one small gem, to add.
  std::string pebble() {
    Scene scene = openScene(gem, kQuickCoat);
    assignAll(scene, {"model.size=1", "fur.count=700"});
    scene.objects[0].name = "pebble";
    saveScene(scene, folder.path("pebble.toml"));
    return folder.path("pebble.toml");
  }
  static Action grip(GizmoHandle handle, glm::vec2 point, bool snapped = false) {
    return act::TransformObject{{handle, point, snapped}};
  }

  const Editor& editor() { return session->editor(); }
  const Scene& scene() { return editor().scene(); }
  ModelSettings model(std::size_t object) { return objectSettings(scene(), object).model; }
  glm::vec2 pointOf(glm::vec3 place) { return editor().projection().pointOf(place).value(); }
  Image picture() { return session->advance(0)->read(); }
  std::string errors() {
    std::string all;
    for (const Notices::Notice& notice : session->notices.all()) {
      if (notice.kind == Notices::Kind::Error) all += notice.text;
    }
    session->notices.clear();
    return all;
  }
  void TearDown() override {
    if (session) {
      EXPECT_EQ(errors(), "");
    }
    session.reset();
    HeadlessStudioTest::TearDown();
  }

  std::string path = folder.path("shot.toml");
  std::optional<Session> session;
};

TEST(Actions, ThoseOnObjectsAndKeyframesReadBackAsTheyWereWritten) {
  for (const char* text :
       {"transform turn-y 0.25 -0.5 snap", "transform move 0 1", "key camera",
        "move-keys 1 2.5 object.my fox.fur.length", "delete-keys 2 camera",
        "add-object my models/狐.glb", "rename-object red fox", "select 0.5 0"}) {
    EXPECT_EQ(formatAction(parseAction(text)), text);
  }
}

TEST_F(Staging, EachEditIsOneStepThatIsUndoneSavedAndReplayed) {
  open();
  const Scene first = scene();
  std::vector<Scene> versions = {first};
  const std::vector<std::vector<Action>> gestures = {
      {act::AddObject{pebble()}},
      {grip(GizmoHandle::Move, {0, 0}), grip(GizmoHandle::Move, {0.1f, 0.02f})},
      {act::Key{"object.pebble.model.rotation"}},
      {act::Seek{2}, grip(GizmoHandle::TurnY, {0, 0}), grip(GizmoHandle::TurnY, {0.1f, 0})},
      {act::DuplicateObject()},
      {act::RenameObject{"stone"}},
      {act::MakeSubject()},
      {act::Orbit{{0.1f, 0}}, act::Key{"camera"}},
      {act::MoveKeys{{2, 2.5f}}, act::MoveKeys{{2, 3}}},
      {act::DeleteKeys{{0, "object.stone.model.rotation"}}},
      {act::ReplaceModel{"builtin:pole"}},
      {act::Set{"object.stone.model.visible=false"}},
      {act::Choose{"subject"}, act::RemoveObject()}};
  for (const std::vector<Action>& gesture : gestures) {
    act(gesture);
    ASSERT_FALSE(scene() == versions.back()) << formatAction(gesture.back()) << errors();
    versions.push_back(scene());
  }
  EXPECT_TRUE(parseScene(sceneText(scene(), path), path) == scene());
  Editor again(first, loadAssets(first));
  again.apply(act::Resize{editor().viewSize()});
  Replay(folder.path("log.replay")).play(again, 1e6);
  EXPECT_TRUE(again.scene() == scene());

  const Image last = picture();
  for (auto version = versions.rbegin() + 1; version != versions.rend(); ++version) {
    act({act::Undo()});
    ASSERT_TRUE(scene() == *version) << version - versions.rbegin();
    ASSERT_TRUE(assetsServe(editor().stage().assets(), scene()));
  }
  act(std::vector<Action>(gestures.size(), act::Redo()));
  EXPECT_TRUE(scene() == versions.back());
  EXPECT_EQ(pixelsDiffering(last, picture()), 0);
}

TEST_F(Staging, EachEditOfTheLayersIsAStepOfItsOwn) {
  open();
  act({act::DuplicateLayer{"mane"}});
  act({act::RenameLayer{"tail"}});
  act({act::RemoveLayer()});
  act({act::Set{"fur.length=0.1"}});
  EXPECT_EQ(editor().history().undoNames(9),
            std::vector<std::string>(
                {"Fur length", "Delete layer tail", "Rename layer tail", "Add layer mane"}));
}

TEST_F(Staging, UndoingADeleteReadsAndScattersNothing) {
  open();
  act({act::AddObject{folder.write("copy.obj", kGemObj)}});
  const ObjectAssets& added = editor().stage().assets().at(1);
  const std::weak_ptr<const Model> model = added.model;
  const std::weak_ptr<Groom> groom = added.grooms[0];
  act({act::RemoveObject()});
  act({act::Undo()});
  EXPECT_EQ(editor().stage().assets().at(1).model, model.lock());
  EXPECT_EQ(editor().stage().assets().at(1).grooms[0], groom.lock());

  act({act::Redo(), act::Open{path}});
  EXPECT_TRUE(model.expired()) << "another scene has no use for it";
}

TEST_F(Staging, AnAddedObjectStandsClearInViewAndAClickSelectsIt) {
  open();
  act({act::AddObject{pebble()}, act::AddObject{"builtin:buoy"}});
  ASSERT_EQ(scene().objects.size(), 3U);
  EXPECT_EQ(editor().selection().objectName, "buoy");
  const Stage& stage = editor().stage();
  EXPECT_TRUE(stage.bounds(0).overlap(stage.bounds(2)).empty());
  EXPECT_LT(std::abs(pointOf(stage.bounds(2).centre()).x), 0.6f);
  act({act::FrameAll()});
  act({act::Select{pointOf(stage.bounds(1).centre())}});
  EXPECT_EQ(editor().selection().objectName, "pebble");
  act({act::Select{{0, -0.49f}}});
  EXPECT_EQ(editor().selection().objectName, "");
}

TEST_F(Staging, EveryBuiltInShapeIsAddedAndShows) {
  open({"fur.count=0", "model.visible=false"});
  act({act::Resize{{241, 181}}});
  for (const SceneObject& shape : builtinShapes()) {
    if (shape.name == "ball") continue;  // slow to draw, and the same as furball's
    act({act::AddObject{shape.model}, act::Frame{shape.name}});
    const Image with = picture();
    act({act::RemoveObject()});
    EXPECT_GT(pixelsDiffering(with, picture()), 10) << shape.name;
  }
}

TEST_F(Staging, AModelThatCannotBeReadIsNamedAndCostsNothing) {
  open();
  const std::string bad = folder.write("bad.obj", "f 1 2 3");
  act({act::AddObject{bad}, act::AddObject{pebble()}});
  EXPECT_TRUE(mentions(errors(), {"bad.obj"}));
  const Scene before = scene();
  ASSERT_EQ(before.objects.size(), 2U);
  act({act::ReplaceModel{bad}});
  EXPECT_TRUE(mentions(errors(), {"bad.obj"}));
  EXPECT_TRUE(scene() == before);

  const std::string copy = folder.write("copy.obj", kGemObj);
  act({act::ReplaceModel{copy}, act::RemoveObject()});
  std::filesystem::remove(copy);
  act({act::Undo()});
  EXPECT_TRUE(mentions(errors(), {"copy.obj"}));
  folder.write("copy.obj", kGemObj);
  act({act::Undo()});
  EXPECT_EQ(scene().objects.size(), 2U);
}

TEST_F(Staging, AHiddenObjectIsAsIfItWereNotThere) {
  open({"camera.position=0,1,6", "camera.target=0,1,0", "sun.shadows=true", "ground.kind=floor",
        "fur.collide=true"});
  const Image alone = picture();
  act({act::AddObject{pebble()}});
  act({act::Home(), act::Set{"object.pebble.model.position=0.3,0.5,0.6"}});
  EXPECT_GT(pixelsDiffering(alone, picture()), 100);
  act({act::Set{"object.pebble.model.visible=false"}});
  EXPECT_EQ(pixelsDiffering(alone, picture()), 0);
  act({act::Select{pointOf({0.3f, 1, 0.6f})}});
  EXPECT_EQ(editor().selection().objectName, "subject");
}

TEST_F(Staging, AMovedObjectStaysUnderThePointerAndKeepsItsRoots) {
  open({"camera.position=3,4,6", "camera.target=0,0,0"});
  const std::shared_ptr<Groom> roots = editor().stage().assets()[0].grooms[0];
  std::mt19937 random(5);
  std::uniform_real_distribution<float> within(-1, 1);
  for (int trial = 0; trial < 8; ++trial) {
    const std::optional<int> axis = trial % 4 < 3 ? std::optional(trial % 4) : std::nullopt;
    const glm::vec3 from = model(0).position;
    const glm::vec3 to = from + glm::vec3(within(random), within(random), within(random)) *
                                    (axis ? glm::mat3(1)[*axis] : glm::vec3(1, 0, 1));
    const GizmoHandle handle = handleFor(TransformKind::Move, axis);
    const glm::vec2 beside(0.05f, -0.1f);
    for (const glm::vec3 place : {from, to + 1.f, to})
      session->act(grip(handle, pointOf(place) + beside));
    EXPECT_FALSE(editor().loading());
    act({});
    EXPECT_LT(glm::distance(model(0).position, to), 2e-3f) << trial;
  }
  EXPECT_EQ(editor().stage().assets()[0].grooms[0], roots);
}

TEST_F(Staging, TheNearSideOfEachRingFollowsThePointer) {
  open({"camera.position=3,2,7", "camera.target=0,0,0", "model.rotation=20,30,10"});
  for (int axis = 0; axis < 3; ++axis) {
    const GizmoFrame frame = gizmoFrame(scene(), editor().stage(), 0);
    const Projection view = editor().projection();
    const glm::vec3 about = frame.turnAxes[axis];
    const glm::vec3 nearSide =
        glm::normalize(glm::cross(glm::cross(about, view.camera.position), about)) *
        GizmoFrame::kRingRadius * view.spread() * view.depthOf(frame.pivot);
    const glm::mat3 before(editor().stage().stageFromModel(0));
    const glm::quat turn = glm::angleAxis(glm::radians(10.f), about);
    const GizmoHandle handle = handleFor(TransformKind::Turn, axis);
    act({grip(handle, pointOf(nearSide)), grip(handle, pointOf(turn * nearSide))});
    const glm::quat made =
        glm::quat_cast(glm::mat3(editor().stage().stageFromModel(0)) * glm::inverse(before));
    EXPECT_GT(glm::dot(glm::axis(made), about), 0.999f) << axis;
    EXPECT_NEAR(glm::degrees(glm::angle(made)), 10, 6) << axis;
  }
}

TEST_F(Staging, ResizingTakesTheFurAlongSnapsAndCanBeCancelled) {
  open();
  const glm::vec2 pivot = pointOf({0, 0, 0});
  const Camera camera = editor().projection().camera;
  const auto pull = [&](GizmoHandle handle, float to) {
    session->act(grip(handle, pivot + glm::vec2(0.1f, 0)));
    session->act(grip(handle, pivot + glm::vec2(to, 0), true));
  };
  pull(GizmoHandle::Scale, 0.3f);
  act({act::Cancel()});
  EXPECT_FALSE(editor().unsaved());
  pull(GizmoHandle::Scale, 0.052f);
  act({});
  EXPECT_FLOAT_EQ(model(0).size, 1);
  EXPECT_FLOAT_EQ(objectSettings(scene(), 0).fur.length, 0.1f);
  pull(GizmoHandle::ScaleX, 0.2f);
  act({});
  EXPECT_EQ(model(0).scale, glm::vec3(2, 1, 1));
  EXPECT_LT(glm::distance(editor().projection().camera.position, camera.position), 1e-4f)
      << "an automatic camera would hide the change";
}

TEST_F(Staging, AnAnimalThatHasWalkedAwayTurnsWhereItIsInTheView) {
  for (const char* follow : {"camera.follow=false", "camera.follow=true"}) {
    Scene walker = openScene("builtin:colossus/colossus.glb", kQuickCoat);
    assignAll(walker, {"fur.count=0", "model.clip=walk", "model.root_motion=root",
                       "camera.position=0,8,20", "camera.target=0,0,0", follow});
    start(walker);
    act({act::Seek{20}});
    const auto seen = [&] { return pointOf(editor().stage().bounds(0).centre()); };
    const glm::vec2 before = seen();
    ASSERT_GT(glm::length(editor().stage().bounds(0).centre()), 2);
    act({grip(GizmoHandle::TurnY, before), grip(GizmoHandle::TurnY, before + glm::vec2(0.15f, 0))});
    EXPECT_GT(std::abs(model(0).rotation.y), 45);
    EXPECT_LT(glm::distance(seen(), before), 0.03f) << follow;
  }
}

TEST_F(Staging, ObjectsAndKeyframesAreRecoveredAfterACrash) {
  open();
  act({act::AddObject{pebble()}});
  act({act::Key{"object.pebble.model.position"}, act::Key{"camera"}, act::Set{"record.fps=24"}});
  const Scene made = scene();
  session->advance(3, false);
  session.reset();
  session.emplace(loadingOf(path, {})(), path);
  ASSERT_TRUE(session->question);
  session->question->answers.front().then();
  finish();
  EXPECT_TRUE(scene() == made);
}

TEST_F(Staging, ADraggedKeyframeSparesThoseThatItPasses) {
  open();
  for (const float time : {0.f, 1.f}) act({act::Seek{time}, act::Key{"sun.intensity"}});
  act({act::MoveKeys{{0, 1}}, act::MoveKeys{{0, 2}}});
  const std::vector<Keyframe>& track = scene().keyframes.at("sun.intensity");
  ASSERT_EQ(track.size(), 2U);
  EXPECT_EQ(track[1].time, 2);
}

TEST_F(Staging, ARenderIsWhatTheCameraShowsAndAFreeViewIsNoPartOfIt) {
  open({"wind.strength=0", "fur.count=0", "record.turntable=true"});
  EXPECT_EQ(editor().cameraState(), CameraState::Scene);
  act({act::Orbit{{0.1f, 0.05f}}});
  EXPECT_EQ(editor().cameraState(), CameraState::Moved);
  act({act::Key{"camera"}});
  act({act::Seek{0.5f}, act::Zoom{3}, act::Pan{{0.1f, 0}}});
  EXPECT_EQ(editor().cameraState(), CameraState::Free);
  const Image framed = picture();
  act({act::Key{"camera"}});
  EXPECT_EQ(editor().cameraState(), CameraState::Scene);
  EXPECT_LT(pixelsDiffering(framed, picture()), 20);

  act({act::Seek{0.25f}});
  const Image shown = picture();
  act({act::Orbit{{0.3f, 0}}});
  EXPECT_TRUE(editor().keptScene() == scene());
  session->render({.path = folder.path("still.png"), .size = shown.size, .time = 0.25});
  finish();
  EXPECT_LT(pixelsDiffering(shown, loadImage(folder.path("still.png"))), 20);
}

TEST_F(Staging, TheSelectedObjectIsWhatIsExported) {
  open();
  act({act::AddObject{pebble()}});
  const auto strandsExported = [&](const char* name) {
    session->exportSubject({.path = folder.path(name)});
    finish();
    std::uint32_t count = 0;
    readFile(folder.path(name)).copy(reinterpret_cast<char*>(&count), sizeof count, 4);
    return count;
  };
  EXPECT_EQ(strandsExported("pebble.hair"), 700U);
  act({act::Set{"object.pebble.model.visible=false"}});
  EXPECT_EQ(strandsExported("hidden.hair"), 700U);
  act({act::Choose()});
  EXPECT_EQ(strandsExported("subject.hair"), 1500U);
}

TEST_F(Staging, AKeyedClipSwitchesAsTheScenePlays) {
  Scene walker = openScene("builtin:colossus/colossus.glb", {"fur.count=0", "model.clip=walk"});
  walker.keyframes["model.clip"] = {{0, std::string("walk")}, {0.1f, std::string("stomp")}};
  Stage keyed(walker);
  keyed.advance(0.5);
  assign(walker, "model.clip", "stomp");
  Stage plain(walker);
  plain.seek(0.5);
  EXPECT_LT(glm::distance(keyed.bounds(0).max, plain.bounds(0).max), 1e-3f);
  EXPECT_EQ(keyed.clipPeriod(0), plain.clipPeriod(0));
}

TEST_F(Staging, TheShippedReplayMovesAndKeysTheBall) {
  const Scene ball = openScene("furball", kQuickCoat);
  Editor replayed(ball, loadAssets(ball));
  Replay replay(fmt::format("{}/staging.replay", PELAGE_REPLAYS));
  replay.play(replayed, 5);
  EXPECT_TRUE(replay.done());
  const auto& tracks = replayed.scene().keyframes;
  EXPECT_EQ(tracks.at("object.ball.model.position").back().time, 3.5f);
  EXPECT_EQ(tracks.at("camera.position").back().time, 2);
  EXPECT_NE(objectSettings(replayed.scene(), 0).model.size, 2);
}

}  // namespace
}  // namespace pelage
