#include <glm/gtc/constants.hpp>

#include "model/finish.h"
#include "model/scenery/mesh_kit.h"
#include "model/scenery/scenery.h"

namespace pelage::scenery {
namespace {

// Turns an outline of (radius, height) about Y, from the bottom up.
void addLathed(Model& model, const std::vector<glm::vec2>& outline, int sides = 16) {
  std::vector<TubeRing> rings;
  rings.reserve(outline.size());
  for (const glm::vec2 point : outline) rings.push_back({{0, point.y, 0}, point.x});
  addTube(model, rings, sides);
}

void addBall(Model& model, float height, glm::vec2 radii) {
  constexpr int kRings = 10;
  std::vector<glm::vec2> outline;
  for (int i = 0; i <= kRings; ++i) {
    const float angle = glm::pi<float>() * static_cast<float>(i) / kRings;
    outline.emplace_back(radii.x * std::sin(angle), height - radii.y * std::cos(angle));
  }
  addLathed(model, outline);
}

// A tile of wind ripples, a unit wide: many waves that each fit it a whole number of times.
Image rippleMap() {
  Random random(3);
  std::array<glm::vec4, 48> waves{};  // wave vector, phase and height
  for (glm::vec4& wave : waves) {
    const float count = std::exp2(random.between(1.5f, 4.8f));
    const float bearing = random.between(-1.1f, 1.1f);
    const glm::vec2 fit = glm::round(count * glm::vec2(std::cos(bearing), std::sin(bearing)));
    wave = {glm::two_pi<float>() * fit, random.between(0, 7), 0.013f / std::pow(count, 1.15f)};
  }
  return paintNormalMap(glm::ivec2(256), glm::vec2(1), [&](glm::vec2 uv) {
    float height = 0;
    for (const glm::vec4 wave : waves)
      height += wave.w * std::sin(glm::dot(glm::vec2(wave), uv) + wave.z);
    return height;
  });
}

}  // namespace

Model pole(int /*subdivisions*/) {
  Model model;
  beginPart(model, {.name = "staff", .baseColour = linearColour(0x6b4a30), .roughness = 0.45f});
  addLathed(model, {{0.05f, 0}, {0.04f, 2.4f}, {0.026f, 4.78f}});
  beginPart(model, {.name = "plinth", .baseColour = linearColour(0x8b867c), .roughness = 0.9f});
  addLathed(model, {{0.3f, 0}, {0.3f, 0.12f}, {0.2f, 0.14f}, {0.16f, 0.34f}, {0, 0.36f}}, 8);
  beginPart(
      model,
      {.name = "brass", .baseColour = linearColour(0xe8bd68), .roughness = 0.3f, .metallic = 1});
  addLathed(model, {{0.07f, 0.35f}, {0.056f, 0.42f}, {0.056f, 0.6f}, {0.04f, 0.61f}});
  addLathed(model, {{0.02f, 4.73f}, {0.032f, 4.74f}, {0.032f, 4.79f}, {0.014f, 4.82f}});
  addBall(model, 4.73f, {0.042f, 0.014f});
  addBall(model, 4.86f, {0.052f, 0.052f});
  addLathed(model, {{0.008f, 4.9f}, {0.018f, 4.93f}, {0, 5}});
  return finishModel(std::move(model));
}

Model buoy(int /*subdivisions*/) {
  Model model;
  beginPart(model, {.name = "red", .baseColour = linearColour(0xc8301c), .roughness = 0.35f});
  addLathed(model,
            {{0, -0.4f},
             {0.36f, -0.35f},
             {0.47f, -0.15f},
             {0.5f, 0},
             {0.5f, 0.2f},
             {0.46f, 0.27f},
             {0.3f, 0.31f},
             {0.24f, 0.58f}},
            24);
  addLathed(model, {{0.18f, 0.85f}, {0.12f, 1.12f}, {0.17f, 1.13f}, {0.17f, 1.17f}, {0, 1.18f}},
            24);
  addLathed(model, {{0, 1.37f}, {0.14f, 1.38f}, {0.015f, 1.5f}, {0, 1.6f}});
  beginPart(model, {.name = "white", .baseColour = linearColour(0xece6d8), .roughness = 0.35f});
  addLathed(model, {{0.24f, 0.58f}, {0.18f, 0.85f}}, 24);
  beginPart(model,
            {.name = "lamp", .baseColour = linearColour(0xffd9a0), .emission = {5, 2.4f, 0.6f}});
  addBall(model, 1.27f, {0.085f, 0.13f});
  return finishModel(std::move(model));
}

Model water(int subdivisions) {
  constexpr float kNear = 16;  // m: the half-width that evenly spaced cells would reach
  constexpr float kFar = 300;  // m
  static const Image ripples = rippleMap();
  Model model;
  model.images = {ripples};
  beginPart(model, {.name = "water",
                    .baseColour = linearColour(0x0e5560),
                    .roughness = 0.12f,
                    .normalMap = {0}});
  addSheet(model, glm::ivec2(subdivisions), [&](glm::ivec2 at) {
    const glm::vec2 uv = glm::vec2(at) / static_cast<float>(subdivisions);
    const glm::vec2 even = 2.f * uv - 1.f;
    const glm::vec2 place =
        even * (kNear + (kFar - kNear) * glm::pow(glm::abs(even), glm::vec2(8)));
    const float free = 1 - glm::smoothstep(20.f, 90.f, glm::length(place));
    return Vertex{.position = {place.x, 0, place.y}, .uv = uv, .colour = {1, 1, 1, free}};
  });
  return finishModel(std::move(model));
}

}  // namespace pelage::scenery
