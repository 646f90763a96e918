#include "settings/lessons.h"

#include <map>

#include "core/embedded.h"
#include "settings/scene_keys.h"
#include "settings/table.h"
#include "settings/toml_text.h"

namespace pelage {
namespace {

using Changes = std::vector<std::string>;

Changes changesOf(const toml::node& lesson, std::string_view name) {
  Changes changes;
  if (const toml::array* list = lesson.at_path(name).as_array()) {
    for (const toml::node& item : *list) changes.push_back(item.ref<std::string>());
  }
  return changes;
}

std::string wordsOf(const toml::node& lesson, std::string_view name) {
  return lesson.at_path(name).value_or(std::string());
}

// A key keeps the first value that it is given. Where there is grass, the changes go to the subject
// alone.
void addChanges(LessonView& view, const Scene& scene, const Changes& changes) {
  if (scene.settings.ground.kind == GroundKind::Meadow) view.object = 0;
  for (const std::string& change : changes) {
    const std::size_t equals = change.find('=');
    const Setting& setting = settingNamed(change.substr(0, equals));
    const bool own = view.object && setting.perObject;
    view.values.try_emplace(own ? objectKey(scene.objects[0], setting) : setting.key,
                            setting.parse(change.substr(equals + 1)));
  }
  view.changes = view.values;
}

// Adds the scene's own value of each key that only other lessons on that scene change.
void completeViews(const std::vector<LessonView*>& views,
                   const std::map<std::string, Scene>& scenes) {
  for (LessonView* view : views) {
    for (const LessonView* other : views) {
      if (other->scene != view->scene) continue;
      for (const auto& [key, value] : other->values) {
        view->values.try_emplace(key, valueOf(scenes.at(view->scene), key));
      }
    }
  }
}

Lessons readLessons() {
  const toml::table file = toml::parse(findEmbedded("lessons.toml")->bytes);
  std::map<std::string, Scene> scenes;
  const auto change = [&](LessonView& view, const Changes& changes) {
    if (!scenes.contains(view.scene)) scenes[view.scene] = openScene(view.scene);
    addChanges(view, scenes[view.scene], changes);
  };
  Lessons read;
  for (const toml::node& step : *file["step"].as_array()) {
    for (LessonStep& earlier : read.steps) change(earlier.view, changesOf(step, "before"));
    read.steps.push_back(
        {wordsOf(step, "title"), wordsOf(step, "term"), wordsOf(step, "text"), {"flag"}});
    change(read.steps.back().view, {});
  }
  for (const toml::node& entry : *file["mistake"].as_array()) {
    Mistake mistake{wordsOf(entry, "title"), wordsOf(entry, "cause"), wordsOf(entry, "cure"),
                    wordsOf(entry, "wrong")};
    mistake.made.scene = mistake.cured.scene = wordsOf(entry, "scene");
    change(mistake.made, {mistake.wrong});
    change(mistake.made, changesOf(entry, "setup"));
    change(mistake.cured, changesOf(entry, "setup"));
    read.mistakes.push_back(std::move(mistake));
  }

  std::vector<LessonView*> views;
  views.reserve(read.steps.size() + 2 * read.mistakes.size());
  for (LessonStep& step : read.steps) views.push_back(&step.view);
  for (Mistake& mistake : read.mistakes) views.insert(views.end(), {&mistake.made, &mistake.cured});
  completeViews(views, scenes);
  return read;
}

}  // namespace

std::map<std::string, Value> lessonOnObject(const LessonView& view, const Scene& scene,
                                            std::size_t object) {
  const Scene original = openScene(view.scene);
  std::map<std::string, Value> values;
  for (auto [originalKey, value] : view.changes) {
    const Setting& setting = *resolveKey(original, originalKey).setting;
    const std::string key =
        setting.perObject ? objectKey(scene.objects[object], setting) : setting.key;
    const Value own = valueOf(scene, key);
    // A direction that follows the wind stays so.
    if (setting.group() == "camera" || std::holds_alternative<std::monostate>(own)) continue;
    if (setting.key == "sway.amplitude" || setting.key == "sway.frequency") {
      const float share = std::get<float>(value) / std::get<float>(valueOf(original, originalKey));
      value = std::min(share * std::get<float>(own), static_cast<float>(setting.max));
    }
    values[key] = value;
  }
  return values;
}

const Lessons& lessons() {
  static const Lessons all = readLessons();
  return all;
}

}  // namespace pelage
