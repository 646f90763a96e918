#include "groom/curves/resample.h"

#include <array>

#include "groom/curves/bound_curves.h"

namespace pelage {
namespace {

void placeEvenly(std::span<const glm::vec3> polyline, std::span<float> along) {
  const float stride = lengthOf(polyline) / static_cast<float>(along.size() - 1);
  std::size_t link = 0;
  float before = 0;
  for (std::size_t i = 0; i < along.size(); ++i) {
    const float wanted = stride * static_cast<float>(i);
    const auto own = [&] { return glm::distance(polyline[link], polyline[link + 1]); };
    for (; link + 2 < polyline.size() && before + own() < wanted; ++link) before += own();
    const float within = own() > 0 ? (wanted - before) / own() : 0;
    along[i] = static_cast<float>(link) + std::clamp(within, 0.f, 1.f);
  }
}

}  // namespace

void placeSamples(std::span<const glm::vec3> polyline, std::span<float> along) {
  if (polyline.size() > along.size()) return placeEvenly(polyline, along);
  const std::size_t links = polyline.size() - 1;
  std::array<float, kMostPoints> pieceLengths{};
  std::array<int, kMostPoints> pieces{};
  for (std::size_t k = 0; k < links; ++k) {
    pieceLengths[k] = glm::distance(polyline[k], polyline[k + 1]);
    pieces[k] = 1;
  }
  for (std::size_t extra = polyline.size(); extra < along.size(); ++extra) {
    const auto k = std::ranges::max_element(pieceLengths) - pieceLengths.begin();
    pieceLengths[k] *= static_cast<float>(pieces[k]) / static_cast<float>(pieces[k] + 1);
    ++pieces[k];
  }
  auto next = along.begin();
  for (std::size_t k = 0; k < links; ++k) {
    for (int i = 0; i < pieces[k]; ++i)
      *next++ = static_cast<float>(k) + static_cast<float>(i) / static_cast<float>(pieces[k]);
  }
  *next = static_cast<float>(links);
}

glm::vec3 splineAt(std::span<const glm::vec3> points, float along) {
  const std::size_t k = std::min(static_cast<std::size_t>(along), points.size() - 2);
  const glm::vec3 link = points[k + 1] - points[k];
  // How far the tangent where it meets `other` departs from the link itself.
  const auto departure = [&](glm::vec3 other) {
    const float own = std::sqrt(glm::length(link));
    const float its = std::sqrt(glm::length(other));
    if (own == 0 || its == 0) return glm::vec3(0);
    return (link * (its / own) + other * (own / its)) * (own / (own + its)) - link;
  };
  const glm::vec3 leave = departure(k > 0 ? points[k] - points[k - 1] : link);
  const glm::vec3 arrive = departure(k + 2 < points.size() ? points[k + 2] - points[k + 1] : link);
  const float u = along - static_cast<float>(k);
  return points[k] + u * (link + (1 - u) * ((1 - u) * leave - u * arrive));
}

}  // namespace pelage
