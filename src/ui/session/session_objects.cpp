// The parts of Session that bring models into the scene, and take the selected one out of it.
#include <fmt/format.h>

#include <algorithm>

#include "core/files.h"
#include "core/groom_files.h"
#include "model/curves/stand_in.h"
#include "settings/objects.h"
#include "ui/session/session.h"

namespace pelage {
namespace {

const std::vector<std::string>& modelExtensions() {
  static const std::vector<std::string> extensions = {".glb", ".gltf", ".fbx", ".obj"};
  return extensions;
}

bool namesModel(const std::string& path) {
  return std::ranges::count(modelExtensions(), extensionOf(path)) > 0;
}

}  // namespace

void Session::drop(const std::vector<std::string>& paths) {
  fileRequest.reset();
  // A model is often dragged along with its materials and textures.
  std::vector<std::string> models;
  std::string groom;
  for (const std::string& path : paths) {
    if (namesGroom(path) || holdsOnlyLines(path)) {
      groom = path;
    } else if (namesModel(path)) {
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
  const bool workedOn = editor_.unsaved() || isFile(editor_.input());
  if (!workedOn) return open(models[0]);
  question = {"Add it to this scene?",
              fmt::format("\"{}\" can join \"{}\", or be opened in its place.",
                          utf8FromPath(pathFromUtf8(models[0]).filename()), name()),
              {{"Add", add, true}, {"Open", [this, models] { open(models[0]); }}, {"Cancel"}}};
}

void Session::chooseAndAdd() {
  fileRequest = {.title = "Add a model, or the objects of a scene",
                 .extensions = modelExtensions(),
                 .then = [this](const std::string& path) { act(act::AddObject{path}); }};
  fileRequest->extensions.emplace_back(".toml");
}

void Session::chooseAndReplaceModel() {
  fileRequest = {.title = "Choose the object's model",
                 .extensions = modelExtensions(),
                 .then = [this](const std::string& path) { act(act::ReplaceModel{path}); }};
}

Scene Session::sceneAboutSelection() const {
  Scene scene = editor_.keptScene();
  makeSubject(scene, editor_.choice().object(scene).value_or(kSubject));
  std::string& layer = scene.settings.exports.layer;
  if (!findLayer(scene.objects[kSubject], layer)) layer.clear();
  return scene;
}

}  // namespace pelage
