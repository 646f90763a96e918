#include <algorithm>

#include "core/name_list.h"
#include "groom/body_notes.h"
#include "groom/curves/bound_curves.h"
#include "groom/parts.h"
#include "settings/scene_keys.h"
#include "settings/table.h"
#include "ui/gui/widgets.h"
#include "ui/panels/side_panel.h"

namespace pelage {
namespace {

bool sways(const Workspace& workspace) {
  const SceneObject& owner = workspace.scene().objects[workspace.owner()];
  return !isOff(workspace.value(objectKey(owner, settingNamed("sway.amplitude"))));
}

class PartList {
 public:
  explicit PartList(Workspace& workspace)
      : workspace_(workspace),
        assets_(workspace.editor().stage().assets()[workspace.owner()]),
        parts_(assets_.model->analysis->parts),
        groom_(assets_.grooms[workspace.layer()].get()) {
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      shown_.push_back(parts_[i].shown);
      for (const std::string& name : {parts_[i].names.part, parts_[i].names.material}) {
        if (!name.empty()) named_[name].push_back(i);
      }
    }
    if (groom_ != nullptr) furred_ = groom_->furredParts();
    furred_.resize(parts_.size());
    const SwayRig* rig = assets_.model->swayRig.get();
    swaying_ = rig != nullptr ? rig->swayingParts : std::vector(assets_.model->parts.size(), true);
    swaying_.resize(parts_.size());
  }

  void drawTicks() {
    if (parts_.size() < 2 || named_.empty()) {
      return hint("The model is all one part: shave it where it should be bald.");
    }
    constexpr float kMostLines = 9.5f;  // the half shows that it scrolls
    const float lines = std::min(static_cast<float>(named_.size()), kMostLines);
    ImGui::PushStyleColor(ImGuiCol_ChildBg, 0);
    ImGui::BeginChild("parts", {0, lines * ImGui::GetFrameHeightWithSpacing()}, 0,
                      ImGuiWindowFlags_NoNav);
    ImGui::PopStyleColor();
    int id = 0;
    for (const auto& [name, parts] : named_) {
      ImGui::PushID(id++);
      drawRow(name, parts);
      ImGui::PopID();
    }
    ImGui::EndChild();
  }

  void drawGuesses() const {
    constexpr std::size_t kMostNotes = 8;
    const std::optional<GroomRecipe>& recipe = assets_.recipe.grooms[workspace_.layer()];
    GroomSettings settings = recipe ? recipe->settings : GroomSettings();
    if (groom_ != nullptr && groom_->curves() != nullptr)
      settings = groom_->curves()->skinSettings();
    const std::vector<BodyNote> notes =
        bodyNotes(*assets_.model, workspace_.editor().stage().extent(workspace_.owner()), settings,
                  groom_ != nullptr ? groom_->occludedShare() : 0);
    for (std::size_t i = 0; i < std::min(notes.size(), kMostNotes); ++i) {
      hint(notes[i].sentence() + ".");
      tooltip("Overrule this with " + notes[i].overrule);
    }
    if (notes.size() > kMostNotes) hint("pelage info lists the other guesses.");
  }

 private:
  using Parts = std::vector<std::size_t>;

  const SceneObject& owner() const { return workspace_.scene().objects[workspace_.owner()]; }
  static bool any(const std::vector<bool>& ticks, const Parts& parts) {
    return std::ranges::any_of(parts, [&](std::size_t part) { return ticks[part]; });
  }

  void drawRow(const std::string& name, const Parts& parts) {
    // Until the last change has loaded, the ticks do not have it.
    const bool ready = !workspace_.editor().loading();
    const bool shown = any(shown_, parts), furred = any(furred_, parts),
               swaying = any(swaying_, parts);
    if (checkbox("show " + name, shown, "Shown") && ready) setShown(name, parts, !shown);
    ImGui::SameLine();
    if (checkbox("part " + name, furred, "Grows this layer's fur", shown && groom_ != nullptr) &&
        ready) {
      setFurred(parts, !furred);
    }
    ImGui::SameLine();
    if (sways(workspace_)) {
      if (checkbox("sway " + name, swaying, "Sways in the wind", shown) && ready) {
        setSwaying(parts, !swaying);
      }
      ImGui::SameLine();
    }
    text(name, shown ? theme::kText : theme::kFaint);
  }

