#include "ui/panels/timeline.h"

#include <fmt/format.h>

#include <algorithm>

#include "settings/table.h"
#include "ui/gui/theme.h"
#include "ui/gui/widgets.h"
#include "ui/panels/setting_row.h"

namespace pelage {
namespace {

// Seconds that the bar spans: the keyframes, or else one round of the clip.
double spanOf(const Workspace& workspace, std::size_t object) {
  constexpr double kPlainSpan = 10;
  float lastKey = 0;
  for (const auto& [key, track] : workspace.scene().keyframes) {
    if (!track.empty()) lastKey = std::max(lastKey, track.back().time);
  }
  if (lastKey > 0) return lastKey;
  const double period = workspace.editor().stage().clipPeriod(object);
  const double speed = objectSettings(workspace.scene(), object).model.speed;
  return period > 0 && speed > 0 ? std::min(period / speed, 3600.) : kPlainSpan;
}

void drawScrubber(Workspace& workspace, double span, float width) {
  ImGui::InvisibleButton("scrubber", {width, ImGui::GetFrameHeight()});
  notePlace("scrubber");
  tooltip("Drag to move through time");
  const Area area = Area::ofLastItem();
  const Stage& stage = workspace.editor().stage();
  if (ImGui::IsItemActivated()) workspace.session.act(act::Pause{true});
  if (ImGui::IsItemActivated() || (itemHeld() && ImGui::GetIO().MouseDelta.x != 0)) {
    const float share = std::clamp((ImGui::GetMousePos().x - area.min.x) / width, 0.f, 0.999f);
    workspace.session.act(act::Seek{static_cast<float>(share * span)});
  }

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const auto at = [&](double time, float down) { return toGui(area.at({time / span, down})); };
  // A clip comes round again, and keyframes do not.
  const double now = workspace.scene().keyframes.empty() ? std::fmod(stage.time(), span)
                                                         : std::min(stage.time(), span);
  list.AddRectFilled(at(0, 0.4f), at(span, 0.6f), theme::kFieldHot, lines(0.1f));
  list.AddRectFilled(at(0, 0.4f), at(now, 0.6f), theme::kFillHot, lines(0.1f));
  for (const auto& [key, track] : workspace.scene().keyframes) {
    for (const Keyframe& frame : track) {
      list.AddNgonFilled(at(frame.time, 0.5f), lines(0.25f), theme::kLabel, 4);
    }
  }
  list.AddCircleFilled(at(now, 0.5f), lines(0.3f), theme::kAccent);
}

void drawClipPicker(Workspace& workspace, const std::vector<Clip>& clips) {
  const std::string key = keyFor(workspace, settingNamed("model.clip"));
  std::vector<std::string> names;
  for (const Clip& clip : clips) {
    const bool usable =
        !clip.name.empty() && std::ranges::count(clips, clip.name, &Clip::name) == 1;
    names.push_back(usable ? clip.name : std::to_string(names.size()));
  }
  names.emplace_back("none");
  const ModelSettings model =
      objectSettings(workspace.scene(), workspace.selected().value_or(kSubject)).model;
  if (!model.sequence.empty()) names.insert(names.begin(), "sequence");
  // Exporters put the armature's name and a bar before each clip's.
  const auto shortened = [](const std::string& name) { return name.substr(name.rfind('|') + 1); };
  std::vector<std::string> titles;
  std::ranges::transform(names, std::back_inserter(titles), shortened);
  const std::string shown = shortened(model.clip.empty() ? names[0] : model.clip);
  if (const auto chosen = dropDown("clip", shown, titles)) {
    workspace.session.set(key, *chosen == 0 && !model.sequence.empty() ? "" : names[*chosen]);
  }
  tooltip("The clip that plays");
}

}  // namespace

void drawTimeline(Workspace& workspace, const Area& area) {
  Session& session = workspace.session;
  const float margin = std::floor((area.size().y - ImGui::GetFrameHeight()) / 2);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(lines(0.5f), margin));
  beginPanel("timeline", area, theme::kBar,
             ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleVar();

  const bool paused = workspace.editor().paused();
  if (iconButton("rewind", Icon::Rewind, "Reset to time 0 (R)")) session.act(act::Seek());
  ImGui::SameLine(0, lines(0.1f));
  if (iconButton("play", paused ? Icon::Play : Icon::Pause, "Play or pause (Space)", paused)) {
    session.act(act::Pause{!paused});
  }
  ImGui::SameLine(0, lines(0.1f));
  if (iconButton("step", Icon::Step, "One step (.)")) session.act(act::Step());
  ImGui::SameLine(0, lines(0.7f));

  const std::size_t object = workspace.selected().value_or(kSubject);
  const Stage& stage = workspace.editor().stage();
  const std::vector<Clip>& clips = stage.assets()[object].model->clips;
  const float clockWidth = lines(3.2f);
  const float clipWidth = lines(6);
  const float speedWidth = lines(4);
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  const float rest = clockWidth + (clips.empty() ? 0 : clipWidth + speedWidth + 2 * gap);
  const float width = std::max(ImGui::GetContentRegionAvail().x - rest - 2 * gap, lines(2));
  drawScrubber(workspace, spanOf(workspace, object), width);
  ImGui::SameLine(0, 2 * gap);
  const float clockLeft = ImGui::GetCursorPosX();
  ImGui::AlignTextToFramePadding();
  text(fmt::format("{:.{}f} s", stage.time(), stage.time() < 100 ? 2 : 0), theme::kLabel);
  if (!clips.empty()) {
    ImGui::SameLine(clockLeft + clockWidth + gap);
    ImGui::SetNextItemWidth(clipWidth);
    drawClipPicker(workspace, clips);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(speedWidth);
    settingControl(workspace, settingNamed("model.speed"));
  }
  ImGui::End();
}

}  // namespace pelage
