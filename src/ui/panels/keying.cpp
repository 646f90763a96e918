#include "ui/panels/keying.h"

#include <algorithm>

#include "settings/tracks.h"
#include "ui/gui/widgets.h"

namespace pelage {
namespace {

void pauseAt(Workspace& workspace, float time) {
  if (!workspace.editor().paused()) workspace.session.act(act::Pause{true});
  if (time != workspace.time()) workspace.session.act(act::Seek{time});
}

}  // namespace

double timelineSpan(const Workspace& workspace) {
  constexpr double kLongestClip = 3600;  // s
  const Scene& scene = workspace.scene();
  const double shot = std::max(scene.settings.record.duration, lastKeyframeTime(scene));
  const std::size_t object = workspace.selectedOrSubject();
  const double speed = objectSettings(scene, object).model.speed;
  if (!scene.keyframes.empty() || speed == 0) return shot;
  return std::max(shot,
                  std::min(workspace.editor().stage().clipPeriod(object) / speed, kLongestClip));
}

double playheadTime(const Workspace& workspace) {
  const double time = workspace.time();
  const double span = timelineSpan(workspace);
  const bool comesRound = workspace.scene().keyframes.empty() && time > span + kSameMoment;
  return comesRound ? std::fmod(time, span) : time;
}

float nearestFrame(const Workspace& workspace, double time) {
  const double fps = workspace.scene().settings.record.fps;
  return static_cast<float>(std::clamp(std::round(time * fps) / fps, 0., kLatestKeyframe));
}

void loopKeyedShot(Workspace& workspace) {
  const Editor& editor = workspace.editor();
  if (editor.paused() || editor.scene().keyframes.empty()) return;
  if (workspace.session.output().take() != nullptr) return;
  if (editor.stage().time() >= timelineSpan(workspace)) workspace.session.act(act::Seek());
}

std::vector<float> keyframeTimes(const Scene& scene, const std::string& key) {
  std::vector<float> times;
  for (const auto& [name, track] : scene.keyframes) {
    if (!key.empty() && name != key && !(key == kCameraTracks && placesCamera(name))) continue;
    for (const Keyframe& frame : track) times.push_back(frame.time);
  }
  std::ranges::sort(times);
  const auto together = [](float a, float b) { return b - a < kSameMoment; };
  times.erase(std::unique(times.begin(), times.end(), together), times.end());
  return times;
}

void stepFrame(Workspace& workspace, int way) {
  const double frame = 1. / workspace.scene().settings.record.fps;
  pauseAt(workspace, nearestFrame(workspace, playheadTime(workspace) + way * frame));
}

void jumpToKeyframe(Workspace& workspace, int way) {
  std::vector<float> times = keyframeTimes(workspace.scene(), {});
  if (way < 0) std::ranges::reverse(times);
  const double now = playheadTime(workspace);
  const auto next =
      std::ranges::find_if(times, [&](float time) { return way * (time - now) > kSameMoment; });
  if (next != times.end()) pauseAt(workspace, *next);
}

void keyNow(Workspace& workspace, const std::string& key) {
  const double shown = playheadTime(workspace);
  const bool stays = workspace.editor().paused() && shown == workspace.time();
  if (!stays) pauseAt(workspace, nearestFrame(workspace, shown));
  // The recording grows to hold it, unless it has been cut short of the keyframes on purpose.
  const auto time = static_cast<float>(workspace.time());
  const float duration = workspace.scene().settings.record.duration;
  if (time > duration + kSameMoment && lastKeyframeTime(workspace.scene()) <= duration) {
    workspace.session.set("record.duration", time);
  }
  workspace.session.act(act::Key{key});
}

void keySelection(Workspace& workspace) {
  if (!workspace.selected()) return keyNow(workspace, std::string(kCameraTracks));
  for (const char* key : {"model.position", "model.rotation", "model.scale"}) {
    keyNow(workspace,
           objectKey(workspace.scene().objects[*workspace.selected()], settingNamed(key)));
  }
}

void drawDiamond(glm::vec2 centre, ImU32 colour, bool filled) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float radius = 0.3f * ImGui::GetFontSize();
  filled ? list.AddNgonFilled(toGui(centre), radius, colour, 4)
         : list.AddNgon(toGui(centre), radius, colour, 4, 0.08f * ImGui::GetFontSize());
}

void drawKeyButton(Workspace& workspace, const std::string& key, const std::string& name) {
  const std::vector<Keyframe>* track = keyframesOf(workspace.scene(), key);
  const auto now = static_cast<float>(workspace.time());
  // A camera that has been left behind is keyed afresh.
  const bool left = placesCamera(key) && workspace.editor().cameraState() == CameraState::Free;
  const bool here = track != nullptr && hasKeyframeAt(*track, now) && !left;
  const bool pressed = ImGui::InvisibleButton(("key " + name).c_str(),
                                              {lines(kKeyButtonLines), ImGui::GetFrameHeight()});
  notePlace("key " + name);
  const glm::vec2 centre = Area::ofLastItem().centre();
  if (track != nullptr) {
    drawDiamond(centre, theme::kAccent, here);
    notePlace("keyed " + name);
  } else if (ImGui::IsItemHovered()) {
    drawDiamond(centre, theme::kText, false);
  } else {
    ImGui::GetWindowDrawList()->AddCircleFilled(toGui(centre), 0.09f * ImGui::GetFontSize(),
                                                theme::kFaint);
  }
  tooltip(here ? "Delete this keyframe" : "Set a keyframe of this at the present time");
  if (!pressed) return;
  if (!here) return keyNow(workspace, key);
  workspace.session.act(
      act::DeleteKeys{{now, placesCamera(key) ? std::string(kCameraTracks) : key}});
}

}  // namespace pelage
