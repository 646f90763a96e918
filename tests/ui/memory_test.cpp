#include "stage/gpu_room.h"
#include "studio.h"
#include "support/environment.h"
#include "ui/session/session.h"

namespace pelage {
namespace {

class SmallGpu : public StudioTest {
 protected:
  void open(const char* mib, const std::vector<std::string>& more) {
    const ScopedVariable memory("PELAGE_GPU_MEMORY", mib);
    context.emplace(true);
    std::vector<std::string> assignments = kQuickCoat;
    assignments.insert(assignments.end(), more.begin(), more.end());
    session.emplace(loadingOf(gem, assignments)(), gem);
    session->chooseQuality(Quality::High);
    session->act(act::Pause{true});
    session->notices.clear();
  }

  // What the user is told, once a picture has been drawn within the budget.
  std::string afterDrawing() {
    do {
      EXPECT_NE(session->advance(0), nullptr);
      EXPECT_LE(static_cast<std::size_t>(gpuUsage().bytes), gpuBudget());
    } while (session->editor().changing() || session->output().busy());
    session->release();
    return takeNotices();
  }

  std::string takeNotices() {
    std::string all;
    for (const Notices::Notice& notice : session->notices.all()) all += notice.text;
    session->notices.clear();
    return all;
  }

  std::optional<Context> context;
  std::optional<Session> session;
};

TEST_F(SmallGpu, TheViewStepsDownToFitAndBackUpAndTheSceneIsUnchanged) {
  open("300", {});
  session->act(act::Resize{{320, 180}});
  EXPECT_EQ(afterDrawing(), "");
  EXPECT_EQ(session->editor().quality(), Quality::High);

  session->act(act::Resize{{3840, 2160}});
  EXPECT_TRUE(mentions(afterDrawing(), {"quality, to fit", "300 MiB"}));
  EXPECT_NE(session->editor().quality(), Quality::High);
  session->act(act::Resize{{320, 180}});
  EXPECT_EQ(afterDrawing(), "");
  EXPECT_EQ(session->editor().quality(), Quality::High);

  session->set("fur.width", 1e-5f);  // or the few that are drawn would be widened to fill the view
  session->set("fur.count", 20'000'000);
  EXPECT_TRUE(mentions(afterDrawing(), {"medium quality"}));
  EXPECT_EQ(valueOf(session->editor().keptScene(), "fur.count"), Value(20'000'000));
}

TEST_F(SmallGpu, AWindowThatFitsAtNoQualityIsDrawnAtTheLightest) {
  open("48", {"render.shadow_size=256"});
  session->act(act::Resize{{64, 36}});
  session->set("fur.width", 1e-5f);
  session->set("fur.lod", false);
  session->set("fur.count", 50'000);
  EXPECT_EQ(afterDrawing(), "");
  EXPECT_EQ(session->editor().quality(), Quality::High);

  session->act(act::Resize{{3840, 2160}});
  EXPECT_EQ(session->editor().quality(), Quality::Low);
  EXPECT_TRUE(mentions(takeNotices(), {"36 MiB to spare"}));
}

TEST_F(SmallGpu, ARecordingThatWouldNotFitIsRefusedAndTheViewCarriesOn) {
  open("150", {});
  session->act(act::Resize{{320, 180}});
  session->render({.path = folder.path("big.png"), .size = {4000, 4000}});
  EXPECT_TRUE(mentions(afterDrawing(), {"GPU memory", "--size"}));
  EXPECT_FALSE(session->output().busy());
}

TEST_F(SmallGpu, ASceneThatFitsAtNoQualityIsRefused) {
  EXPECT_TRUE(mentions(errorFrom([&] { open("4", {}); }), {"GPU memory", "3 MiB to spare"}));
}

}  // namespace
}  // namespace pelage
