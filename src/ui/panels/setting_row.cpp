#include "ui/panels/setting_row.h"

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include "settings/objects.h"
#include "settings/scene_keys.h"
#include "settings/table.h"
#include "settings/tracks.h"
#include "ui/editor/names.h"
#include "ui/gui/gui.h"
#include "ui/gui/ramp_editor.h"
#include "ui/gui/widgets.h"
#include "ui/panels/keying.h"

namespace pelage {
namespace {

// Draws the control that suits a value's type, and sets the key when it is worked.
struct ValueControl {
  Session& session;
  const Setting& setting;
  std::string key;

  const char* name() const { return setting.key.c_str(); }
  SliderRange range() const {
    return {setting.sliderMin, setting.sliderMax, setting.unit, setting.logarithmic,
            setting.type == SettingType::Int};
  }

  void operator()(std::monostate /*automatic*/) const {
    const std::optional<std::string> typed = textField(name(), "", "auto");
    if (typed) session.act(act::Set{key + "=" + *typed});
  }

  void operator()(bool on) const {
    if (checkbox(name(), on)) session.set(key, !on);
  }

  void operator()(int number) const {
    const std::optional<double> changed = slider(name(), number, range());
    if (changed && *changed != number) session.act(act::Set{fmt::format("{}={}", key, *changed)});
  }

  void operator()(float number) const {
    const std::optional<double> changed = slider(name(), number, range());
    if (changed) session.set(key, static_cast<float>(*changed));
  }

  void operator()(glm::vec3 vector) const {
    const float gap = lines(0.1f);
    const float width = std::floor((ImGui::CalcItemWidth() - 2 * gap) / 3);
    SliderRange unitless = range();
    unitless.unit = {};
    ImGui::BeginGroup();
    for (int axis = 0; axis < 3; ++axis) {
      if (axis > 0) ImGui::SameLine(0, gap);
      ImGui::SetNextItemWidth(width);
      const std::string part = fmt::format("{} {}", name(), "xyz"[axis]);
      const std::optional<double> changed = slider(part.c_str(), vector[axis], unitless);
      if (!changed) continue;
      vector[axis] = static_cast<float>(*changed);
      if (!setting.nonzero || vector[axis] != 0) session.set(key, vector);
    }
    ImGui::EndGroup();
  }

  void operator()(Colour colour) const {
    if (const std::optional<Colour> changed = colourField(name(), colour))
      session.set(key, *changed);
  }

  void operator()(const std::string& words) const {
    if (setting.type == SettingType::Choice) {
      const std::optional<std::size_t> chosen = dropDown(name(), words, setting.choices);
      if (chosen) session.set(key, setting.choices[*chosen]);
    } else if (setting.type == SettingType::Path) {
      pathControl(words);
    } else if (setting.ramp) {
      const std::optional<Ramp> changed = rampEditor(name(), parseRamp(words).value_or(Ramp()));
      if (changed) session.set(key, formatRamp(*changed));
    } else if (const std::optional<std::string> typed = textField(name(), words)) {
      session.set(key, *typed);
    }
  }

