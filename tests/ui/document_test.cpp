// A scene as a document: changed from outside, shared by two windows, saved and recovered.
#include <thread>

#include "core/files.h"
#include "settings/scene_file.h"
#include "studio.h"
#include "ui/session/session.h"

namespace pelage {
namespace {

constexpr std::string_view kMine = R"(# Approved on Tuesday
fur.count = 0
[keyframes]
wind.strength = [[0, 2], [4, 12]]  # gust on the beat
[object.gem]
file = "gem.obj"
# [object.other]
)";
constexpr std::string_view kAdded = "[object.added]\nfile = 'gem.obj'\n";

class Document : public HeadlessStudioTest {
 protected:
  std::unique_ptr<Session> open(const std::vector<std::string>& assignments = {}) {
    auto session = std::make_unique<Session>(loadingOf(path, assignments)(), path);
    session->act(act::Pause{true});
    session->act(act::Resize{{16, 16}});
    return session;
  }
  // Long enough to look at the file, and then until anything that is loading is on stage.
  static void wait(Session& session) {
    session.advance(10);
    while (session.editor().loading()) {
      std::this_thread::yield();
      session.advance(10);
    }
  }
  static void edit(Session& session, const std::string& assignment) {
    session.act(act::Set{assignment});
    session.release();
  }
  static void answer(Session& session, std::string_view label) {
    ASSERT_TRUE(session.question);
    const Question question = *std::exchange(session.question, {});
    const auto given = std::ranges::find(question.answers, label, &Question::Answer::label);
    ASSERT_NE(given, question.answers.end()) << question.title;
    if (given->then) given->then();
    wait(session);
  }
  void write(std::string_view more) { folder.write("work/mine.toml", std::string(kMine) += more); }

