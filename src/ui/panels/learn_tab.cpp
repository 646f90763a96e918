#include "ui/panels/learn_tab.h"

#include "ui/gui/theme.h"
#include "ui/gui/widgets.h"
#include "ui/panels/setting_row.h"

namespace pelage {
namespace {

void lessonText(std::string_view words, ImU32 colour) {
  ImGui::Indent(lines(0.6f));
  ImGui::PushTextWrapPos(0);
  text(words, colour);
  ImGui::PopTextWrapPos();
  ImGui::Unindent(lines(0.6f));
}

bool lessonItem(const std::string& title, const std::string& label, bool open) {
  ImGui::PushID(title.c_str());
  const bool pressed = listItem(0, label, open);
  ImGui::PopID();
  notePlace(title);
  return pressed;
}

}  // namespace

void LearnTab::draw(Workspace& workspace) {
  applyOnceOpen(workspace);
  drawSteps(workspace);
  drawMistakes(workspace);

  heading("Try it");
  for (const char* key :
       {"sway.amplitude", "sway.speed", "sway.frequency", "model.subdivisions", "sway.space"}) {
    settingRow(workspace, key);
  }
  hint(
      "Object space for what turns with its mesh, like a flag; world for what leans one way, like "
      "grass.");
  heading("Look inside");
  settingRow(workspace, "view.sway", "Surface");
  for (const char* key : {"view.wireframe", "view.bounds", "view.arrows"})
    settingRow(workspace, key);
}

void LearnTab::drawSteps(Workspace& workspace) {
  heading("From a plane to a flag");
  const std::vector<LessonStep>& steps = lessons().steps;
  const LessonView* chosen = nullptr;
  std::size_t next = 0;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const LessonStep& step = steps[i];
    const bool open = shown_ == &step.view;
    if (lessonItem(step.title, fmt::format("{}  {}", i + 1, step.title), open)) chosen = &step.view;
    if (!open) continue;
    lessonText(step.term, theme::kAccent);
    lessonText(step.text, theme::kLabel);
    next = (i + 1) % steps.size();
  }
  if (accentButton(next > 0 ? "Next step" : "Start", ImGui::GetContentRegionAvail().x)) {
    chosen = &steps[next].view;
  }
  if (chosen != nullptr) show(workspace, *chosen);
}

void LearnTab::drawMistakes(Workspace& workspace) {
  heading("Classic mistakes");
  const LessonView* chosen = nullptr;
  for (const Mistake& mistake : lessons().mistakes) {
    const bool open = shown_ == &mistake.made || shown_ == &mistake.cured;
    if (lessonItem(mistake.title, mistake.title, open)) chosen = &mistake.made;
    if (!open) continue;
    lessonText(mistake.cause, theme::kLabel);
    lessonText(mistake.wrong, theme::kDanger);
    lessonText(mistake.cure, theme::kGood);
    const std::array<std::string, 2> states = {"Mistake", "Cured"};
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    if (const auto state = segments("lesson", states, shown_ == &mistake.cured ? 1 : 0)) {
      chosen = *state == 0 ? &mistake.made : &mistake.cured;
    }
  }
  if (chosen != nullptr) show(workspace, *chosen);
}

bool LearnTab::holdsOnlyLessons(const Workspace& workspace) const {
  return !workspace.editor().unsaved() || workspace.scene() == left_;
}

void LearnTab::show(Workspace& workspace, const LessonView& view) {
  shown_ = &view;
  waiting_ = true;
  if (workspace.editor().input() == view.scene) return applyOnceOpen(workspace);
  // Only the user's own work is worth asking about.
  if (holdsOnlyLessons(workspace)) return workspace.session.act(act::Open{view.scene});
  workspace.session.open(view.scene);
}

void LearnTab::applyOnceOpen(Workspace& workspace) {
  Session& session = workspace.session;
  const Editor& editor = workspace.editor();
  if (!waiting_) {
    if (editor.openings() != openings_) shown_ = nullptr;
    return;
  }
  if (editor.input() != shown_->scene) {
    waiting_ = editor.loading() || session.question || session.fileRequest;
    if (!waiting_) shown_ = nullptr;  // the user kept their own scene
    return;
  }
  const bool onlyLessons = holdsOnlyLessons(workspace);
  for (const auto& [key, value] : shown_->values) {
    // What is already so is not set again, or each step would put the camera back.
    if (valueOf(editor.scene(), key) != value) session.set(key, value);
  }
  left_ = onlyLessons ? std::optional(editor.scene()) : std::nullopt;
  workspace.session.act(
      act::Choose{shown_->object ? workspace.scene().objects[*shown_->object].name : ""});
  openings_ = editor.openings();
  waiting_ = false;
}

}  // namespace pelage
