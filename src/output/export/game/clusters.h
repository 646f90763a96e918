#pragma once

#include <cstdint>
#include <functional>
#include <glm/glm.hpp>
#include <span>
#include <vector>

namespace pelage {

// A point in six dimensions.
using Feature = glm::mat2x3;

inline float squaredDistance(const Feature& a, const Feature& b) {
  const Feature d = a - b;
  return glm::dot(d[0], d[0]) + glm::dot(d[1], d[1]);
}

struct ClusterCost {
  int amount = 1;
  float importance = 1;  // what its squared error is multiplied by; with 0 it is never split
};

struct Cluster {
  std::vector<std::uint32_t> members;  // nearest to its mean first
  ClusterCost cost;
};

// Bisecting k-means (Steinbach, Karypis and Kumar 2000): splits the cluster with the most error,
// for as long as their costs stay within the budget. There are none if even one costs too much.
std::vector<Cluster> findClusters(
    std::span<const Feature> features, int budget,
    const std::function<ClusterCost(std::span<const std::uint32_t>)>& costOf);

}  // namespace pelage
