#include "stage/clock_steps.h"

#include "settings/scene_keys.h"

namespace pelage {

std::vector<ClockStep> clockSteps(const Scene& scene, double time, double stepSeconds) {
  // Nearly half an hour of changing rates is exact. More is taken in strides, so a seek stays
  // quick.
  constexpr double kMostSteps = 100'000;
  double firstKey = time;
  double lastKey = 0;
  for (const auto& [key, track] : scene.keyframes) {
    const std::string_view group = resolveKey(scene, key).setting->group();
    if (track.empty() || (group != "model" && group != "sway" && group != "wind")) continue;
    firstKey = std::min<double>(firstKey, track.front().time);
    lastKey = std::max<double>(lastKey, track.back().time);
  }
  // In steps. One that ends on the first key already has that key's value.
  const double first = std::floor(firstKey / stepSeconds);
  const double last = std::min(std::ceil(lastKey / stepSeconds), std::floor(time / stepSeconds));
  if (first >= last) return {{time, time}};

  std::vector<ClockStep> steps{{first * stepSeconds, first * stepSeconds}};
  const double stride = std::ceil((last - first) / kMostSteps);
  for (double done = first; done < last; done += stride) {
    const double count = std::min(stride, last - done);
    steps.push_back({count * stepSeconds, (done + 0.5 * (count + 1)) * stepSeconds});
  }
  steps.push_back({time - last * stepSeconds, time});
  return steps;
}

}  // namespace pelage
