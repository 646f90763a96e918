#pragma once

#include <optional>

#include "ui/gui/area.h"
#include "ui/panels/tools.h"
#include "ui/session/session.h"

namespace pelage {

enum class Tab { Scene, Groom, Record, Export, Learn };

// What the panels share: the session, and the choices that belong to no scene.
struct Workspace {
  Session& session;
  const Tool* tool = &tools().front();
  bool pickingFocus = false;   // the next click in the view focuses
  bool pickingColour = false;  // and this one gives the brush its colour
  Tab tab = Tab::Scene;
  bool panelsShown = true;
  bool timesShown = true;
  bool helpShown = false;
  std::optional<bool> guideWanted;  // until the user says, it goes by whether the camera is keyed
  bool addMenuWanted = false;
  bool gizmoTakesKeys = false;  // R turns the selected object, and does not reset the clock
  bool transforming = false;    // a gesture is under way, though perhaps no button is down
  std::optional<KeysAt> selectedKeys;

  const Editor& editor() const { return session.editor(); }
  const Scene& scene() const { return editor().scene(); }
  // The object that per-object settings go to. With none, a bare key decides.
  std::optional<std::size_t> selected() const { return editor().selection().object(scene()); }
  std::size_t selectedOrSubject() const { return selected().value_or(kSubject); }
  // The object and the layer that fur settings and brushes go to.
  std::size_t owner() const { return editor().selection().owner(scene()); }
  std::size_t layer() const { return editor().selection().layer(scene()); }
  std::size_t swayingObject() const { return editor().selection().swaying(scene()); }
  // A setting's value now, with its keyframes applied.
  Value value(const std::string& key) const { return valueAt(scene(), key, time()); }
  double time() const { return editor().stage().time(); }

  void chooseTool(const Tool& chosen) {
    tool = &chosen;
    pickingFocus = pickingColour = false;
    BrushOptions options = editor().brush();
    options.brush = chosen.brush;
    session.act(act::UseBrush{options});
  }
};

}  // namespace pelage
