// The parts of Session that bring in a file of curves, and report on it.
#include <fmt/format.h>

#include <algorithm>

#include "core/files.h"
#include "groom/curves/bound_curves.h"
#include "settings/table.h"
#include "ui/session/session.h"

namespace pelage {

void Session::dropGroom(const std::string& path) {
  const Scene& scene = editor_.scene();
  const std::size_t owner = editor_.choice().owner(scene);
  const SceneAssets& assets = editor_.stage().assets();
  const bool workedOn = editor_.unsaved() || isFile(editor_.input());
  if (!workedOn || owner >= assets.size() || !assets[owner].model->groomFile.empty())
    return open(path);
  const SceneObject& object = scene.objects[owner];
  const auto putOn = [this, path](const std::string& key) {
    return [this, path, key] {
      set(key, path);
      release();
    };
  };
  const std::string layer = freeLayerName(object, "hair");
  question = {
      "Put the groom on this model?",
      fmt::format("\"{}\" can take the place of the fur on \"{}\", join it as a layer, or be "
                  "opened with no body.",
                  utf8FromPath(pathFromUtf8(path).filename()), name()),
      {{"Replace the fur",
        putOn(layerKey(object, editor_.choice().layer(scene), settingNamed("fur.groom"))), true},
       {"Add a layer", putOn(fmt::format("object.{}.layer.{}.fur.groom", object.name, layer))},
       {"Open", [this, path] { open(path); }},
       {"Cancel"}}};
}

void Session::reportGrooms() {
  const SceneAssets& assets = editor_.stage().assets();
  if (question || editor_.loading()) return;
  std::vector<std::string> standing;
  for (std::size_t object = 0; object < assets.size(); ++object) {
    for (std::size_t layer = 0; layer < assets[object].grooms.size(); ++layer) {
      const std::shared_ptr<Groom>& groom = assets[object].grooms[layer];
      if (groom == nullptr || groom->curves() == nullptr) continue;
      for (const GroomWarning& warning : groom->curves()->warnings()) {
        standing.push_back(warning.text);
        if (std::ranges::count(groomWarnings_, warning.text) > 0) continue;
        if (warning.remedy.empty() || question) {
          notices.add(Notices::Kind::Warning, warning.text);
        } else {
          offerRemedy(warning, editor_.stage().scene().objects[object], layer);
        }
      }
    }
  }
  groomWarnings_ = std::move(standing);
}

void Session::offerRemedy(const GroomWarning& warning, const SceneObject& object,
                          std::size_t layer) {
  std::vector<act::Set> changes;
  for (const auto& [key, value] : warning.remedy) {
    const Setting& setting = settingNamed(key);
    changes.push_back(
        {layerKey(object, setting.group() == "fur" ? layer : kCoat, setting) + "=" + value});
  }
  const auto mend = [this, changes] {
    for (const act::Set& change : changes) act(change);
    release();
  };
  question = {"Fit the groom to the model?", warning.text, {{"Fit it", mend, true}, {"Leave it"}}};
}

}  // namespace pelage
