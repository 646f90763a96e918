#include "ui/editor/history.h"

#include <algorithm>
#include <span>
#include <utility>

#include "settings/layers.h"
#include "ui/editor/names.h"

namespace pelage {

namespace {

// Calls `visit(paint, other)` for each layer of `version`, with the paint in the same place of
// `neighbour`, which is empty if it has no such layer.
template <class Visit>
void forPaint(Scene& version, const Scene& neighbour, const Visit& visit) {
  const SceneObject none;
  for (std::size_t object = 0; object < version.objects.size(); ++object) {
    const SceneObject& other = object < neighbour.objects.size() ? neighbour.objects[object] : none;
    for (std::size_t layer = 0; layer < layerCount(version.objects[object]); ++layer) {
      visit(paintOf(version.objects[object], layer),
            layer < layerCount(other) ? std::span(paintOf(other, layer)) : std::span<const Dab>());
    }
  }
}

}  // namespace

History::Step History::stepTo(Scene version, const Scene& neighbour, std::string name) {
  Step step{std::move(version), {}, std::move(name)};
  forPaint(step.rest, neighbour, [&](std::vector<Dab>& own, std::span<const Dab> other) {
    const auto firstOwn = std::ranges::mismatch(own, other).in1;
    step.sharedDabs.push_back(firstOwn - own.begin());
    own = std::vector<Dab>(firstOwn, own.end());
  });
  return step;
}

std::vector<std::string> History::namesOf(const std::deque<Step>& steps, std::size_t most) {
  std::vector<std::string> names;
  for (auto step = steps.rbegin(); step != steps.rend() && names.size() < most; ++step) {
    names.push_back(step->name);
  }
  return names;
}

void History::commit(const Scene& scene) {
  constexpr std::size_t kMaxSteps = 500;
  if (scene == present_) return;
  std::string name = stepName(present_, scene);
  past_.push_back(stepTo(std::exchange(present_, scene), scene, std::move(name)));
  if (past_.size() > kMaxSteps) past_.pop_front();
  future_.clear();
}

void History::travel(std::deque<Step>& from, std::deque<Step>& to) {
  if (from.empty()) return;
  Step step = std::move(from.back());
  from.pop_back();
  auto count = step.sharedDabs.begin();
  forPaint(step.rest, present_, [&](std::vector<Dab>& own, std::span<const Dab> other) {
    const std::span<const Dab> shared = other.first(*count++);
    own.insert(own.begin(), shared.begin(), shared.end());
  });
  std::swap(present_, step.rest);
  to.push_back(stepTo(std::move(step.rest), present_, std::move(step.name)));
}

}  // namespace pelage
