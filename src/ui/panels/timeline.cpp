#include "ui/panels/timeline.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/text.h"
#include "core/words.h"
#include "settings/table.h"
#include "settings/tracks.h"
#include "ui/editor/names.h"
#include "ui/gui/widgets.h"
#include "ui/panels/keying.h"
#include "ui/panels/setting_row.h"

namespace pelage {
namespace {

constexpr float kBarLines = 1.9f;
constexpr float kLaneLines = 1.2f;
constexpr std::size_t kMostLanes = 7;  // more are scrolled

// The keys that have a lane of their own.
std::vector<std::string> laneKeys(const Scene& scene) {
  std::vector<std::string> keys;
  if (cameraKeyed(scene)) keys.emplace_back(kCameraTracks);
  for (const auto& [key, track] : scene.keyframes) {
    if (!placesCamera(key)) keys.push_back(key);
  }
  return keys;
}

// "Sun intensity", "fox: position" or "fox: mane length".
std::string laneTitle(const Scene& scene, const std::string& key) {
  if (key == kCameraTracks) return "Camera";
  const SceneKey resolved = resolveKey(scene, key);
  std::string words = resolved.setting->key;
  if (resolved.setting->group() == "model" || resolved.layer != kCoat)
    words.erase(0, words.find('.') + 1);
  words = lowerCase(titleOf(words));
  if (!resolved.object) return titleOf(words);
  const SceneObject& object = scene.objects[*resolved.object];
  if (resolved.layer != kCoat)
    words = fmt::format("{} {}", layerName(object, resolved.layer), words);
  return scene.objects.size() == 1 ? titleOf(words) : object.name + ": " + words;
}

// 1, 2 or 5 times a power of ten, and at least `least`.
double roundStep(double least) {
  const double decade = std::pow(10, std::floor(std::log10(least)));
  for (const double times : {1., 2., 5.}) {
    if (times * decade >= least) return times * decade;
  }
  return 10 * decade;
}

void drawKeyMenu(Workspace& workspace) {
  if (!ImGui::BeginPopup("keyframe")) return;
  if (const std::optional<KeysAt> keys = workspace.selectedKeys) {
    ImGui::AlignTextToFramePadding();
    text("Time", theme::kLabel);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(lines(5));
    const auto typed = textField("keyframe time", fmt::format("{:.6g}", keys->time));
    if (const std::optional<double> time = typed ? parseNumber(trimmed(*typed)) : std::nullopt) {
      const auto to = static_cast<float>(std::clamp(*time, 0., kLatestKeyframe));
      workspace.session.act(act::MoveKeys{{keys->time, to, keys->key}});
      workspace.selectedKeys->time = to;
      ImGui::CloseCurrentPopup();
    }
    if (listItem(0, "Delete", false)) workspace.session.act(act::DeleteKeys{*keys});
    notePlace("delete keyframe");
  }
  ImGui::EndPopup();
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
  const auto clip = std::get<std::string>(workspace.value(key));
  const bool sequenced =
      workspace.value(keyFor(workspace, settingNamed("model.sequence"))) != Value(std::string());
  if (sequenced) names.insert(names.begin(), "sequence");
  // Exporters put the armature's name and a bar before each clip's.
  const auto shortened = [](const std::string& name) { return name.substr(name.rfind('|') + 1); };
  const std::string shown = shortened(clip.empty() ? names[0] : clip);
  if (const auto chosen = dropDown("clip", shown, titlesOf(names, shortened))) {
    workspace.session.set(key, *chosen == 0 && sequenced ? "" : names[*chosen]);
  }
  tooltip("The clip that plays");
}

void drawTransport(Workspace& workspace) {
  Session& session = workspace.session;
  const bool paused = workspace.editor().paused();
  if (iconButton("rewind", icons::kRewind, "Reset to time 0 (R)")) session.act(act::Seek());
  ImGui::SameLine(0, lines(0.1f));
  if (iconButton("play", paused ? icons::kPlay : icons::kPause, "Play or pause (Space)", paused)) {
    session.act(act::Pause{!paused});
  }
  ImGui::SameLine(0, lines(0.1f));
  if (iconButton("step", icons::kStep, "One step (.)")) session.act(act::Step());
  ImGui::SameLine(0, lines(0.1f));
  if (iconButton("key camera", icons::kKeyCamera, "Key the camera: this view, at this time")) {
    keyNow(workspace, std::string(kCameraTracks));
  }
}

}  // namespace

float Timeline::height(const Workspace& workspace) const {
  const Scene& scene = workspace.scene();
  if (scene.keyframes.empty()) return lines(kBarLines);
  const std::size_t lanes = std::min(1 + (open_ ? laneKeys(scene).size() : 0), kMostLanes);
  return lines(kBarLines) + static_cast<float>(lanes) * lines(kLaneLines);
}

void Timeline::scrub(Workspace& workspace, const Ruler& ruler) {
  if (ImGui::IsItemActivated()) workspace.session.act(act::Pause{true});
  if (!ImGui::IsItemActivated() && !(itemHeld() && ImGui::GetIO().MouseDelta.x != 0)) return;
  const float time =
      nearestFrame(workspace, std::min(ruler.timeAt(ImGui::GetMousePos().x), ruler.span));
  if (time != workspace.time()) workspace.session.act(act::Seek{time});
}

Timeline::Ruler Timeline::drawBar(Workspace& workspace, const Area& area) const {
  const float margin = std::floor((area.size().y - ImGui::GetFrameHeight()) / 2);
  beginPanel("timeline", area, theme::kBar, glm::vec2(lines(0.5f), margin),
             ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  drawTransport(workspace);
  ImGui::SameLine(0, lines(0.5f));
  const float clockLeft = ImGui::GetCursorPosX();
  const double now = playheadTime(workspace);
  ImGui::AlignTextToFramePadding();
  const double clock = workspace.time();
  text(fmt::format("{:.{}f} s", clock, clock < 100 ? 2 : 0), theme::kLabel);
  ImGui::SameLine(clockLeft + lines(3.2f));

  const std::size_t object = workspace.selectedOrSubject();
  const std::vector<Clip>& clips = workspace.editor().stage().assets()[object].model->clips;
  const bool keyed = !workspace.scene().keyframes.empty();
  const float clipWidth = lines(6);
  const float numberWidth = lines(3.4f);
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  const float rest =
      (keyed ? numberWidth + gap : 0) +
      (clips.empty() ? 0 : clipWidth + numberWidth + 2 * lines(kKeyButtonLines) + gap);
  const Ruler ruler{ImGui::GetCursorScreenPos().x,
                    std::max(ImGui::GetContentRegionAvail().x - rest - gap, lines(2)),
                    drag_ ? drag_->span : timelineSpan(workspace)};
  ImGui::InvisibleButton("scrubber", {ruler.width, ImGui::GetFrameHeight()});
  notePlace("scrubber");
  tooltip("Drag to move through time");
  scrub(workspace, ruler);
  const Area bar = Area::ofLastItem();
  const auto at = [&](double time, float down) {
    return ImVec2(ruler.at(std::min(time, ruler.span)), bar.at({0, down}).y);
  };
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(at(0, 0.4f), at(ruler.span, 0.6f), theme::kFieldHot, lines(0.1f));
  list.AddRectFilled(at(0, 0.4f), at(now, 0.6f), theme::kFillHot, lines(0.1f));
  list.AddCircleFilled(at(now, 0.5f), lines(0.3f), theme::kAccent);

  ImGui::SameLine(0, 2 * gap);
  if (keyed) {
    ImGui::SetNextItemWidth(numberWidth);
    settingControl(workspace, settingNamed("record.duration"));
    ImGui::SameLine();
  }
  if (!clips.empty()) {
    const auto keyButton = [&](const char* key) {
      drawKeyButton(workspace, keyFor(workspace, settingNamed(key)), key);
      ImGui::SameLine(0, 0);
    };
    keyButton("model.clip");
    ImGui::SetNextItemWidth(clipWidth);
    drawClipPicker(workspace, clips);
    ImGui::SameLine(0, 0);
    keyButton("model.speed");
    ImGui::SetNextItemWidth(numberWidth);
    settingControl(workspace, settingNamed("model.speed"));
  }
  ImGui::End();
  return ruler;
}

// A click on a keyframe goes to its time, and a drag moves it by whole frames.
void Timeline::dragKeys(Workspace& workspace, const Ruler& ruler) {
  const ImGuiIO& io = ImGui::GetIO();
  KeysMoved& keys = drag_->keys;
  const float across = io.MousePos.x - io.MouseClickedPos[0].x;
  drag_->moved = drag_->moved || (itemHeld() && std::abs(across) >= lines(0.2f));
  if (drag_->moved && itemHeld()) {
    const float to = nearestFrame(workspace, ruler.timeAt(ruler.at(keys.from) + across));
    if (std::exchange(keys.to, to) != to) workspace.session.act(act::MoveKeys{keys});
    workspace.selectedKeys = {to, keys.key};
  }
  if (ImGui::IsItemActive()) return;
  if (!drag_->moved) {
    workspace.session.act(act::Pause{true});
    workspace.session.act(act::Seek{keys.from});
  }
  drag_.reset();
}

void Timeline::drawLane(Workspace& workspace, const std::string& key, const Ruler& ruler) {
  constexpr std::size_t kMostNamed = 16;  // a baked track may have thousands
  const float reach = lines(0.45f);
  ImGui::PushID(key.c_str());
  ImGui::SameLine(ruler.left - reach - ImGui::GetWindowPos().x);
  ImGui::InvisibleButton("lane", {ruler.width + 2 * reach, lines(kLaneLines)});
  if (!ImGui::IsItemVisible()) return ImGui::PopID();
  const float middle = Area::ofLastItem().centre().y;
  const std::vector<float> times = keyframeTimes(workspace.scene(), key);
  const auto away = [&](float time) { return std::abs(ruler.at(time) - ImGui::GetMousePos().x); };
  const auto nearest = std::ranges::min_element(times, {}, away);
  const bool onKey = ImGui::IsItemHovered() && nearest != times.end() && away(*nearest) <= reach;
  const bool menu = onKey && ImGui::IsMouseClicked(ImGuiMouseButton_Right);
  if (onKey && (menu || ImGui::IsItemActivated())) workspace.selectedKeys = {*nearest, key};
  if (onKey && ImGui::IsItemActivated()) drag_ = {{*nearest, *nearest, key}, ruler.span};
  if (!drag_) {
    scrub(workspace, ruler);
  } else if (drag_->keys.key == key) {
    dragKeys(workspace, ruler);
  }
  if (onKey)
    tooltip(fmt::format("{:.2f} s. Drag to move it; Delete or a right click deletes it", *nearest));

  const std::optional<KeysAt>& selected = workspace.selectedKeys;
  for (std::size_t i = 0; i < times.size(); ++i) {
    const bool lit = selected && (selected->key == key || selected->key.empty()) &&
                     std::abs(selected->time - times[i]) <= kSameMoment;
    const bool hot = onKey && times[i] == *nearest;
    const glm::vec2 centre(ruler.at(times[i]), middle);
    const bool covered = i > 0 && std::floor(ruler.at(times[i - 1])) == std::floor(centre.x);
    if (covered && !lit) continue;
    drawDiamond(centre, lit ? theme::kAccent : hot ? theme::kText : theme::kLabel);
    if (i < kMostNamed) notePlace(fmt::format("keyframe {} {}", i, key), {centre, centre});
  }
  menuWanted_ = menuWanted_ || menu;
  ImGui::PopID();
}

void Timeline::drawLanes(Workspace& workspace, const Area& area, const Ruler& ruler) {
  beginPanel("keyframes", area, theme::kCanvas, glm::vec2(0));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, 0));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const auto column = [&](double from, double to, float width, ImU32 colour) {
    list.AddRectFilled({std::floor(ruler.at(from)), area.min.y},
                       {std::floor(ruler.at(to)) + width, area.max.y}, colour);
  };
  // What will be recorded is lighter.
  column(0, std::min<double>(workspace.scene().settings.record.duration, ruler.span), 0,
         theme::kPanel);
  const double step = roundStep(ruler.span * lines(4) / ruler.width);
  for (int tick = 0; tick * step <= ruler.span; ++tick) {
    column(tick * step, tick * step, 1, theme::kLine);
    list.AddText(
        {ruler.at(tick * step) + lines(0.4f), area.min.y - ImGui::GetScrollY() + lines(0.1f)},
        theme::kFaint, fmt::format("{:.4g}", tick * step).c_str());
  }
  const double now = std::min(playheadTime(workspace), ruler.span);
  column(now, now, lines(0.1f), theme::kFillHot);

