#include "ui/session/session.h"

#include <utility>

#include "core/error.h"
#include "core/files.h"
#include "gpu/profiler.h"
#include "gpu/sync.h"
#include "settings/scene_paths.h"
#include "ui/editor/replay.h"

namespace pelage {
namespace {

Quality startingQuality(const Preferences& preferences) {
  return preferences.quality.value_or(device().software ? Quality::Low : Quality::High);
}

}  // namespace

Session::Session(const LoadedScene& first, const std::string& input, const std::string& actionLog)
    : folder(absolutePath(".")),
      preferences_(Preferences::load()),
      editor_(first, input, startingQuality(preferences_)) {
  if (!actionLog.empty()) {
    actionLog_.open(pathFromUtf8(actionLog));
    if (!actionLog_) fail("{}: cannot be written. Choose another file.", actionLog);
  }
  onSceneOpened();
  if (device().software && !preferences_.quality) {
    notices.warn(
        "No GPU was found, so the view is drawn in software at low quality, with fewer "
        "strands. Recordings and exports keep full quality.");
  }
  offerLostWork();
}

std::vector<BrushRing> Session::brushRings(glm::vec2 point) {
  std::vector<BrushRing> rings;
  notices.attempt([&] { rings = editor_.brushRings(point); });
  return rings;
}

void Session::act(const Action& action) {
  editing_ = editing_ || isGesture(action);
  if (!notices.attempt([&] { editor_.apply(action); })) return;
  // A replay has its own size and quality.
  const bool local = isOneOf<act::Resize, act::UseQuality>(action);
  if (actionLog_.is_open() && !local) actionLog_ << replayLine(clock_, action) << std::flush;
}

void Session::set(const std::string& key, const Value& value) {
  act(act::Set{key + "=" + formatValue(value)});
}

void Session::useEnvironment(const std::string& environment) {
  const Settings before = editor_.scene().settings;
  set("sky.environment", environment);
  if (editor_.scene().settings.sky.environment == before.sky.environment) return;
  if (!environment.empty()) {
    set("sun.intensity", 0.f);
    if (before.sky.backdrop == Backdrop::Studio) set("sky.backdrop", std::string("auto"));
  } else if (before.sun.intensity == 0) {
    const float opened = opened_.settings.sun.intensity;
    set("sun.intensity", opened > 0 ? opened : SunSettings().intensity);
  }
}

void Session::release() {
  if (std::exchange(editing_, false)) act(act::Release());
}

const Texture* Session::advance(double seconds, bool visible) {
  clock_ += seconds;
  notices.advance(seconds);
  const Texture* picture = nullptr;
  notices.attempt([&] { editor_.advance(visible ? seconds : 0); });
  if (editor_.openings() != openings_) {
    notices.clear();
    fittedQuality_.reset();
    onSceneOpened();
  }
  for (const std::string& warning : editor_.takeWarnings()) notices.warn(warning);
  reportGrooms();
  if (!editor_.loading()) recovering_.reset();
  if (!question && !fileRequest && editor_.takeConflict()) askAboutChange();
  const bool fresh = visible && editor_.needsDrawing();
  if (visible) notices.attempt([&] { picture = &editor_.draw(); });
  if (fresh) profiler().endFrame();
  if (fresh && !output_.busy()) adaptQuality();
  reportFittedQuality();
  // A job's passes are not the view's.
  profiler().enable(false);
  notices.attempt([&] {
    if (output_.advance(picture, seconds)) announce(output_.path());
  });
  profiler().enable(true);
  notices.attempt([&] { recovery_.follow(editor_, seconds); });
  return picture;
}

void Session::onSceneOpened() {
  openings_ = editor_.openings();
  opened_ = editor_.scene();
  for (SceneObject& object : opened_.objects) {
    for (std::size_t i = 0; i < layerCount(object); ++i) paintOf(object, i) = std::vector<Dab>();
  }
  for (const ObjectAssets& assets : editor_.stage().assets()) {
    for (const std::string& warning : assets.model->warnings) notices.warn(warning);
  }
  if (isFile(editor_.input())) remember(editor_.input());
  if (recovering_) notices.attempt([&] { recovery_.inherit(*recovering_, editor_); });
  chooseQuality(preferences_.quality);
  profiler().reset();
}

void Session::remember(const std::string& path) {
  folder = utf8FromPath(pathFromUtf8(path).parent_path());
  preferences_.recent = Preferences::load().recent;  // another window may have added to it
  preferences_.addRecent(path);
  notices.attempt([&] { preferences_.save(); });
}

void Session::chooseQuality(std::optional<Quality> quality) {
  if (std::exchange(preferences_.quality, quality) != quality) {
    notices.attempt([&] { preferences_.save(); });
  }
  autoQuality_ = {};
  act(act::UseQuality{startingQuality(preferences_)});
}

// It goes by the passes' times, as the time between frames may be only the wait for the monitor.
void Session::adaptQuality() {
  if (preferences_.quality) return;
  double frameMs = 0;
  for (const PassTime& pass : profiler().passes()) frameMs += pass.lastMs;
  const std::optional<Quality> lighter = autoQuality_.measure(editor_.quality(), frameMs);
  if (!lighter) return;
  act(act::UseQuality{*lighter});
  notices.inform(
      fmt::format("The view now has {} quality, to keep it smooth.", qualityWord(*lighter)));
}

void Session::reportFittedQuality() {
  const Quality shown = editor_.quality();
  const auto fitted = shown != editor_.wantedQuality() ? std::optional(shown) : std::nullopt;
  if (std::exchange(fittedQuality_, fitted) == fitted || !fitted) return;
  notices.warn(fmt::format("The view now has {} quality, to fit the GPU's {} MiB of memory.",
                           qualityWord(shown), device().memory >> 20U));
}

void Session::surviveReset(const std::function<void()>& renewContext) {
  // Whatever met the reset first has reported it in a command's words. A recording's report says
  // more, and stays.
  notices.remove(GpuLost().what());
  const bool copied = editor_.unsaved() && notices.attempt([&] { recovery_.keepNow(editor_); });
  std::string stopped = output_.busy() ? " The recording has stopped. " : "";
  notices.attempt([&] { stopped += output_.cancel(); });
  try {
    editor_.renewStage(lighterThan(editor_.quality()), renewContext);
  } catch (const std::exception& error) {
    fail("the GPU was reset, and the window cannot carry on: {}.{}", error.what(),
         copied ? " Your unsaved work is kept, and will be offered when Pelage next starts." : "");
  }
  autoQuality_ = {};
  notices.error(
      fmt::format("The GPU was reset. Your work is kept, and the view now has {} quality.{}",
                  qualityWord(editor_.quality()), stopped));
}

std::string Session::name() const {
  return utf8FromPath(pathFromUtf8(editor_.input()).stem());
}

}  // namespace pelage
