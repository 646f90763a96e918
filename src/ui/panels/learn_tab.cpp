#include "settings/sway_presets.h"
#include "ui/gui/widgets.h"
#include "ui/panels/setting_row.h"
#include "ui/panels/side_panel.h"

namespace pelage {
namespace {

void lessonText(std::string_view words, ImU32 colour) {
  ImGui::Indent(lines(0.6f));
  hint(words, colour);
  ImGui::Unindent(lines(0.6f));
}

bool lessonItem(const std::string& title, const std::string& label, bool open) {
  ImGui::PushID(title.c_str());
  const bool pressed = listItem(0, label, open);
  ImGui::PopID();
  notePlace(title);
  return pressed;
}

bool isUsersOwn(const Editor& editor) {
  static const std::vector<std::string> builtins = builtinScenes();
  return std::ranges::find(builtins, editor.input()) == builtins.end();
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

void LearnTab::drawSubject(Workspace& workspace) {
  if (!isUsersOwn(workspace.editor())) return;
  beginRow("Learn on", "The steps leave your own model and its settings as they were");
  const std::array<std::string, 2> subjects = {"My model", "The flag"};
  if (const auto chosen = segments("learn on", subjects, onOwnModel_ ? 0 : 1)) {
    onOwnModel_ = *chosen == 0;
  }
  const Scene& scene = workspace.scene();
  const bool swaysAlready = objectSettings(scene, workspace.swayingObject()).sway.amplitude != 0;
  if (!onOwnModel_ || (swaysAlready && !shown_)) return;
  const std::span kinds = std::span(settingNamed(kSwayPresetKey).choices).subspan(1);
  beginRow("As a", "What a model that does not sway yet is taken for");
  const auto kind = dropDown("learn as", kinds[static_cast<std::size_t>(preset_) - 1], kinds);
  if (!kind) return;
  preset_ = static_cast<SwayFit>(*kind + 1);
  if (!shown_ || !shown_->onOwnModel()) return;
  shown_->preset = preset_;
  workspace.session.act(act::Lesson{*shown_});
}

void LearnTab::drawSteps(Workspace& workspace) {
  heading("From a plane to a flag");
  drawSubject(workspace);
  const std::vector<LessonStep>& steps = lessons().steps;
  std::optional<std::size_t> chosen;
  std::size_t next = 0;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const LessonStep& step = steps[i];
    const bool open = isShown(LessonKind::Step, i);
    if (lessonItem(step.title, fmt::format("{}  {}", i + 1, step.title), open)) chosen = i;
    if (!open) continue;
    lessonText(step.term, theme::kAccent);
    lessonText(step.text, theme::kLabel);
    next = (i + 1) % steps.size();
  }
  if (accentButton(next > 0 ? "Next step" : "Start", columnWidth())) chosen = next;
  if (chosen) show(workspace, LessonKind::Step, *chosen, steps[*chosen].view);
  if (!workspace.editor().inLesson()) return;

  const float half = columnWidth(2);
  const bool kept = button("Keep this", half, "Make these settings the scene's own");
  ImGui::SameLine();
  const bool ended = button("End the lesson", half, "Back to the scene as it was");
  if (!kept && !ended) return;
  workspace.session.act(kept ? Action(act::KeepLesson()) : act::EndLesson());
  shown_.reset();
}

void LearnTab::drawMistakes(Workspace& workspace) {
  heading("Classic mistakes");
  const std::vector<Mistake>& mistakes = lessons().mistakes;
  for (std::size_t i = 0; i < mistakes.size(); ++i) {
    const Mistake& mistake = mistakes[i];
    const bool cured = isShown(LessonKind::Cure, i);
    const bool open = cured || isShown(LessonKind::Mistake, i);
    if (lessonItem(mistake.title, mistake.title, open)) {
      show(workspace, LessonKind::Mistake, i, mistake.made);
    }
    if (!open) continue;
    lessonText(mistake.cause, theme::kLabel);
    lessonText(mistake.wrong, theme::kDanger);
    lessonText(mistake.cure, theme::kGood);
    const std::array<std::string, 2> states = {"Mistake", "Cured"};
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    if (const auto state = segments("lesson", states, cured ? 1 : 0)) {
      show(workspace, *state == 0 ? LessonKind::Mistake : LessonKind::Cure, i, mistake.made);
    }
  }
}

bool LearnTab::isShown(LessonKind kind, std::size_t index) const {
  return shown_ && shown_->kind == kind && shown_->number == index + 1;
}

void LearnTab::show(Workspace& workspace, LessonKind kind, std::size_t index,
                    const LessonView& view) {
  shown_ = {kind, index + 1, onOwnModel_ && kind == LessonKind::Step ? preset_ : SwayFit::None};
  if (shown_->onOwnModel()) return workspace.session.act(act::Lesson{*shown_});
  awaited_ = view.scene;
  if (workspace.editor().input() == view.scene) return applyOnceOpen(workspace);
  workspace.session.open(view.scene);
}

void LearnTab::applyOnceOpen(Workspace& workspace) {
  Session& session = workspace.session;
  const Editor& editor = workspace.editor();
  if (std::exchange(openings_, editor.openings()) != editor.openings()) {
    onOwnModel_ = isUsersOwn(editor);
    if (awaited_.empty()) shown_.reset();
  }
  if (awaited_.empty()) return;
  if (editor.input() == awaited_) {
    session.act(act::Lesson{*shown_});
  } else if (editor.loading() || session.question || session.fileRequest) {
    return;
  } else {
    shown_.reset();  // the user kept their own scene
  }
  awaited_.clear();
}

}  // namespace pelage
