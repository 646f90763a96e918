#include "ui/panels/sway_rows.h"

#include "settings/sway_presets.h"
#include "ui/gui/widgets.h"
#include "ui/panels/setting_row.h"

namespace pelage {

std::size_t swayingObject(const Workspace& workspace) {
  return workspace.selected().value_or(
      firstReached(workspace.scene(), settingNamed(kSwayPresetKey)).value_or(kSubject));
}

void drawSwayPreset(Workspace& workspace) {
  const Setting& preset = settingNamed(kSwayPresetKey);
  const SwaySettings sway = objectSettings(workspace.scene(), swayingObject(workspace)).sway;
  const bool custom = sway.fit == SwayFit::None && sway.amplitude != 0;
  const std::string shown =
      custom ? "custom" : preset.choices.at(static_cast<std::size_t>(sway.fit));
  beginRow("Preset", "Make the model a flag, a plant, a tree or water. It takes the fur off");
  const std::optional<std::size_t> chosen = dropDown("sway.preset", shown, preset.choices);
  if (!chosen) return;
  if (*chosen > 0) return workspace.session.set(keyFor(workspace, preset), preset.choices[*chosen]);
  for (const char* key : {"surface.kind", "sway.fit", "sway.vane", "sway.amplitude"}) {
    const Setting& setting = settingNamed(key);
    workspace.session.set(keyFor(workspace, setting), setting.defaultValue);
  }
}

void drawWindCoupling(Workspace& workspace) {
  const std::vector<std::size_t> objects = swayingWithoutWind(workspace.scene());
  const auto isPlain = [&](std::size_t object) {
    return !objectSettings(workspace.scene(), object).sway.refine;
  };
  // The others follow the wind as soon as its strength is changed.
  if (std::ranges::none_of(objects, isPlain)) return;
  hint("The plain sine does not feel the wind's strength.");
  if (!button("Sway with the wind", beginRow(""))) return;
  for (const std::size_t object : objects) {
    const SceneObject& owner = workspace.scene().objects[object];
    workspace.session.set(objectKey(owner, settingNamed("sway.refine")), true);
    workspace.session.set(objectKey(owner, settingNamed("sway.wind")), 1.f);
  }
}

}  // namespace pelage