  void pathControl(const std::string& path) const {
    const std::string file = path.substr(path.find_last_of("/\\") + 1);
    if (!beginDropDown(name(), path.empty() ? "none" : file)) return;
    int id = 0;
    const bool environment = key == "sky.environment";
    const auto choose = [&to = session, forKey = key, environment](const std::string& chosen) {
      environment ? to.useEnvironment(chosen) : to.set(forKey, chosen);
    };
    if (setting.key == "fur.groom") {
      if (listItem(id++, "Choose a groom…", false)) {
        session.fileRequest = {.title = "Choose a file of curves",
                               .extensions = {".abc", ".hair", ".tfx", ".obj", ".glb", ".gltf"},
                               .then = choose};
      }
    } else if (listItem(id++, "Choose an image…", false)) {
      session.fileRequest = {.title = "Choose an image for " + setting.key,
                             .extensions = {".png", ".jpg", ".jpeg", ".tga", ".bmp"},
                             .then = choose};
      if (environment) session.fileRequest->extensions = {".hdr", ".exr"};
    }
    for (const std::string& word : setting.choices) {
      if (listItem(id++, word, word == path)) choose(word);
    }
    if (listItem(id, "none", path.empty())) choose({});
    ImGui::EndCombo();
  }
};

constexpr std::string_view kKeyedHelp =
    "It has keyframes. A change sets one at the present time; a right click can remove them.";

void describeSetting(const Setting& setting, const std::string& key, const Value& value,
                     bool keyed) {
  if (!beginTooltip()) return;
  text(setting.help, theme::kText);
  const std::string words = formatValue(value);
  text(words.empty() ? key : fmt::format("{} = {} {}", key, words, setting.unit), theme::kAccent);
  if (setting.hasRange()) {
    text(fmt::format("From {} to {}. Click to type a number.", setting.min, setting.max),
         theme::kFaint);
  }
  if (keyed) text(kKeyedHelp, theme::kFaint);
  endTooltip();
}

// Takes its room from the control that follows.
void drawFocusPicker(Workspace& workspace, float width) {
  if (iconButton("pick focus", icons::kFocus, "Focus on what you click next (Ctrl+click)",
                 workspace.pickingFocus)) {
    workspace.pickingFocus = !workspace.pickingFocus;
  }
  ImGui::SameLine(0, 0);
  ImGui::SetNextItemWidth(width - ImGui::GetItemRectSize().x);
}

// Whether the object that controls go to was in the scene as it was opened.
bool wasOpened(const Workspace& workspace) {
  return findObject(workspace.session.opened(), workspace.scene().objects[workspace.owner()].name)
      .has_value();
}

std::string resetText(std::string_view to, const Value& value) {
  const std::string words = formatValue(value);
  return fmt::format("{} ({})", to, words.empty() ? "none" : words);
}

}  // namespace

std::string keyFor(const Workspace& workspace, const Setting& setting) {
  if (setting.group() == "fur" && workspace.layer() != kCoat) {
    return layerKey(workspace.scene().objects[workspace.owner()], workspace.layer(), setting);
  }
  if (!setting.perObject || !workspace.selected()) return setting.key;
  return objectKey(workspace.scene().objects[*workspace.selected()], setting);
}

void settingControl(Workspace& workspace, const Setting& setting) {
  Session& session = workspace.session;
  const std::string key = keyFor(workspace, setting);
  const Value value = workspace.value(key);
  const bool keyed = keyframesOf(workspace.scene(), key) != nullptr;
  ImGui::PushID(setting.key.c_str());
  std::visit(ValueControl{session, setting, key}, value);
  const bool keyable = takesKeyframes(setting);
  if (ImGui::IsItemHovered() && keyable && plainKeyPressed(GLFW_KEY_I)) keyNow(workspace, key);
  describeSetting(setting, key, value, keyed);
  ImGui::OpenPopupOnItemClick("default");
  if (ImGui::BeginPopup("default")) {
    if (listItem(0, resetText("Use the default", setting.defaultValue), false)) {
      session.set(key, setting.defaultValue);
    }
    if (keyable && listItem(2, "Set a keyframe", false)) keyNow(workspace, key);
    if (keyed && listItem(1, "Remove the keyframes", false)) session.act(act::Unkey{key});
    ImGui::EndPopup();
  }
  ImGui::PopID();
}

void settingRow(Workspace& workspace, const Setting& setting, std::string_view label) {
  const std::string key = keyFor(workspace, setting);
  const float left = ImGui::GetCursorPosX();
  const float whole = ImGui::GetContentRegionAvail().x;
  const float width =
      beginRow(label.empty() ? titleOf(setting.key.substr(setting.group().size() + 1)) : label,
               setting.help);
  if (takesKeyframes(setting)) {
    ImGui::SameLine(ImGui::GetCursorPosX() - lines(kKeyButtonLines));
    drawKeyButton(workspace, key, setting.key);
    ImGui::SameLine(0, 0);
    ImGui::SetNextItemWidth(width);
  }
  if (setting.key == "camera.focus") drawFocusPicker(workspace, width);
  settingControl(workspace, setting);

  if (setting.perObject && !wasOpened(workspace)) return;
  const Value opened = valueAt(workspace.session.opened(), key, workspace.time());
  if (opened == workspace.value(key)) return;
  ImGui::SameLine(left + whole - ImGui::GetFrameHeight());
  if (iconButton(("reset " + setting.key).c_str(), icons::kReset,
                 resetText("Back to how the scene had it", opened))) {
    workspace.session.set(key, opened);
  }
}

void settingRow(Workspace& workspace, std::string_view key, std::string_view label) {
  settingRow(workspace, settingNamed(key), label);
}

void settingRows(Workspace& workspace, const std::function<bool(const Setting&)>& wanted) {
  for (const Setting& setting : settingsTable()) {
    if (wanted(setting)) settingRow(workspace, setting);
  }
}

}  // namespace pelage
