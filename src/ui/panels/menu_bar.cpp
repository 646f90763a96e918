#include "ui/panels/menu_bar.h"

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <algorithm>

#include "settings/tracks.h"
#include "ui/editor/names.h"
#include "ui/gui/gui.h"
#include "ui/gui/widgets.h"
#include "ui/panels/frame_guide.h"
#include "ui/panels/keying.h"
#include "ui/panels/side_panel.h"

namespace pelage {
namespace {

// One table makes the menus, the shortcuts and the help. Which of Ctrl and Shift a key needs is
// read from the way that it is written.
struct MenuCommand {
  std::string_view menu;
  const char* label;
  std::string_view keys;
  int key;
  void (*run)(Workspace&);
  bool (*ticked)(const Workspace&) = nullptr;
  bool (*possible)(const Workspace&) = nullptr;
};

template <class Kind>
void emit(Workspace& w) {
  w.session.act(Kind());
}

void frameSelection(Workspace& w) {
  w.session.act(act::Frame{w.scene().objects.at(w.selectedOrSubject()).name});
}

template <int kSteps>
void resizeBrush(Workspace& w) {
  BrushOptions options = w.editor().brush();
  const float radius = std::round(1000 * options.radius * std::pow(1.2f, float{kSteps})) / 1000;
  options.radius = std::clamp(radius, kSmallestBrush, kLargestBrush);
  w.session.act(act::UseBrush{options});
}

bool anySelected(const Workspace& w) {
  return w.selected().has_value();
}

void deleteSelection(Workspace& w) {
  w.selectedKeys ? w.session.act(act::DeleteKeys{*w.selectedKeys})
                 : w.session.act(act::RemoveObject());
}

constexpr auto kMenuCommands = std::to_array<MenuCommand>({
    {"File", "Open…", "Ctrl+O", GLFW_KEY_O, [](Workspace& w) { w.session.chooseAndOpen(); }},
    {"File", "Save", "Ctrl+S", GLFW_KEY_S, [](Workspace& w) { w.session.save(); }},
    {"File", "Save as…", "Ctrl+Shift+S", GLFW_KEY_S, [](Workspace& w) { w.session.saveAs(); }},
    {"File", "Screenshot", "F12", GLFW_KEY_F12, [](Workspace& w) { w.session.screenshot(); }},
    {"File", "Quit", "Ctrl+Q", GLFW_KEY_Q, [](Workspace& w) { w.session.quit(); }},

    {"Edit", "Undo", "Ctrl+Z", GLFW_KEY_Z, emit<act::Undo>, nullptr,
     [](const Workspace& w) { return w.editor().history().canUndo(); }},
    {"Edit", "Redo", "Ctrl+Shift+Z", GLFW_KEY_Z, emit<act::Redo>, nullptr,
     [](const Workspace& w) { return w.editor().history().canRedo(); }},
    {"Edit", "Smaller brush", "[", GLFW_KEY_LEFT_BRACKET, resizeBrush<-1>},
    {"Edit", "Larger brush", "]", GLFW_KEY_RIGHT_BRACKET, resizeBrush<1>},

    {"Object", "Add…", "Shift+A", GLFW_KEY_A, [](Workspace& w) { w.addMenuWanted = true; }},
    {"Object", "Duplicate", "Shift+D", GLFW_KEY_D, emit<act::DuplicateObject>, nullptr,
     anySelected},
    {"Object", "Hide or show", "Shift+H", GLFW_KEY_H,
     [](Workspace& w) { toggleObjectShown(w, w.selectedOrSubject()); }, nullptr, anySelected},
    {"Object", "Delete", "Delete", GLFW_KEY_DELETE, deleteSelection, nullptr,
     [](const Workspace& w) { return w.selected() || w.selectedKeys; }},

    {"View", "Frame the selection", "F", GLFW_KEY_F, frameSelection},
    {"View", "Frame everything", "Home", GLFW_KEY_HOME, emit<act::FrameAll>},
    {"View", "Scene's camera", "0", GLFW_KEY_0, emit<act::Home>},
    {"View", "Camera to view", "Ctrl+0", GLFW_KEY_0, emit<act::PlaceCamera>},
    {"View", "Frame guide", "Shift+G", GLFW_KEY_G,
     [](Workspace& w) { w.guideWanted = !guideShows(w); }, guideShows},
    {"View", "Split view", "C", GLFW_KEY_C,
     [](Workspace& w) { w.session.act(act::Compare{!w.editor().comparing()}); },
     [](const Workspace& w) { return w.editor().comparing(); }},
    {"View", "Frame times", "T", GLFW_KEY_T, [](Workspace& w) { w.timesShown = !w.timesShown; },
     [](const Workspace& w) { return w.timesShown; }},
    {"View", "Hide the panels", "Tab", GLFW_KEY_TAB,
     [](Workspace& w) { w.panelsShown = !w.panelsShown; }},
    {"View", "Reload shaders", "F5", GLFW_KEY_F5, emit<act::ReloadShaders>},

    {"Time", "Pause", "Space", GLFW_KEY_SPACE,
     [](Workspace& w) { w.session.act(act::Pause{!w.editor().paused()}); },
     [](const Workspace& w) { return w.editor().paused(); }},
    {"Time", "Step", ".", GLFW_KEY_PERIOD, emit<act::Step>},
    {"Time", "Reset", "R", GLFW_KEY_R, emit<act::Seek>, nullptr,
     [](const Workspace& w) { return !w.gizmoTakesKeys; }},
    {"Time", "Next frame", "Right", GLFW_KEY_RIGHT, [](Workspace& w) { stepFrame(w, 1); }},
    {"Time", "Frame before", "Left", GLFW_KEY_LEFT, [](Workspace& w) { stepFrame(w, -1); }},
    {"Time", "Next keyframe", "Up", GLFW_KEY_UP, [](Workspace& w) { jumpToKeyframe(w, 1); }},
    {"Time", "Keyframe before", "Down", GLFW_KEY_DOWN, [](Workspace& w) { jumpToKeyframe(w, -1); }},
    {"Time", "Key the camera", "K", GLFW_KEY_K,
     [](Workspace& w) { keyNow(w, std::string(kCameraTracks)); }},
    {"Time", "Key the object's place", "Shift+K", GLFW_KEY_K, keySelection, nullptr, anySelected},

    {"Help", "Keys and buttons", "H", GLFW_KEY_H, [](Workspace& w) { w.helpShown = !w.helpShown; }},
});

constexpr std::array<std::array<std::string_view, 2>, 10> kPointerHelp = {{
    {"Left drag", "Orbit, or use the tool"},
    {"Alt+left drag", "Orbit with any tool"},
    {"Ctrl+click", "Focus there, or invert the brush"},
    {"Right, middle or Shift+left", "Pan"},
    {"Wheel", "Zoom"},
    {"Click", "Select an object"},
    {"G, R, S", "Move, turn or scale it"},
    {"I", "Key it, or the control under the pointer"},
    {"1 to 8", "Choose a tool"},
    {"Click, Shift+drag a slider", "Type a number, move it finely"},
}};

void drawOpenMenus(Session& session) {
  if (ImGui::BeginMenu("Open recent", !session.preferences().recent.empty())) {
    int id = 0;
    for (const std::string& path : session.preferences().recent) {
      if (listItem(id++, path, false)) session.open(path);
    }
    ImGui::EndMenu();
  }
  if (ImGui::BeginMenu("Open built-in")) {
    for (const std::string& name : builtinScenes()) {
      if (ImGui::MenuItem(name.c_str())) session.open(name);
    }
    ImGui::EndMenu();
  }
  ImGui::Separator();
}

// Undo and Redo say what they would do.
std::string menuLabel(const Workspace& workspace, std::string label) {
  const History& history = workspace.editor().history();
  if (label != "Undo" && label != "Redo") return label;
  for (const std::string& name : label == "Undo" ? history.undoNames(1) : history.redoNames(1)) {
    // Dear ImGui would hide what follows ## in an object's name.
    label += ": " + name.substr(0, name.find("##"));
  }
  return label;
}

// The steps round the present one, latest first. A click goes to just after that step.
void drawUndoHistory(Workspace& workspace) {
  constexpr std::size_t kMostEachWay = 15;
  const std::vector<std::string> future = workspace.editor().history().redoNames(kMostEachWay);
  std::vector<std::string> names = workspace.editor().history().undoNames(kMostEachWay);
  if (names.size() < kMostEachWay) names.emplace_back("Original");
  names.insert(names.begin(), future.rbegin(), future.rend());
  if (!ImGui::BeginMenu("Undo history", names.size() > 1)) return notePlace("Undo history");
  const auto present = static_cast<int>(future.size());
  for (int i = 0; i < std::ssize(names); ++i) {
    if (!listItem(i, names[i], i == present)) continue;
    for (int step = i; step < present; ++step) workspace.session.act(act::Redo());
    for (int step = present; step < i; ++step) workspace.session.act(act::Undo());
  }
  ImGui::EndMenu();
}

void drawMenu(Workspace& workspace, const char* menu) {
  if (!ImGui::BeginMenu(menu)) return notePlace(menu);
  for (const MenuCommand& command : kMenuCommands) {
    if (command.menu != menu) continue;
    if (ImGui::MenuItem(menuLabel(workspace, command.label).c_str(),
                        std::string(command.keys).c_str(),
                        command.ticked != nullptr && command.ticked(workspace),
                        command.possible == nullptr || command.possible(workspace))) {
      command.run(workspace);
    }
    if (std::string_view(command.label) == "Redo") drawUndoHistory(workspace);
    if (&command == kMenuCommands.data()) drawOpenMenus(workspace.session);
  }
  ImGui::EndMenu();
}

void drawQualityMenu(Session& session) {
  const std::string title =
      fmt::format("{} quality{}", titleOf(qualityWord(session.editor().quality())),
                  device().software ? ", software renderer" : "");
  const float left = ImGui::GetWindowWidth() - ImGui::CalcTextSize(title.c_str()).x - lines(1);
  ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), left));
  ImGui::PushStyleColor(ImGuiCol_Text, theme::kLabel);
  const bool open = ImGui::BeginMenu((title + "###quality").c_str());
  ImGui::PopStyleColor();
  if (!open) return notePlace("quality");
  const std::optional<Quality> chosen = session.preferences().quality;
  if (ImGui::MenuItem("Automatic", nullptr, !chosen)) session.chooseQuality({});
  for (std::size_t i = 0; i < kQualityWords.size(); ++i) {
    const auto quality = static_cast<Quality>(i);
    if (ImGui::MenuItem(titleOf(kQualityWords.at(i)).c_str(), nullptr, chosen == quality)) {
      session.chooseQuality(quality);
    }
  }
  ImGui::Separator();
  text("For this view only, never saved or rendered.", theme::kFaint);
  text(device().renderer, theme::kFaint);
  ImGui::EndMenu();
}