  // Changes the ticks. Gives the list of the names that are then shown but unticked, and the rest.
  std::pair<std::string, std::string> tick(std::vector<bool>& ticks, const Parts& changed,
                                           bool on) {
    for (const std::size_t part : changed) ticks[part] = on && shown_[part];
    std::vector<std::string> unticked, others;
    for (const auto& [name, parts] : named_) {
      (any(shown_, parts) && !any(ticks, parts) ? unticked : others).push_back(name);
    }
    return {joinNames(unticked), joinNames(others)};
  }

  void setShown(const std::string& name, const Parts& parts, bool shown) {
    const std::vector<PartNames> all = allPartNames(*assets_.model);
    std::vector<std::string> hide = splitPartList(assets_.recipe.body.hide, all);
    std::vector<std::string> show = splitPartList(assets_.recipe.body.show, all);
    const auto namesAny = [&](const std::string& listed) {
      return std::ranges::any_of(parts, [&](std::size_t part) { return all[part].has(listed); });
    };
    const bool isBody = std::ranges::any_of(
        parts, [&](std::size_t part) { return parts_[part].role == Role::Body; });
    if (shown) {
      std::erase(hide, name);
      if (!isBody || std::ranges::any_of(hide, namesAny)) show.push_back(name);
    } else {
      std::erase_if(show, namesAny);
      if (isBody) hide.push_back(name);
    }
    workspace_.session.set(objectKey(owner(), settingNamed("model.show")), joinNames(show));
    workspace_.session.set(objectKey(owner(), settingNamed("model.hide")), joinNames(hide));
  }

  void setFurred(const Parts& changed, bool furred) {
    const auto [bald, others] = tick(furred_, changed, furred);
    // fur.bald alone will do, unless a guess would leave bald something that is ticked.
    const std::vector<bool> guessed = chooseFurredParts(*assets_.model, {.bald = bald});
    const bool enough = std::equal(guessed.begin(), guessed.end(), furred_.begin());
    const auto key = [&](const char* name) {
      return layerKey(owner(), workspace_.layer(), settingNamed(name));
    };
    workspace_.session.set(key("fur.parts"), enough ? "" : others);
    workspace_.session.set(key("fur.bald"), bald);
  }

  void setSwaying(const Parts& changed, bool swaying) {
    const auto [rigid, others] = tick(swaying_, changed, swaying);
    // sway.rigid alone will do, unless the fit would keep rigid something that is ticked.
    const SwayChoices& before = assets_.recipe.sway;
    const bool overrules = before.fit != SwayFit::None && (swaying || !before.parts.empty());
    workspace_.session.set(objectKey(owner(), settingNamed("sway.parts")), overrules ? others : "");
    workspace_.session.set(objectKey(owner(), settingNamed("sway.rigid")), rigid);
  }

  Workspace& workspace_;
  ObjectAssets assets_;  // a copy, since a tick may replace the stage's
  const std::vector<PartAnalysis>& parts_;
  const Groom* groom_;
  std::map<std::string, Parts> named_;  // the parts that have each name, or whose material has
  std::vector<bool> shown_, furred_, swaying_;
};

}  // namespace

void drawPartList(Workspace& workspace) {
  heading(sways(workspace) ? "Parts: shown, furred, swaying"
                           : "Parts and materials: shown, furred");
  if (workspace.layer() >= workspace.editor().stage().assets()[workspace.owner()].grooms.size()) {
    return hint("Growing…");
  }
  PartList list(workspace);
  list.drawTicks();
  list.drawGuesses();
}

}  // namespace pelage
