// The real window on Xvfb, worked by xdotool. Most tests run its loop themselves, a frame at a
// time.
#include "ui/window.h"

#include "core/files.h"
#include "core/platform.h"
#include "desktop.h"
#include "model/sway/sway_rig.h"
#include "settings/scene_file.h"
#include "studio.h"
#include "support/environment.h"
#include "support/gpu_reset.h"
#include "support/program.h"
#include "ui/editor/replay.h"
#include "ui/gui/widgets.h"
#include "ui/session/session.h"

namespace pelage {
namespace {

namespace fs = std::filesystem;

class InTheWindow : public StudioTest {
 protected:
  // Paused, so that only an edit costs a picture.
  void start(const std::string& input, const std::vector<std::string>& assignments = {},
             glm::ivec2 size = {560, 540}, int scale = 1) {
    window.reset();
    desktop.reset();
    desktop.emplace(scale);
    window.emplace(WindowOptions{input, assignments, size, folder.path("log.replay"), true});
    session().act(act::Pause{true});
    session().notices.clear();
    desktop->point({100, 40});
    settle();
  }

  Session& session() { return window->session(); }
  const Editor& editor() { return session().editor(); }

  void settle() {
    ASSERT_TRUE(eventually([&] { return !window->frame() || window->settled(); }));
  }
  void keys(const std::string& chord) {
    Desktop::xdotool({"key", chord});
    settle();
  }
  void enter(const std::string& words) {
    Desktop::xdotool({"type", "--delay", "0", "--", words});
    keys("Return");
  }
  glm::vec2 place(const std::string& name, glm::vec2 share = {0.5f, 0.5f}) {
    const std::optional<Area> area = placeOf(name);
    if (!area) fail("the window does not show \"{}\"", name);
    return area->at(share);
  }
  void click(const std::string& name, glm::vec2 share = {0.5f, 0.5f}) {
    desktop->point(place(name, share));
    Desktop::xdotool({"click", "--delay", "0", "1"});
    settle();
  }
  void dragBetween(glm::vec2 from, glm::vec2 to, const char* button = "1") {
    desktop->point(from);
    Desktop::xdotool({"mousedown", button});
    desktop->point(to);
    Desktop::xdotool({"mouseup", button});
    settle();
  }
  void drag(const std::string& name, glm::vec2 from, glm::vec2 to, const char* button = "1") {
    dragBetween(place(name, from), place(name, to), button);
  }
  void shave() {
    click("Shave");
    drag("view", {0.3f, 0.45f}, {0.7f, 0.5f});
  }

  Image pictureAfter(int steps = 0) {
    session().act(act::Seek());
    for (int i = 0; i < steps; ++i) session().act(act::Step());
    return session().advance(0)->read();
  }
  std::string errors() {
    std::string all;
    for (const Notices::Notice& notice : session().notices.all()) {
      if (notice.kind == Notices::Kind::Error) all += notice.text;
    }
    return all;
  }