void helpLine(std::string_view keys, std::string_view meaning) {
  ImGui::TableNextColumn();
  text(keys, theme::kAccent);
  ImGui::TableNextColumn();
  text(meaning, theme::kText);
}

}  // namespace

float drawMenuBar(Workspace& workspace) {
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(0, lines(0.2f)));
  const float height = ImGui::GetFrameHeight();
  const bool shown = ImGui::BeginMainMenuBar();
  ImGui::PopStyleVar();
  if (!shown) return height;
  for (const char* menu : {"File", "Edit", "Object", "View", "Time", "Help"})
    drawMenu(workspace, menu);
  drawQualityMenu(workspace.session);
  ImGui::EndMainMenuBar();
  return height;
}

void takeShortcuts(Workspace& workspace) {
  const ImGuiIO& io = ImGui::GetIO();
  const bool prompting = workspace.session.question || workspace.session.fileRequest;
  if (prompting || workspace.transforming || io.WantTextInput || io.KeyAlt || io.KeySuper) return;
  for (const MenuCommand& command : kMenuCommands) {
    const auto needs = [&](std::string_view key) { return command.keys.find(key) != key.npos; };
    const bool repeats = command.menu == "Edit" || command.key == GLFW_KEY_PERIOD ||
                         command.key == GLFW_KEY_LEFT || command.key == GLFW_KEY_RIGHT;
    const bool possible =
        command.menu == "Edit" || command.possible == nullptr || command.possible(workspace);
    if (io.KeyCtrl == needs("Ctrl") && io.KeyShift == needs("Shift") && possible &&
        keyPressed(command.key, repeats)) {
      command.run(workspace);
    }
  }
  for (std::size_t i = 0; i < kNumberedTools && !io.KeyCtrl; ++i) {
    if (keyPressed(GLFW_KEY_1 + static_cast<int>(i))) workspace.chooseTool(tools()[i]);
  }
  if (keyPressed(GLFW_KEY_ESCAPE)) workspace.helpShown = false;
}

void drawHelp(Workspace& workspace, const Area& view) {
  if (!workspace.helpShown) return;
  beginOverlay("help", view.centre(), {0.5f, 0.5f});
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, ImVec2(lines(0.5f), lines(0.05f)));
  // First, as a small window has to scroll.
  if (button("Close")) workspace.helpShown = false;
  heading("Pointer");
  if (ImGui::BeginTable("pointer", 2)) {
    for (const auto& [keys, meaning] : kPointerHelp) helpLine(keys, meaning);
    ImGui::EndTable();
  }
  heading("Keys");
  if (ImGui::BeginTable("keys", 4)) {
    const std::size_t rows = (kMenuCommands.size() + 1) / 2;
    for (std::size_t row = 0; row < rows; ++row) {
      for (std::size_t i = row; i < kMenuCommands.size(); i += rows) {
        helpLine(kMenuCommands.at(i).keys, kMenuCommands.at(i).label);
      }
    }
    ImGui::EndTable();
  }
  ImGui::PopStyleVar();
  ImGui::End();
}

}  // namespace pelage
