#include "output/export/game/clusters.h"

#include <algorithm>
#include <numeric>
#include <queue>

#include "core/parallel.h"

namespace pelage {
namespace {

using Members = std::span<std::uint32_t>;

Feature meanOf(std::span<const Feature> features, Members members) {
  glm::dmat2x3 sum(0);
  for (const std::uint32_t member : members) sum += glm::dmat2x3(features[member]);
  return sum / static_cast<double>(members.size());
}

// Returns how many are in the first half, which is 0 or all if they are alike.
std::size_t bisect(std::span<const Feature> features, Members members) {
  constexpr int kRounds = 3;
  const auto farthestFrom = [&](const Feature& from) {
    return features[*std::ranges::max_element(
        members, {}, [&](std::uint32_t m) { return squaredDistance(features[m], from); })];
  };
  const Feature mean = meanOf(features, members);
  Feature first = farthestFrom(mean);
  Feature second = mean * 2.f - first;
  std::size_t count = 0;
  for (int round = 0; round < kRounds; ++round) {
    const auto rest = std::partition(members.begin(), members.end(), [&](std::uint32_t m) {
      return squaredDistance(features[m], first) < squaredDistance(features[m], second);
    });
    count = rest - members.begin();
    if (count == 0 || count == members.size()) break;
    first = meanOf(features, members.first(count));
    second = meanOf(features, members.subspan(count));
  }
  return count;
}

struct Candidate {
  Members members;
  ClusterCost cost;
  float error = 0;

  bool operator<(const Candidate& other) const { return error < other.error; }
};

}  // namespace

std::vector<Cluster> findClusters(
    std::span<const Feature> features, int budget,
    const std::function<ClusterCost(std::span<const std::uint32_t>)>& costOf) {
  const auto evaluate = [&](Members members) {
    Candidate candidate{members, costOf(members)};
    const Feature mean = meanOf(features, members);
    for (const std::uint32_t m : members) candidate.error += squaredDistance(features[m], mean);
    candidate.error *= candidate.cost.importance;
    return candidate;
  };
  std::vector<std::uint32_t> order(features.size());
  std::iota(order.begin(), order.end(), 0U);
  std::priority_queue<Candidate> open;
  open.push(evaluate(order));
  budget -= open.top().cost.amount;
  if (budget < 0) return {};

  std::vector<Candidate> closed;
  while (!open.empty() && open.top().error > 0 && budget > 0) {
    const Candidate whole = open.top();
    open.pop();
    const std::size_t half = bisect(features, whole.members);
    if (half > 0 && half < whole.members.size()) {
      const Candidate first = evaluate(whole.members.first(half));
      const Candidate second = evaluate(whole.members.subspan(half));
      const int extra = first.cost.amount + second.cost.amount - whole.cost.amount;
      if (extra <= budget) {
        budget -= extra;
        open.push(first);
        open.push(second);
        continue;
      }
    }
    closed.push_back(whole);
  }
  for (; !open.empty(); open.pop()) closed.push_back(open.top());
  // In this order, neighbours are together.
  std::ranges::sort(closed, {}, [](const Candidate& c) { return c.members.data(); });

  std::vector<Cluster> clusters(closed.size());
  const auto finish = [&](std::size_t c) {
    const Members members = closed[c].members;
    const Feature mean = meanOf(features, members);
    std::ranges::sort(members, {},
                      [&](std::uint32_t m) { return squaredDistance(features[m], mean); });
    clusters[c] = {{members.begin(), members.end()}, closed[c].cost};
  };
  parallelFor(clusters.size(), finish, 64);
  return clusters;
}

}  // namespace pelage