  std::string path = folder.write("work/mine.toml", kMine);
  std::string earlier = folder.path("work/mine.earlier.toml");
};

TEST_F(Document, AnOpenedEnvironmentTakesTheSunsPlaceInOneStepOfUndo) {
  const auto session = open();
  const Scene before = session->editor().scene();
  const auto drop = [&](std::string_view bytes) {
    session->open(folder.write("work/sky.HDR", bytes));
    session->release();
    wait(*session);
  };
  drop("#?RADIANCE\n\n-Y 1 +X 1\n");
  EXPECT_EQ(session->editor().scene(), before) << "a damaged one changes nothing";
  drop("#?RADIANCE\n\n-Y 1 +X 1\n\x80\x80\x80\x81");
  EXPECT_NE(session->editor().stage().assets()[0].environment, nullptr);
  EXPECT_EQ(session->editor().scene().settings.sun.intensity, 0);
  session->act(act::Undo());
  EXPECT_EQ(session->editor().scene(), before);

  session->useEnvironment("studio");
  session->useEnvironment("");
  EXPECT_EQ(session->editor().scene(), before);
}

TEST_F(Document, ADroppedGroomGoesOnTheModelAndIsOfferedTheScaleThatFits) {
  const auto session = open();
  const Scene before = session->editor().scene();
  session->drop(
      {folder.write("cm.obj", "v 0 100 0\nv 0 150 0\nv 50 50 0\nv 99 99 0\nl 1 2\nl 3 4\n")});
  answer(*session, "Add a layer");
  ASSERT_TRUE(session->question);
  EXPECT_TRUE(mentions(session->question->text, {"cm.obj", "units", "fur.groom_scale=0.01"}));
  answer(*session, "Fit it");
  EXPECT_FALSE(session->question);
  EXPECT_EQ(layerSettings(session->editor().scene(), 0, 1).groom.fileScale, 0.01f);
  EXPECT_EQ(session->editor().stage().readStrands(0, {.layer = 1}).ids.size(), 2U);
  session->act(act::Undo());
  session->act(act::Undo());
  EXPECT_EQ(session->editor().scene(), before);
}

TEST_F(Document, AGroomDroppedWithAModelOpensOnIt) {
  const auto session = open();
  const std::string groom = folder.write("one.obj", "v 0 1 0\nv 0 2 0\nl 1 2\n");
  session->drop({groom, gem});
  wait(*session);
  EXPECT_EQ(session->editor().input(), gem);
  EXPECT_EQ(session->counts().strands, 1U);
}

TEST_F(Document, AnOutsideEditIsReadAndSurvivesASave) {
  const auto session = open({"sun.intensity=3"});
  session->act(act::Seek{2});
  session->act(act::Orbit{{0.3f, 0}});
  session->act(act::Compare{true});
  const CameraSettings view = session->editor().keptScene().settings.camera;
  write(kAdded);
  wait(*session);
  EXPECT_FALSE(session->question);
  EXPECT_EQ(session->editor().stage().scene().objects.size(), 2U);
  EXPECT_EQ(session->editor().scene().settings.sun.intensity, 3);
  EXPECT_EQ(session->editor().keptScene().settings.camera, view);
  EXPECT_TRUE(session->editor().comparing());
  EXPECT_NEAR(session->editor().stage().time(), 2, 1e-6);
  session->save();
  EXPECT_EQ(loadScene(path).objects.size(), 2U);
}

TEST_F(Document, ASaveThatComesBeforeTheEditIsNoticedAsks) {
  const auto session = open();
  write(kAdded);
  session->save();
  EXPECT_TRUE(session->question);
  EXPECT_EQ(loadScene(path).objects.size(), 2U);
}

TEST_F(Document, WithUnsavedWorkItAsksAndReloadingCanBeUndone) {
  const auto session = open();
  edit(*session, "sun.intensity=3");
  write("model.spin = 10\n");
  wait(*session);
  EXPECT_EQ(valueOf(session->editor().scene(), "sun.intensity"), Value(3.f));
  answer(*session, "Reload");
  EXPECT_EQ(session->editor().scene(), loadScene(path));
  EXPECT_FALSE(session->editor().unsaved());
  session->act(act::Undo());
  EXPECT_EQ(valueOf(session->editor().scene(), "sun.intensity"), Value(3.f));
}

TEST_F(Document, TwoWindowsCannotEraseEachOther) {
  saveScene(loadScene(path), path);
  const auto first = open();
  const auto second = open();
  edit(*first, "sun.intensity=3");
  edit(*second, "sun.intensity=4");
  first->save();
  wait(*second);
  answer(*second, "Keep mine");
  EXPECT_FALSE(second->question) << "it asks once for each change";
  second->save();
  answer(*second, "Replace");
  EXPECT_EQ(loadScene(path).settings.sun.intensity, 4);
  EXPECT_EQ(loadScene(earlier).settings.sun.intensity, 3);
}

TEST_F(Document, AFileThatGoesBadLeavesTheSceneUntilItMends) {
  const auto session = open();
  write("[object.");
  wait(*session);
  EXPECT_TRUE(mentions(session->notices.all().back().text, {"mine.toml:8"}));
  EXPECT_EQ(session->editor().scene().objects.size(), 1U);
  write(kAdded);
  wait(*session);
  EXPECT_EQ(session->editor().scene().objects.size(), 2U);
}

TEST_F(Document, CommentsAreKeptInTheEarlierFileOnce) {
  const auto session = open();
  for (const char* assignment : {"sun.intensity=3", "sun.intensity=4"}) {
    edit(*session, assignment);
    session->save();
  }
  open()->save();
  EXPECT_EQ(readFile(earlier), kMine);
  EXPECT_FALSE(isFile(folder.path("work/mine.earlier-2.toml")));

  write("# more notes\n");
  open()->save();
  EXPECT_EQ(readFile(earlier), kMine);
  EXPECT_TRUE(mentions(readFile(folder.path("work/mine.earlier-2.toml")), {"more notes"}));
}

TEST_F(Document, AFailedSaveLeavesTheWorkUnsaved) {
  const auto session = open();
  edit(*session, "sun.intensity=3");
  std::filesystem::rename(folder.path("work"), folder.path("away"));
  session->save();
  EXPECT_TRUE(session->editor().unsaved());
  EXPECT_EQ(readFile(folder.path("away/mine.toml")), kMine);
}

TEST_F(Document, AKeyedSettingIsKeyedNowAsOneStepOfUndo) {
  const auto session = open();
  const Scene before = session->editor().scene();
  session->act(act::Seek{1});
  session->act(act::Pause{false});
  for (const float strength : {5.f, 6.f, 7.f}) {
    session->set("wind.strength", strength);
    session->advance(0.05);
  }
  session->release();
  EXPECT_EQ(session->editor().scene().keyframes.at("wind.strength"),
            (std::vector<Keyframe>{{0, 2.f}, {1, 7.f}, {4, 12.f}}));
  session->act(act::Undo());
  EXPECT_EQ(session->editor().scene(), before);

  session->act(act::Seek{2});
  session->act(parseAction("unkey wind.strength"));
  EXPECT_TRUE(session->editor().scene().keyframes.empty());
  EXPECT_EQ(session->editor().scene().settings.wind.strength, 7);
}

TEST_F(Document, ACancelledSequenceIsCarriedOnAndATakeAsksBeforeReplacingIt) {
  const auto session = open();
  const RenderRequest request{folder.path("f_%d.png"), {16, 16}, 0, 0.2};
  const std::string first = folder.write("f_0.png", "written before");
  session->render(request);
  answer(*session, "Carry on");
  while (session->output().busy()) session->advance(0);
  EXPECT_EQ(readFile(first), "written before");
  EXPECT_EQ(loadImage(folder.path("f_5.png")).size, request.size);
  session->startTake(request.path, 30);
  EXPECT_TRUE(session->question);
}

TEST_F(Document, WorkOnAFileWhoseNameIsNotUtf8IsRecoveredAndSaved) {
  path = folder.write("B\xE4r/K\xF6rper.obj", kGemObj);
  {
    const auto crashed = open({"fur.count=0"});
    edit(*crashed, "sun.intensity=3");
    crashed->advance(3, false);
  }
  const auto session = open({"fur.count=0"});
  answer(*session, "Recover");
  EXPECT_EQ(session->editor().input(), path);
  session->saveAs();
  session->fileRequest.value().then(folder.path("a.toml"));
  EXPECT_EQ(loadScene(folder.path("a.toml")).objects.at(0).model, path);
  EXPECT_EQ(loadScene(folder.path("a.toml")).settings.sun.intensity, 3);
}

TEST_F(Document, RecoveredWorkAsksAboutAFileThatHasChangedSince) {
  {
    const auto crashed = open();
    edit(*crashed, "sun.intensity=3");
    crashed->advance(3, false);
  }
  write(kAdded);
  std::filesystem::last_write_time(
      path, std::filesystem::last_write_time(path) + std::chrono::seconds(5));
  const auto session = open();
  answer(*session, "Recover");
  EXPECT_TRUE(session->question);
}

}  // namespace
}  // namespace pelage
