// The parts of Session that bring models and grooms into the scene.
#include <fmt/format.h>

#include <algorithm>

#include "core/files.h"
#include "core/groom_files.h"
#include "groom/curves/bound_curves.h"
#include "model/curves/stand_in.h"
#include "ui/session/session.h"

namespace pelage {
namespace {

std::vector<std::string> modelExtensionsAnd(std::vector<std::string> others = {}) {
  others.insert(others.begin(), {".glb", ".gltf", ".fbx", ".obj"});
  return others;
}

}  // namespace

bool Session::hasUsersWork() const {
  return editor_.unsaved() || isFile(editor_.input());
}

void Session::drop(const std::vector<std::string>& paths) {
  fileRequest.reset();
  // A model is often dragged along with its materials and textures.
  std::vector<std::string> models;
  std::string groom;
  for (const std::string& path : paths) {
    if (namesGroom(path) || holdsOnlyLines(path)) {
      groom = path;
    } else if (std::ranges::count(modelExtensionsAnd(), extensionOf(path)) > 0) {
      models.push_back(path);
    }
  }
  if (!groom.empty() && models.empty()) return dropGroom(groom);
  if (!groom.empty() && models.size() == 1) {
    return askToSave([this, model = models[0], groom] {
      recovering_.reset();
      act(act::Open{model});
      notices.attempt([&] { editor_.finishLoading(); });
      if (editor_.input() != model) return;
      set("fur.groom", groom);
      release();
    });
  }
  if (models.empty()) return open(paths.front());
  const auto add = [this, models] {
    for (const std::string& model : models) act(act::AddObject{model});
  };
  if (models.size() > 1) return add();

  if (!hasUsersWork()) return open(models[0]);
  question = {"Add it to this scene?",
              fmt::format("\"{}\" can join \"{}\", or be opened in its place.",
                          fileNameOf(models[0]), name()),
              {{"Add", add, true}, {"Open", [this, models] { open(models[0]); }}, {"Cancel"}}};
}

void Session::chooseAndOpen() {
  fileRequest = {.title = "Open a model, groom or scene",
                 .extensions = modelExtensionsAnd({".abc", ".hair", ".tfx", ".toml"}),
                 .then = [this](const std::string& path) { open(path); }};
}

void Session::chooseAndAdd() {
  fileRequest = {.title = "Add a model, or the objects of a scene",
                 .extensions = modelExtensionsAnd({".toml"}),
                 .then = [this](const std::string& path) { act(act::AddObject{path}); }};
}

void Session::chooseAndReplaceModel() {
  fileRequest = {.title = "Choose the object's model",
                 .extensions = modelExtensionsAnd(),
                 .then = [this](const std::string& path) { act(act::ReplaceModel{path}); }};
}

void Session::dropGroom(const std::string& path) {
  const Scene& scene = editor_.scene();
  const std::size_t owner = editor_.selection().owner(scene);
  const SceneAssets& assets = editor_.stage().assets();
  if (!hasUsersWork() || owner >= assets.size() || !assets[owner].model->groomFile.empty())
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
                  fileNameOf(path), name()),
      {{"Replace the fur",
        putOn(layerKey(object, editor_.selection().layer(scene), settingNamed("fur.groom"))), true},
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
          notices.warn(warning.text);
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
