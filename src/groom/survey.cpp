#include "groom/survey.h"

#include "core/parallel.h"

namespace pelage {

Survey::Survey(const Skin& skin) : areas(skin.model().triangles.size()) {
  parallelFor(areas.size(), [&](std::size_t t) { areas[t] = skin.area(t); });
  for (const float one : areas) area += one;
  for (const glm::vec3 position : skin.positions()) bounds.add(position);
  span = static_cast<float>(std::sqrt(area));
}

}  // namespace pelage
