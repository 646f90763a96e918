#include <algorithm>
#include <cmath>
#include <numeric>

#include "cli/commands.h"
#include "cli/json.h"
#include "gpu/context.h"
#include "gpu/profiler.h"
#include "gpu/sync.h"
#include "stage/gpu_room.h"
#include "ui/editor/editor.h"
#include "ui/editor/replay.h"

namespace pelage {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int kBenchFrames = 300;
constexpr int kWarmUpFrames = 30;  // lets the GPU's clocks rise
// A software renderer stops between these, once it has used its time.
constexpr int kFewestSoftwareFrames = 3;
constexpr int kMostSoftwareFrames = 30;
constexpr double kSoftwareMs = 5000;

double msBetween(Clock::time_point from, Clock::time_point to) {
  return std::chrono::duration<double, std::milli>(to - from).count();
}

// The time from each frame's end to the next. On a GPU the CPU works one frame ahead, as it does
// in the window.
std::vector<double> timeFrames(const std::function<void()>& frame, int count) {
  std::vector<double> times;
  times.reserve(count);
  waitForGpu();
  const Clock::time_point start = Clock::now();
  Clock::time_point lastEnd = start;
  const auto awaitFrame = [&](const std::optional<Fence>& fence) {
    if (!fence) return;
    fence->wait();
    const Clock::time_point now = Clock::now();
    times.push_back(msBetween(std::exchange(lastEnd, now), now));
  };
  std::optional<Fence> running;
  for (int i = 1; i <= count; ++i) {
    frame();
    awaitFrame(device().software ? Fence() : std::exchange(running, Fence()));
    if (device().software && i >= kFewestSoftwareFrames && msBetween(start, lastEnd) > kSoftwareMs)
      break;
  }
  awaitFrame(running);
  return times;
}

double percentile99(std::vector<double> times) {
  std::sort(times.begin(), times.end());
  return times[(times.size() * 99 + 99) / 100 - 1];  // by nearest rank
}

Json benchReport(glm::ivec2 size, const StageCounts& counts, const std::vector<double>& times,
                 double startupMs) {
  const auto frames = static_cast<double>(times.size());
  Json passes = Json::object();
  double furMs = 0;
  for (const PassTime& pass : profiler().passes()) {
    passes[std::string(pass.name)] = pass.totalMs / frames;
    if (pass.name.starts_with("fur")) furMs += pass.totalMs / frames;
  }
  return {{"renderer", device().renderer},
          {"size", fmt::format("{}x{}", size.x, size.y)},
          {"frames", times.size()},
          {"strands", counts.strands},
          {"strands_awake", counts.strandsAwake},
          {"strands_drawn", counts.strandsDrawn},
          {"blades_drawn", counts.bladesDrawn},
          {"frame_ms", std::accumulate(times.begin(), times.end(), 0.0) / frames},
          {"frame_p99_ms", percentile99(times)},
          {"simulate_ms", passes.value("fur solve", 0.0)},
          {"fur_ms", furMs},
          {"gpu_bytes", gpuUsage().bytes},
          {"startup_ms", startupMs},
          {"passes", passes}};
}

}  // namespace

std::string benchCommand(const Arguments& arguments, Clock::time_point started) {
  const glm::ivec2 size = arguments.size.value_or(RenderRequest().size);
  checkPictureSize({.size = size});
  Replay replay = arguments.replay.empty() ? Replay() : Replay(arguments.replay);
  const Scene scene = openScene(arguments.input, arguments.assignments);
  const SceneAssets assets = loadAssetsWithWarnings(scene);
  const Context context;
  requireRoom(gpuCost(scene, assets, size));  // or the editor would lower its quality
  Editor editor(scene, assets);
  editor.apply(act::Resize{size});
  const auto frame = [&] {
    editor.advance(Stage::kStep);
    editor.draw();
    profiler().endFrame();
  };

  editor.draw();
  waitForGpu();
  const double startupMs = msBetween(started, Clock::now());
  timeFrames(frame, device().software ? 1 : kWarmUpFrames);

  profiler().enable(true);
  profiler().reset();
  // A software renderer fits the whole replay into its few frames.
  const double pace =
      Stage::kStep + (device().software ? replay.secondsLeft() / kFewestSoftwareFrames : 0);
  const auto replayedFrame = [&] {
    replay.play(editor, pace);
    frame();
  };
  const std::vector<double> times =
      timeFrames(replayedFrame, device().software ? kMostSoftwareFrames : kBenchFrames);
  profiler().finish();
  profiler().enable(false);

  const Json report = benchReport(size, editor.stage().counts(), times, startupMs);
  return arguments.json ? jsonText(report) : listing(report);
}

}  // namespace pelage
