#include "output/maps/uv_grid.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/error.h"
#include "groom/rest_surface.h"

namespace pelage {
namespace {

glm::mat3x2 uvsOf(const Model& model, std::uint32_t triangle) {
  const glm::uvec3 t = model.triangles[triangle];
  return {model.vertices[t.x].uv, model.vertices[t.y].uv, model.vertices[t.z].uv};
}

float doubledArea(const glm::mat3x2& corners) {
  return glm::determinant(glm::mat2(corners[1] - corners[0], corners[2] - corners[0]));
}

}  // namespace

UvGrid::UvGrid(const Model& model, int side, const std::vector<bool>& favoured)
    : side_(side), places_(static_cast<std::size_t>(side) * side, Root{kNowhere}) {
  constexpr double kMostLayers = 32;
  double layers = 0;
  for (std::uint32_t t = 0; t < model.triangles.size(); ++t) {
    layers += std::abs(doubledArea(uvsOf(model, t))) / 2;
  }
  if (!(layers <= kMostLayers)) {
    fail(
        "the model's UVs cover the map {:.0f} times over, so no map can hold its paint. Unwrap it.",
        layers);
  }
  std::vector<std::size_t> order(model.parts.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::ranges::stable_sort(order, {}, [&](std::size_t i) {
    return std::pair<bool, std::uint32_t>(favoured[i], model.parts[i].triangleCount);
  });
  for (const std::size_t i : order) {
    const Part& part = model.parts[i];
    for (std::uint32_t t = part.firstTriangle; t < part.firstTriangle + part.triangleCount; ++t) {
      fill(t, uvsOf(model, t));
    }
  }
  spread();
}

void UvGrid::fill(std::uint32_t triangle, const glm::mat3x2& uvs) {
  // Maps repeat. In texels, with their centres at whole numbers.
  const glm::vec2 tile = glm::floor(uvs * glm::vec3(1.f / 3));
  const auto side = static_cast<float>(side_);
  glm::mat3x2 corners = uvs;
  for (int i = 0; i < 3; ++i) corners[i] = (corners[i] - tile) * side - 0.5f;
  if (!std::isnormal(doubledArea(corners))) return;
  const glm::mat2 weightsFromOffset =
      glm::inverse(glm::mat2(corners[1] - corners[0], corners[2] - corners[0]));
  const auto inReach = [&](float texel) { return std::clamp(texel, -side, 2 * side - 1); };
  const auto [top, bottom] = std::minmax({corners[0].y, corners[1].y, corners[2].y});
  for (auto y = static_cast<int>(std::ceil(inReach(top))); static_cast<float>(y) <= inReach(bottom);
       ++y) {
    const auto row = static_cast<float>(y);
    float left = 2 * side, right = -side;
    for (int i = 0; i < 3; ++i) {
      const glm::vec2 a = corners[i], b = corners[(i + 1) % 3];
      if (a.y == b.y || row < std::min(a.y, b.y) || row > std::max(a.y, b.y)) continue;
      const float x = inReach(glm::mix(a.x, b.x, (row - a.y) / (b.y - a.y)));
      left = std::min(left, x);
      right = std::max(right, x);
    }
    for (auto x = static_cast<int>(std::ceil(left)); static_cast<float>(x) <= right; ++x) {
      glm::vec2 weights = glm::max(weightsFromOffset * (glm::vec2(x, y) - corners[0]), 0.f);
      weights *= kRootWeightScale / std::max(weights.x + weights.y, 1.f);
      places_[indexOf((glm::ivec2(x, y) + side_) % side_)] = {
          triangle, static_cast<std::uint16_t>(weights.x), static_cast<std::uint16_t>(weights.y)};
    }
  }
}

void UvGrid::spread() {
  constexpr int kMarginsASide = 128;  // 16 texels at 2048
  std::vector<glm::ivec2> front;
  const auto forEmptyNeighbours = [&](glm::ivec2 texel, const auto& visit) {
    for (const glm::ivec2 step : {glm::ivec2(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
      const glm::ivec2 next = texel + step;
      if (glm::clamp(next, 0, side_ - 1) == next && at(next) == nullptr) visit(next);
    }
  };
  for (int y = 0; y < side_; ++y) {
    for (int x = 0; x < side_; ++x) {
      if (at({x, y}) == nullptr) continue;
      forEmptyNeighbours({x, y}, [&](glm::ivec2 /*next*/) { front.emplace_back(x, y); });
    }
  }
  for (int ring = 0; ring < std::max(side_ / kMarginsASide, 2); ++ring) {
    for (const glm::ivec2 texel : std::exchange(front, {})) {
      forEmptyNeighbours(texel, [&](glm::ivec2 next) {
        places_[indexOf(next)] = places_[indexOf(texel)];
        front.push_back(next);
      });
    }
  }
}

}  // namespace pelage
