#pragma once

#include <fmt/format.h>

#include "settings/scene_keys.h"
#include "settings/table.h"
#include "solid.h"
#include "support/grooms.h"
#include "support/staging.h"

namespace pelage {

inline Strands drawn(Stage& stage, std::size_t layer = 0) {
  return Strands(stage, {.layer = layer});
}

inline Polyline lineOf(const Strands& strands, std::size_t strand) {
  const auto first =
      strands.points.begin() + static_cast<std::ptrdiff_t>(strand) * strands.pointsPerStrand;
  return {first, first + strands.pointsPerStrand};
}

inline float lengthOf(const Strands& strands, std::size_t strand) {
  float length = 0;
  for (int k = 0; k + 1 < strands.pointsPerStrand; ++k)
    length += glm::length(strands.link(strand, k));
  return length;
}

// How far tips have moved relative to their roots, as shares of their strands.
struct Stir {
  float mean, most;

  Stir(const Strands& a, const Strands& b) {
    const auto share = [&](std::size_t i) {
      return glm::distance(a.reach(i), b.reach(i)) / lengthOf(a, i);
    };
    mean = meanOf(a.size(), share);
    most = largestOf(a.size(), share);
  }
};

// The worst that is seen of a layer over some moments, against how it was at the start.
struct Ordeal {
  Strands start;
  std::size_t layer = 0;
  float stretch = 0;  // of any strand, as a share
  float inside = 0;   // per cent of the drawn points, but for roots
  float thrown = 0;   // Stir::mean
  float lowest = INFINITY;

  void watch(Stage& stage) {
    const Strands now = drawn(stage, layer);
    const SurfaceData surface = stage.readSurface(0);
    const Solid solid(surface.positions, stage.assets()[0].model->triangles);
    stretch = std::max(stretch, largestOf(now.size(), [&](std::size_t i) {
                         return std::abs(lengthOf(now, i) / lengthOf(start, i) - 1);
                       }));
    inside =
        std::max(inside, 100 * meanOf(now.size(), [&](std::size_t i) {
                           return meanOf(now.pointsPerStrand - 1, [&](std::size_t k) {
                             return solid.holds(now.at(i, static_cast<int>(k) + 1)) ? 1.f : 0.f;
                           });
                         }));
    thrown = std::max(thrown, Stir(start, now).mean);
    for (const glm::vec4& point : now.points) lowest = std::min(lowest, point.y);
  }

  // At moments that fall between steps.
  void play(Stage& stage, double seconds, int moments) {
    for (int i = 0; i < moments; ++i) {
      stage.advance(seconds / moments);
      watch(stage);
    }
  }

  void expectSound(const std::string& name) const {
    fmt::print("{}: length within {:.2f}%, at most {:.3f}% inside, tips thrown by {:.0f}%\n", name,
               100 * stretch, inside, 100 * thrown);
    EXPECT_LT(stretch, 0.01) << name;
    EXPECT_LE(inside, 0.5) << name;
  }
};

// Its tips are, on average, within `share` of a strand of where they were, and no longer move.
inline void expectRested(Stage& stage, const Strands& start, float share) {
  const Strands after = drawn(stage);
  const Stir left(start, after);
  stage.advance(0.25);
  const Strands later = drawn(stage);
  const Stir moving(after, later);
  const float restless = meanOf(after.size(), [&](std::size_t i) {
    return glm::distance(after.tip(i), later.tip(i)) > 0.002f * lengthOf(after, i) ? 1.f : 0.f;
  });
  fmt::print(
      "then off by {:.2f}%, at most {:.1f}%; moving by {:.4f}%, at most {:.2f}%; {:.2f}% stir\n",
      100 * left.mean, 100 * left.most, 100 * moving.mean, 100 * moving.most, 100 * restless);
  EXPECT_LT(left.mean, share);
  EXPECT_LT(moving.mean, 5e-4);
}

// Turns the subject a quarter round and back, each in a quarter of a second, from `time` on.
inline void keyHardTurn(Scene& scene, float time) {
  scene.keyframes[objectKey(scene.objects[0], settingNamed("model.rotation"))] = {
      {time, glm::vec3(0)},
      {time + 0.25f, glm::vec3(0, 90, 0)},
      {time + 0.5f, glm::vec3(0, 90, 0)},
      {time + 0.75f, glm::vec3(0)}};
}

}  // namespace pelage
