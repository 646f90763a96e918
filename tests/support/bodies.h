#pragma once

#include <glm/gtc/constants.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include "model/finish.h"

namespace pelage {

// A cube 2 across, about the origin, whose faces share no vertex and no normal.
inline Model cube() {
  Model model;
  for (int face = 0; face < 6; ++face) {
    glm::mat3 axes(0);
    axes[2][face % 3] = face < 3 ? 1.f : -1.f;
    axes[0][(face + 1) % 3] = 1;
    axes[1] = glm::cross(axes[2], axes[0]);
    for (const glm::vec2 corner : {glm::vec2(-1, -1), {1, -1}, {1, 1}, {-1, 1}}) {
      model.vertices.push_back({.position = axes * glm::vec3(corner, 1), .normal = axes[2]});
    }
    model.triangles.push_back(glm::uvec3(0, 1, 2) + 4U * face);
    model.triangles.push_back(glm::uvec3(0, 2, 3) + 4U * face);
  }
  return finishModel(std::move(model));
}

// A closed tube along Y, from -1 to 1, with an elbow at the origin. Its clips:
//   bend   folds the upper half about Z by kBend in a second, and unfolds it in another
//   twist  turns the upper half about Y by a right angle in a second, and snaps back
//   swell  morphs it to twice its radius in a second, and back in another
struct Limb {
  static constexpr float kRadius = 0.2f;
  static constexpr float kBend = 2.6f;  // radians

  static float upperWeight(float y) { return glm::smoothstep(-0.2f, 0.2f, y); }

  // `unit` is how many of the model's units make one of those above.
  static Model model(float unit = 1) {
    constexpr std::uint32_t kRound = 24;
    constexpr std::uint32_t kRings = 23;
    Model model;
    for (std::uint32_t ring = 0; ring < kRings; ++ring) {
      const float y = glm::clamp(0.1f * static_cast<float>(ring) - 1.1f, -1.f, 1.f);
      const bool pole = ring == 0 || ring == kRings - 1;
      for (std::uint32_t i = 0; i < kRound; ++i) {
        const float angle = glm::two_pi<float>() * static_cast<float>(i) / kRound;
        const glm::vec3 out(std::sin(angle), 0, std::cos(angle));
        addVertex(model, pole ? glm::vec3(0) : unit * kRadius * out, y, unit);
        if (ring == 0) continue;
        const glm::uvec2 upper = ring * kRound + glm::uvec2(i, (i + 1) % kRound);
        const glm::uvec2 lower = upper - kRound;
        if (ring > 1) model.triangles.emplace_back(lower.x, lower.y, upper.y);
        if (!pole) model.triangles.emplace_back(lower.x, upper.y, upper.x);
      }
    }
    model.influenceStart.push_back(model.influences.size());
    model.morphStart.push_back(model.morphs.size());
    addRig(model);
    return finishModel(std::move(model), 180);
  }

 private:
  static void addVertex(Model& model, glm::vec3 out, float y, float unit) {
    model.vertices.push_back({.position = out + glm::vec3(0, unit * y, 0), .normal = {0, 0, 0}});
    model.influenceStart.push_back(model.influences.size());
    const float upper = upperWeight(y);
    if (upper < 1) model.influences.push_back({0, 1 - upper});
    if (upper > 0) model.influences.push_back({1, upper});
    model.morphStart.push_back(model.morphs.size());
    model.morphs.push_back({.position = out});
  }

  static void addRig(Model& model) {
    using Path = Channel::Path;
    model.nodes = {{.name = "lower", .morphCount = 1}, {.name = "upper", .parent = 0}};
    model.joints = {{.node = 0}, {.node = 1}};
    model.morphWeights = {0};
    const Channel bend{
        .node = 1,
        .path = Path::Rotation,
        .times = {0, 1, 2},
        .values = {0, 0, 0, 1, 0, 0, std::sin(kBend / 2), std::cos(kBend / 2), 0, 0, 0, 1}};
    const Channel twist{.node = 1,
                        .path = Path::Rotation,
                        .times = {0, 1},
                        .values = {0, 0, 0, 1, 0, std::sqrt(0.5f), 0, std::sqrt(0.5f)}};
    const Channel swell{.path = Path::Weights, .times = {0, 1, 2}, .values = {0, 1, 0}};
    model.clips = {{"bend", 2, {bend}}, {"twist", 1, {twist}}, {"swell", 2, {swell}}};
  }
};

}  // namespace pelage
