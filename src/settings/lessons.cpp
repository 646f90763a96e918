#include "settings/lessons.h"

#include <toml++/toml.h>

#include <map>

#include "core/embedded.h"
#include "settings/scene.h"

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

std::string keyOfChange(const std::string& change) {
  return change.substr(0, change.find('='));
}

// Adds the scene's own value of each key that only other lessons on that scene change.
void completeViews(const std::vector<LessonView*>& views) {
  std::map<std::string, std::map<std::string, std::string>> ownValues;  // by scene, then key
  for (const LessonView* view : views) {
    for (const std::string& change : view->assignments) ownValues[view->scene][keyOfChange(change)];
  }
  for (auto& [name, values] : ownValues) {
    const Scene scene = openScene(name);
    for (auto& [key, change] : values) change = key + "=" + formatValue(valueOf(scene, key));
  }
  for (LessonView* view : views) {
    std::map<std::string, std::string> values = ownValues[view->scene];
    for (const std::string& change : view->assignments) values[keyOfChange(change)] = change;
    view->assignments.clear();
    for (const auto& [key, change] : values) view->assignments.push_back(change);
  }
}

Lessons readLessons() {
  const toml::table file = toml::parse(findEmbedded("lessons.toml")->bytes);
  Lessons read;
  for (const toml::node& step : *file["step"].as_array()) {
    const Changes before = changesOf(step, "before");
    for (LessonStep& earlier : read.steps) {
      Changes& changes = earlier.view.assignments;
      changes.insert(changes.begin(), before.begin(), before.end());
    }
    read.steps.push_back(
        {wordsOf(step, "title"), wordsOf(step, "term"), wordsOf(step, "text"), {"flag"}});
  }
  for (const toml::node& mistake : *file["mistake"].as_array()) {
    const LessonView cured{wordsOf(mistake, "scene"), changesOf(mistake, "setup")};
    read.mistakes.push_back({wordsOf(mistake, "title"), wordsOf(mistake, "cause"),
                             wordsOf(mistake, "cure"), wordsOf(mistake, "wrong"), cured, cured});
    read.mistakes.back().made.assignments.push_back(read.mistakes.back().wrong);
  }

  std::vector<LessonView*> views;
  views.reserve(read.steps.size() + 2 * read.mistakes.size());
  for (LessonStep& step : read.steps) views.push_back(&step.view);
  for (Mistake& mistake : read.mistakes) views.insert(views.end(), {&mistake.made, &mistake.cured});
  completeViews(views);
  return read;
}

}  // namespace

const Lessons& lessons() {
  static const Lessons all = readLessons();
  return all;
}

}  // namespace pelage