  const float titleRight = ruler.left - lines(0.5f);
  const auto title = [&](const std::string& id, const std::string& words) {
    const bool pressed = ImGui::InvisibleButton(
        id.c_str(), {std::max(titleRight - area.min.x, 1.f), lines(kLaneLines)});
    const Area cell = Area::ofLastItem();
    list.PushClipRect(toGui(cell.min), toGui(cell.max), true);
    list.AddText(toGui(cell.min + glm::vec2(lines(1.5f), lines(0.1f))),
                 id == "lanes" ? theme::kLabel : theme::kFaint, words.data(),
                 words.data() + words.size());
    list.PopClipRect();
    return pressed;
  };
  const std::vector<std::string> keys =
      open_ ? laneKeys(workspace.scene()) : std::vector<std::string>();
  if (title("lanes", "Keyframes")) open_ = !open_;
  notePlace("lanes");
  drawIcon(open_ ? icons::kDown : icons::kRight,
           Area::ofLastItem().at({0, 0.5f}) + glm::vec2(lines(0.9f), 0), theme::kFaint);
  drawLane(workspace, {}, ruler);
  for (const std::string& key : keys) {
    title("title " + key, laneTitle(workspace.scene(), key));
    tooltip(key);
    drawLane(workspace, key, ruler);
  }
  ImGui::PopStyleVar();
  if (std::exchange(menuWanted_, false)) ImGui::OpenPopup("keyframe");
  drawKeyMenu(workspace);
  ImGui::End();
}

void Timeline::draw(Workspace& workspace, const Area& area) {
  // Delete goes to keyframes until something else is clicked.
  std::optional<KeysAt>& selected = workspace.selectedKeys;
  const auto isSelected = [&](float time) {
    return std::abs(time - selected->time) <= kSameMoment;
  };
  if (selected && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) &&
      (ImGui::IsMouseClicked(ImGuiMouseButton_Left) ||
       std::ranges::none_of(keyframeTimes(workspace.scene(), selected->key), isSelected))) {
    selected.reset();
  }
  const float top = area.max.y - lines(kBarLines);
  const Ruler ruler = drawBar(workspace, {{area.min.x, top}, area.max});
  if (top - area.min.y >= 1) drawLanes(workspace, {area.min, {area.max.x, top}}, ruler);
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) drag_.reset();
}

}  // namespace pelage
