#pragma once

#include "settings/scene.h"

namespace pelage {

// A built-in scene, and the values that turn it into what a lesson shows. They have every key that
// any lesson changes, so they work whichever lesson was shown before.
struct LessonView {
  std::string scene;
  std::optional<std::size_t> object;  // the one object that it is about, if not all
  std::map<std::string, Value> values;
  std::map<std::string, Value> changes;  // those of them that are not the scene's own
};

struct LessonStep {
  std::string title;
  std::string term;  // what it adds to the formula
  std::string text;
  LessonView view;
};

struct Mistake {
  std::string title;
  std::string cause;
  std::string cure;
  std::string wrong;  // the one "key=value" that makes it
  LessonView made, cured;
};

// From a rigid plane to the finished flag, and the classic mistakes. See assets/lessons.toml.
struct Lessons {
  std::vector<LessonStep> steps;
  std::vector<Mistake> mistakes;
};
const Lessons& lessons();

// What to set so that an object which sways shows a lesson, in proportion to its own sway.
std::map<std::string, Value> lessonOnObject(const LessonView& view, const Scene& scene,
                                            std::size_t object);

}  // namespace pelage
