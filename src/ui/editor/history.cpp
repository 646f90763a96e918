#include "ui/editor/history.h"

#include <algorithm>
#include <utility>

namespace pelage {

History::Step History::stepTo(Scene version, const Scene& neighbour) {
  Step step{std::move(version)};
  for (std::size_t object = 0; object < neighbour.objects.size(); ++object) {
    std::vector<Dab>& own = step.rest.objects[object].paint;
    const auto firstOwn = std::ranges::mismatch(own, neighbour.objects[object].paint).in1;
    step.sharedDabs.push_back(firstOwn - own.begin());
    own = std::vector<Dab>(firstOwn, own.end());
  }
  return step;
}

void History::commit(const Scene& scene) {
  constexpr std::size_t kMaxSteps = 500;
  if (scene == present_) return;
  past_.push_back(stepTo(std::exchange(present_, scene), scene));
  if (past_.size() > kMaxSteps) past_.pop_front();
  future_.clear();
}

void History::travel(std::deque<Step>& from, std::deque<Step>& to) {
  if (from.empty()) return;
  Step step = std::move(from.back());
  from.pop_back();
  for (std::size_t object = 0; object < present_.objects.size(); ++object) {
    std::vector<Dab>& paint = step.rest.objects[object].paint;
    const auto shared = std::span(present_.objects[object].paint).first(step.sharedDabs[object]);
    paint.insert(paint.begin(), shared.begin(), shared.end());
  }
  std::swap(present_, step.rest);
  to.push_back(stepTo(std::move(step.rest), present_));
}

}  // namespace pelage
