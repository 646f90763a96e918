#include "groom/fit/measures.h"

#include <algorithm>

#include "core/parallel.h"
#include "model/analysis/analysis.h"

namespace pelage {

SurfaceMetrics::SurfaceMetrics(const RestSurface& surface)
    : areas(surface.model().triangles.size()) {
  parallelFor(areas.size(),
              [&](std::size_t t) { areas[t] = surface.onBody(t) ? surface.area(t) : 0; });
  for (const float one : areas) area += one;
  const BodyAnalysis* analysis = surface.model().analysis.get();
  bounds = analysis != nullptr && analysis->guessed ? analysis->shells.bounds()
                                                    : boundsOf(surface.positions());
  span = static_cast<float>(std::sqrt(area));
}

std::vector<glm::vec2> findExtremities(const Model& model, std::span<const glm::vec3> positions,
                                       const Bounds& body, glm::vec3 up) {
  if (!model.analysis || !model.analysis->guessed) return {};
  std::vector<bool> tails;
  for (const Joint& joint : model.joints) {
    const std::vector<std::string> words = wordsIn(model.nodes[joint.node].name);
    tails.push_back(std::ranges::find(words, "tail") != words.end());
  }
  const float height = std::max(glm::dot(body.size(), up), 1e-30f);
  std::vector<glm::vec2> shares(positions.size(), glm::vec2(0));
  for (std::size_t v = 0; v < shares.size(); ++v) {
    for (std::uint32_t i = model.influenceStart[v]; i < model.influenceStart[v + 1]; ++i) {
      if (tails[model.influences[i].joint]) shares[v].x += model.influences[i].weight;
    }
    shares[v].y = glm::dot(positions[v] - body.min, up) / height;
  }
  return shares;
}

}  // namespace pelage