  std::optional<Desktop> desktop;
  std::optional<Window> window;
};
using SlowInTheWindow = InTheWindow;

TEST_F(InTheWindow, EachNamedSliderChangesThePicture) {
  start(gem, kQuickCoat, {440, 580});
  Image before = pictureAfter(4);
  for (const char* key :
       {"sway.amplitude", "sway.speed", "sway.frequency", "fur.gravity", "fur.friction",
        "fur.stiffness", "fur.width", "fur.length", "fur.count", "wind.strength"}) {
    const Value old = valueOf(editor().scene(), key);
    drag(key, {0.4f, 0.5f}, {0.55f, 0.5f});
    EXPECT_NE(valueOf(editor().scene(), key), old) << key;
    const Image after = pictureAfter(4);
    EXPECT_GT(pixelsDiffering(std::exchange(before, after), after), 10) << key;
  }
  EXPECT_FALSE(editor().keptScene().settings.camera.position) << "a panel moved the camera";
  EXPECT_EQ(errors(), "");
}

TEST_F(InTheWindow, ARampGetsAStopAndEscapeClosesItsEditor) {
  start(gem, kQuickCoat);
  click("search");
  enter("fur.ramp");
  click("fur.ramp");
  click("ramp stops");
  EXPECT_NE(layerSettings(editor().scene(), kSubject, 0).ramp, "");
  keys("Escape");
  EXPECT_FALSE(ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup));
}

TEST_F(InTheWindow, CtrlClickAndTheButtonFocusOnTheModel) {
  start(gem, kQuickCoat);
  const CameraSettings& camera = editor().scene().settings.camera;
  Desktop::xdotool({"keydown", "ctrl"});
  click("view");
  Desktop::xdotool({"keyup", "ctrl"});
  const std::optional<float> focus = camera.focus;
  ASSERT_TRUE(focus);
  keys("ctrl+z");
  EXPECT_FALSE(camera.focus);
  EXPECT_FALSE(camera.fstop);

  click("search");
  enter("camera.focus");
  click("pick focus");
  click("view");
  EXPECT_EQ(camera.focus, focus);
  drag("view", {0.5f, 0.5f}, {0.55f, 0.5f});
  EXPECT_EQ(camera.focus, focus) << "the button lasts for one click";
}

TEST_F(InTheWindow, AStrokeKeepsItsShapeThoughItAllArrivesInOneFrameAndCtrlInvertsIt) {
  start(gem, kQuickCoat, {700, 700});
  click("Groom");
  click("Puff");
  Desktop::xdotool({"keydown", "ctrl"});
  desktop->point(place("view", {0.42f, 0.45f}));
  Desktop::xdotool({"mousedown", "1"});
  for (const glm::vec2 corner : {glm::vec2(0.42f, 0.58f), {0.58f, 0.58f}, {0.58f, 0.45f}}) {
    desktop->point(place("view", corner));
  }
  Desktop::xdotool({"mouseup", "1", "keyup", "ctrl"});
  settle();
  Bounds path;
  for (const Dab& dab : editor().scene().objects[0].paint) path.add(dab.centre);
  EXPECT_GT(path.size().y, 0.2f);
  EXPECT_EQ(editor().history().undoNames(9), std::vector<std::string>{"Puff, inverted"});
  EXPECT_FALSE(editor().scene().settings.camera.focus);

  click("Colour");
  const Colour first = editor().brush().colour;
  click("eyedropper");
  click("view");
  EXPECT_NE(editor().brush().colour, first);
  EXPECT_EQ(editor().history().undoNames(9).size(), 1U) << "the eyedropper's click painted";
}

TEST_F(SlowInTheWindow, APartIsTickedForSway) {
  start(gem, kQuickCoat, {560, 900});
  session().set("sway.amplitude", 0.1f);
  click("Groom");
  const auto rig = [&] { return editor().stage().assets()[0].model->swayRig; };
  click("sway bottom");
  ASSERT_NE(rig(), nullptr);
  EXPECT_EQ(rig()->swayingParts, std::vector({true, false}));
  click("sway bottom");
  EXPECT_EQ(rig(), nullptr);
  EXPECT_EQ(errors(), "");
}

TEST_F(InTheWindow, AKeyedSliderIsMarkedAndSetsAKeyframe) {
  Scene scene = openScene(gem, kQuickCoat);
  scene.keyframes["fur.gravity"] = {{0, 2.f}, {4, 12.f}};
  saveScene(scene, folder.path("keyed.toml"));
  start(folder.path("keyed.toml"), {}, {440, 580});
  session().act(act::Seek{2});
  settle();
  EXPECT_TRUE(placeOf("keyed fur.gravity"));
  EXPECT_FALSE(placeOf("keyed fur.friction"));
  drag("fur.gravity", {0.4f, 0.5f}, {0.45f, 0.5f});
  const std::vector<Keyframe> track = editor().scene().keyframes.at("fur.gravity");
  ASSERT_EQ(track.size(), 3U);
  EXPECT_EQ(track[1].time, 2);
  EXPECT_NE(track[1].value, Value(7.f));
  keys("ctrl+z");
  EXPECT_EQ(editor().scene(), scene);
}

TEST_F(InTheWindow, AnObjectIsClickedAndMovedByItsGizmoAndByKeys) {
  start(gem, kQuickCoat, {760, 540});
  const auto model = [&] { return objectSettings(editor().scene(), 0).model; };
  session().act(act::Zoom{-4});
  settle();
  click("view");
  ASSERT_EQ(editor().selection().objectName, "subject");
  const glm::vec2 arrow = place("transform move-y 0 0");
  dragBetween(arrow, arrow - glm::vec2(0, 30));
  const glm::vec3 lifted = model().position;
  EXPECT_GT(lifted.y, 0.1f);
  EXPECT_EQ(glm::vec2(lifted.x, lifted.z), glm::vec2(0));

  for (const bool cancelled : {true, false}) {
    desktop->point(place("view"));
    keys("r");
    desktop->point(place("view", {0.6f, 0.5f}));
    settle();
    cancelled ? keys("Escape") : click("view", {0.6f, 0.5f});
    EXPECT_EQ(model().rotation.y == 0, cancelled);
  }
  keys("ctrl+z");
  EXPECT_EQ(model().rotation.y, 0);
  EXPECT_EQ(model().position, lifted);

  keys("shift+d");
  click("eye subject");
  EXPECT_FALSE(model().visible);
  click("object name");
  enter("twin");
  EXPECT_EQ(editor().scene().objects.at(1).name, "twin");
  keys("Delete");
  EXPECT_EQ(editor().scene().objects.size(), 1U);
  EXPECT_EQ(errors(), "");
}

TEST_F(InTheWindow, KeyframesAreSetWithOneClickAndMovedAndDeletedOnTheTimeline) {
  start(gem, kQuickCoat, {900, 540});
  const auto& tracks = editor().scene().keyframes;
  EXPECT_TRUE(placeOf("Scene's camera"));
  EXPECT_FALSE(placeOf("frame guide"));
  click("key fur.gravity");
  click("key camera");
  EXPECT_NEAR(static_cast<float>(editor().viewSize().x) / editor().viewSize().y, 16.f / 9, 0.01f);
  click("scrubber", {0.4f, 0.5f});
  drag("view", {0.5f, 0.5f}, {0.6f, 0.5f});
  EXPECT_TRUE(placeOf("Free view"));
  EXPECT_FALSE(placeOf("frame guide"));
  click("key camera");
  EXPECT_TRUE(placeOf("Scene's camera") && placeOf("frame guide"));
  EXPECT_NEAR(tracks.at("camera.position").at(1).time, 2, 0.04);

  const glm::vec2 second = place("keyframe 1 ");
  dragBetween(second, {place("scrubber", {0.8f, 0}).x, second.y});
  EXPECT_NEAR(tracks.at("camera.target").at(1).time, 4, 0.07);
  click("lanes");
  click("keyframe 0 object.subject.fur.gravity");
  EXPECT_EQ(editor().stage().time(), 0);
  keys("Delete");
  EXPECT_FALSE(tracks.contains("object.subject.fur.gravity"));
  EXPECT_EQ(tracks.at("camera.position").size(), 2U);
  EXPECT_EQ(errors(), "");
}

TEST_F(InTheWindow, AGpuResetIsReportedAndKeepsThePaintAndItsUndo) {
  start(gem, kQuickCoat);
  const Image bare = pictureAfter();
  shave();
  const Image shaved = pictureAfter();
  ASSERT_GT(pixelsDiffering(bare, shaved), 100);
  session().act(act::UseQuality{Quality::Medium});
  session().startTake(folder.path("take_%04d.png"), 10);

  reportGpuReset();
  window->frame();
  desktop->point({100, 40});
  settle();
  EXPECT_TRUE(mentions(errors(), {"GPU was reset", "work is kept", "low quality"}));
  EXPECT_FALSE(session().output().busy());
  EXPECT_EQ(desktop->title(), "gem* - Pelage");
  EXPECT_EQ(pixelsDiffering(shaved, pictureAfter()), 0);
  keys("ctrl+z");
  EXPECT_EQ(pixelsDiffering(bare, pictureAfter()), 0);
}

TEST_F(InTheWindow, AGpuThatKeepsResettingClosesItAndTheWorkIsOfferedAgain) {
  start(gem, kQuickCoat);
  session().set("fur.length", 0.125f);
  const std::string error = errorFrom([&] {
    for (int i = 0; i < 3; ++i) {
      reportGpuReset();
      window->frame();
    }
  });
  EXPECT_TRUE(mentions(error, {"GPU was reset", "unsaved work is kept"}));
  start(gem, kQuickCoat);
  click("Recover");
  EXPECT_EQ(valueOf(editor().scene(), "fur.length"), Value(0.125f));
}

TEST_F(InTheWindow, WorkIsPaintedUndoneSavedMovedAndReopened) {
  const std::string first = folder.path("first.toml");
  saveScene(openScene(gem, kQuickCoat), first);
  start(first);
  const Image bare = pictureAfter();
  shave();
  const Image shaved = pictureAfter();
  EXPECT_GT(pixelsDiffering(bare, shaved), 100);
  EXPECT_EQ(desktop->title(), "first* - Pelage");
  keys("ctrl+z");
  EXPECT_EQ(pixelsDiffering(bare, pictureAfter()), 0);
  keys("ctrl+shift+z");
  EXPECT_EQ(pixelsDiffering(shaved, pictureAfter()), 0);

  drag("view", {0.5f, 0.5f}, {0.6f, 0.55f}, "3");
  const Image kept = pictureAfter();
  EXPECT_GT(pixelsDiffering(shaved, kept), 100);
  keys("ctrl+shift+s");
  enter("work/my coat");
  EXPECT_EQ(desktop->title(), "my coat - Pelage");
  fs::rename(folder.path("work"), folder.path("moved"));
  keys("ctrl+o");
  enter(folder.path("moved/my coat.toml"));
  EXPECT_EQ(editor().openings(), 1);
  EXPECT_EQ(pixelsDiffering(kept, pictureAfter()), 0);
  EXPECT_EQ(Preferences::load().recent.at(0), folder.path("moved/my coat.toml"));
}

TEST_F(InTheWindow, AMissingFfmpegIsSaidBeforeAVideoIsAskedFor) {
  start(gem, kQuickCoat);
  desktop->point(place("Record"));
  Desktop::xdotool({"click", "1"});
  {
    const ScopedVariable noPrograms("PATH", folder.path().c_str());
    settle();
  }
  EXPECT_TRUE(placeOf("no ffmpeg"));
  click("render format");
  click("render format 3");
  EXPECT_FALSE(placeOf("no ffmpeg")) << "a PNG sequence needs none";
  click("Render…");
  EXPECT_TRUE(session().fileRequest);
}

TEST_F(InTheWindow, AnExportIsWrittenWithNoScrollingInASmallWindow) {
  start(gem, kQuickCoat, {640, 480});
  click("Export");
  click("Export…");
  Desktop::xdotool({"key", "Return"});
  ASSERT_TRUE(eventually([&] { return window->frame() && session().output().busy(); }));
  window->frame();
  EXPECT_FALSE(placeOf("file name"));
  EXPECT_TRUE(session().output().busy() && session().output().job() == nullptr)
      << "the dialog must leave the screen before the slow work begins";
  ASSERT_TRUE(eventually([&] { return window->frame() && !session().output().busy(); }));
  EXPECT_TRUE(readFile(folder.path("work/gem.usda")).starts_with("#usda"));
}

TEST_F(InTheWindow, ScaleTwoResizeMinimiseAndClick) {
  std::vector<std::string> green = kQuickCoat;
  green.insert(green.end(), {"sky.colour=#00c000", "fur.count=0"});
  start(gem, green, {400, 260}, 2);
  const auto fillsTheView = [&] {
    for (const float corner : {0.02f, 0.98f}) {
      const unsigned colour = desktop->colourAt(place("view", {corner, 1 - corner}));
      EXPECT_GT((colour >> 8U) & 255U, 2 * (colour >> 16U)) << std::hex << colour;
    }
  };
  EXPECT_EQ(placeOf("play")->size().y, 48);
  EXPECT_EQ(place("Record").x, 600);
  fillsTheView();
  desktop->resize({900, 600});
  settle();
  EXPECT_GT(place("play").y, 540);
  fillsTheView();

  desktop->setMinimised(true);
  session().act(act::Pause{false});
  for (int i = 0; i < 2; ++i) window->frame();
  EXPECT_EQ(editor().stage().time(), 0);
  session().act(act::Pause{true});
  desktop->setMinimised(false);
  settle();
  click("step");
  EXPECT_NEAR(editor().stage().time(), Stage::kStep, 1e-4);
  fillsTheView();
}

TEST(StartingTheWindow, SaysWhyNotWithoutADisplay) {
  const Outcome outcome = runPelage({"furball", "--set", "fur.count=0"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(mentions(outcome.err, {"cannot open a window", "pelage render"}));
}

TEST(StartingTheWindow, SaysWhyNotWithAnOldDriver) {
  const Desktop desktop;
  const Outcome outcome = runPelage(
      {"furball", "--set", "fur.count=0"}, "/",
      {fmt::format("DISPLAY={}", std::getenv("DISPLAY")), "MESA_GL_VERSION_OVERRIDE=4.1"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(mentions(outcome.err, {"OpenGL 4.5", "driver"}));
}

TEST_F(SlowInTheWindow, TheViewerConventionsHold) {
  start(gem, kQuickCoat);
  const auto camera = [&] { return editor().stage().camera(editor().viewSize()); };
  const auto distance = [&] { return glm::distance(camera().position, camera().target); };
  const Camera first = camera();
  const float far = distance();
  drag("view", {0.5f, 0.5f}, {0.8f, 0.5f});
  EXPECT_GT(glm::distance(camera().position, first.position), 1);
  EXPECT_NEAR(distance(), far, 1e-3);
  Desktop::xdotool({"click", "4"});
  settle();
  EXPECT_LT(distance(), 0.95f * far);
  drag("view", {0.5f, 0.5f}, {0.8f, 0.5f}, "2");
  EXPECT_GT(glm::distance(camera().target, first.target), 0.3f);
  keys("f");
  EXPECT_LT(glm::distance(camera().target, first.target), 0.01f);
  keys("period");
  EXPECT_GT(editor().stage().time(), 0);
  keys("r");
  EXPECT_EQ(editor().stage().time(), 0);
  drag("scrubber", {0.1f, 0.5f}, {0.5f, 0.5f});
  EXPECT_NEAR(editor().stage().time(), 2.5, 0.3);
  keys("Tab");
  EXPECT_EQ(editor().viewSize(), glm::ivec2(560, 540));
  keys("h");
  EXPECT_TRUE(placeOf("Close"));
  keys("F12");
  keys("F12");
  EXPECT_TRUE(isFile(folder.path("work/gem-001.png")) && isFile(folder.path("work/gem-002.png")));
  keys("F5");
  keys("space");
  EXPECT_FALSE(editor().paused());
  EXPECT_EQ(errors(), "");
  keys("ctrl+q");
  EXPECT_TRUE(session().finished());
}

TEST_F(SlowInTheWindow, ControlsTypeResetAndToggleAndTheLogReplays) {
  start(gem, kQuickCoat, {640, 600});
  click("fur.gravity");
  enter("-3.5");
  EXPECT_EQ(valueOf(editor().scene(), "fur.gravity"), Value(-3.5f));
  click("fur.gravity");
  enter("5000");
  EXPECT_TRUE(mentions(errors(), {"fur.gravity"}));
  click("close notice");
  click("reset fur.gravity");
  EXPECT_FALSE(editor().unsaved());
  click("search");
  enter("frizz");
  drag("fur.frizz", {0.2f, 0.5f}, {0.6f, 0.5f});
  click("Groom");
  click("part top");
  EXPECT_EQ(editor().stage().assets()[0].grooms[0]->furredParts(), std::vector({false, true}));
  click("mirror X");
  shave();
  EXPECT_EQ(errors(), "");

  const Scene scene = openScene(gem, kQuickCoat);
  Editor again(scene, loadAssets(scene));
  again.apply(act::Resize{editor().viewSize()});
  Replay(folder.path("log.replay")).play(again, 1e6);
  EXPECT_EQ(again.scene(), editor().scene());
}

TEST_F(SlowInTheWindow, ATickShowsOrHidesAPart) {
  const std::string hull = "o UCX_a,b\nv 3 0 0\nv 0 3 0\nv 0 0 3\nf -3 -2 -1\n";
  start(folder.write("hull.obj", std::string(kGemObj) + hull), kQuickCoat, {560, 900});
  const auto assets = [&] { return editor().stage().assets()[0]; };
  click("Groom");
  EXPECT_EQ(assets().model->triangles.size(), 8U);
  click("show UCX_a,b");
  EXPECT_EQ(assets().grooms[0]->furredParts(), std::vector({true, true, false}));
  click("part UCX_a,b");
  click("show top");
  EXPECT_EQ(assets().model->triangles.size(), 5U);
  EXPECT_EQ(assets().grooms[0]->furredParts(), std::vector({true, true}));
  click("show top");
  click("show UCX_a,b");
  EXPECT_EQ(assets().model->triangles.size(), 8U);
  EXPECT_EQ(assets().grooms[0]->furredParts(), std::vector({true, true}));
  EXPECT_EQ(errors(), "");
}

TEST_F(SlowInTheWindow, ADroppedEnvironmentLightsTheSceneAndOneUndoTakesItBack) {
  start(gem, kQuickCoat);
  const Scene before = editor().scene();
  const std::string sky = folder.write("空.hdr", "#?RADIANCE\n\n-Y 1 +X 1\n\x80\x40\x20\x81");
  desktop->drop(sky, [&] { window->frame(); });
  window->frame();
  settle();
  EXPECT_EQ(editor().scene().settings.sky.environment, sky);
  EXPECT_EQ(editor().scene().settings.sun.intensity, 0);
  EXPECT_NE(editor().stage().assets()[0].environment, nullptr);
  keys("ctrl+z");
  EXPECT_EQ(editor().scene(), before);
  EXPECT_EQ(errors(), "");
}

TEST_F(SlowInTheWindow, ADroppedFileOpensOrIsAddedAndUnsavedWorkIsAskedAbout) {
  start(gem, kQuickCoat);
  shave();
  const Scene painted = editor().scene();
  const auto drop = [&](const std::string& path) {
    desktop->drop(path, [&] { window->frame(); });
    window->frame();
    settle();
  };
  keys("ctrl+q");
  keys("Escape");
  EXPECT_FALSE(session().finished());
  drop(folder.write("bad.obj", "f 1 2 3"));
  click("Open");
  click("Don't save");
  EXPECT_TRUE(mentions(errors(), {"bad.obj"}));
  EXPECT_EQ(editor().scene(), painted);

  drop(folder.write("狐.obj", kGemObj));
  click("Open");
  click("Save");
  keys("Return");
  EXPECT_EQ(loadScene(folder.path("work/gem.toml")).objects[0].paint, painted.objects[0].paint);
  EXPECT_EQ(session().name(), "狐");

  drop(gem);
  click("Add");
  EXPECT_EQ(editor().scene().objects.at(0).name, "狐");
  EXPECT_EQ(editor().scene().objects.at(1).name, "gem");
  EXPECT_EQ(errors(), "");
}

TEST_F(SlowInTheWindow, LessonsAskAboutTheUsersWorkButNotAboutTheirOwn) {
  start(gem, kQuickCoat, {440, 860});
  const auto value = [&](const char* key) { return formatValue(valueOf(editor().scene(), key)); };
  const auto learn = [&](const char* lesson) {
    click(lesson);
    window->frame();  // in which the tab finds its scene open
    settle();
  };
  session().set("fur.length", 0.3f);
  click("Learn");
  const Scene own = editor().scene();
  learn("Start");
  EXPECT_EQ(value("sway.fit"), "flag");
  learn("End the lesson");
  EXPECT_EQ(editor().scene(), own);
  click("learn on The flag");
  click("Start");
  click("Cancel");
  EXPECT_EQ(editor().input(), gem);

  click("Start");
  learn("Don't save");
  EXPECT_EQ(editor().stage().assets()[0].model->vertices.size(), 4U);
  learn("Next step");
  EXPECT_EQ(value("object.cloth.sway.mask"), "none");
  EXPECT_EQ(desktop->title(), "flag - Pelage");

  learn("Wind turns with the object");
  EXPECT_EQ(editor().input(), "tufts");
  EXPECT_EQ(value("sway.space"), "object");
  learn("lesson Cured");
  EXPECT_EQ(value("sway.space"), "world");

  session().set("wind.strength", 9.f);
  window->frame();
  click("Stale lighting");
  EXPECT_TRUE(session().question);
  EXPECT_EQ(errors(), "");
}

TEST_F(SlowInTheWindow, RecordingAsksBeforeReplacingAndCancelsCleanly) {
  const std::string video = folder.write("work/gem.mp4", "earlier");
  start(gem, kQuickCoat, {640, 900});
  click("Record");
  for (const char* side : {"record.width", "record.height"}) {
    click(side);
    enter("96");
  }
  const auto render = [&] {
    click("Render…");
    keys("Return");
  };
  render();
  click("Cancel");
  EXPECT_FALSE(session().output().busy());
  render();
  click("Replace");
  click("Cancel##job");
  EXPECT_FALSE(session().output().busy());
  EXPECT_EQ(readFile(video), "earlier");

  click("record.duration");
  enter("0.2");
  click("split view");
  render();
  click("Replace");
  ASSERT_TRUE(eventually([&] { return window->frame() && !session().output().busy(); }));
  EXPECT_EQ(readFile(video).substr(4, 4), "ftyp");

  click("Live take…");
  enter("take");
  drag("view", {0.5f, 0.5f}, {0.6f, 0.5f});
  click("Stop and save");
  EXPECT_EQ(errors(), "");
  EXPECT_EQ(readFile(folder.path("work/take.mp4")).substr(4, 4), "ftyp");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path("work")), {}), 3);
}

TEST_F(SlowInTheWindow, AKillDuringASaveLeavesTheEarlierFileAndTheWorkIsOfferedAgain) {
  // So much paint, far from the model, that a save takes a while.
  Scene scene = openScene(gem, kQuickCoat);
  constexpr std::size_t kDabs = 60'000;
  scene.objects[0].paint.resize(kDabs, {.centre = {9, 9, 9}, .radius = 0.01f});
  const std::string path = folder.path("work/coat.toml");
  saveScene(scene, path);
  const std::string earlier = readFile(path);
  const auto saving = [&] {
    return std::distance(fs::directory_iterator(folder.path("work")), {}) > 2;
  };
  desktop.emplace();
  Preferences{Quality::Low}.save();  // or a notice would lie over the model
  {
    const Child program({PELAGE_PROGRAM, path, "--size", "560x400"});
    ASSERT_TRUE(eventually([&] { return desktop->title() == "coat - Pelage"; }));
    desktop->point({160, 190});
    Desktop::xdotool({"key", "space", "3", "click", "1"});
    ASSERT_TRUE(eventually([&] {
      return fs::exists(config.path("pelage/recovery")) &&
             std::ranges::any_of(
                 fs::directory_iterator(config.path("pelage/recovery")),
                 [](const auto& entry) { return entry.path().filename().c_str()[0] != '.'; });
    }));
    EXPECT_FALSE(findLostWork()) << "its owner is still running";
    const Child press({"xdotool", "key", "ctrl+s"});
    const auto end = std::chrono::steady_clock::now() + std::chrono::minutes(1);
    while (!saving() && std::chrono::steady_clock::now() < end) {
    }
  }
  // The kill may lose its race, and then the whole of the new file is there.
  const bool interrupted = saving();
  RecordProperty("interrupted", interrupted ? "yes" : "no");
  EXPECT_EQ(loadScene(path).objects[0].paint.size(), kDabs + (interrupted ? 0 : 1));
  if (!interrupted) return;
  EXPECT_TRUE(readFile(path) == earlier);

  start(gem, kQuickCoat);
  click("Recover");
  EXPECT_EQ(editor().scene().objects[0].paint.size(), kDabs + 1);
  EXPECT_EQ(desktop->title(), "coat* - Pelage");
  keys("ctrl+s");
  EXPECT_FALSE(findLostWork());
}

}  // namespace
}  // namespace pelage
