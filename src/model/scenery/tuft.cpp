#include <glm/gtc/constants.hpp>

#include "model/finish.h"
#include "model/scenery/mesh_kit.h"
#include "model/scenery/scenery.h"

namespace pelage::scenery {
namespace {

constexpr int kBladeLinks = 6;

struct Blade {
  glm::vec3 root{0};
  glm::vec3 out{1, 0, 0};  // level: the way it leans
  float length = 0;        // m
  float width = 0;         // m
  float tilt = 0;          // rad from upright, at the root
  float twist = 0;         // rad about its own length
  glm::vec4 tipColour{1};
  bool seeds = false;  // a bare stalk with a head, in place of a leaf
};

// Straight, as length keeping takes a stem to be: the sway's sag arches it.
void addBlade(Model& model, const Blade& blade) {
  constexpr std::array<float, kBladeLinks + 1> kLeafAlong{0, 0.2f, 0.4f, 0.58f, 0.74f, 0.88f, 1};
  constexpr std::array<float, kBladeLinks + 1> kLeafWidths{0.6f, 0.95f, 1,    0.9f,
                                                           0.7f, 0.42f, 0.04f};
  constexpr std::array<float, kBladeLinks + 1> kSeedAlong{0, 0.3f, 0.58f, 0.8f, 0.85f, 0.93f, 1};
  constexpr std::array<float, kBladeLinks + 1> kSeedWidths{0.3f, 0.25f, 0.2f, 0.18f,
                                                           1.3f, 1.1f,  0.1f};
  const glm::vec3 up(0, 1, 0);
  const glm::vec3 along = blade.out * std::sin(blade.tilt) + up * std::cos(blade.tilt);
  const glm::vec3 across = glm::angleAxis(blade.twist, along) * glm::cross(up, blade.out);
  addSheet(model, {1, kBladeLinks}, [&](glm::ivec2 at) {
    const float v = (blade.seeds ? kSeedAlong : kLeafAlong)[at.y];
    const float width = blade.width * (blade.seeds ? kSeedWidths : kLeafWidths)[at.y];
    const float side = static_cast<float>(at.x) - 0.5f;
    const glm::vec4 green =
        glm::mix(linearColour(0x1f3510), linearColour(0x5c8230), std::min(1.7f * v, 1.f));
    // The normals splay, so that a flat blade shades as a keeled one.
    return Vertex{.position = blade.root + along * (blade.length * v) + across * (side * width),
                  .normal = glm::cross(along, across) + across * (0.7f * side),
                  .uv = {at.x, v},
                  .colour = glm::mix(green, blade.tipColour, glm::smoothstep(0.35f, 0.9f, v))};
  });
}

}  // namespace

Model tuft(int /*subdivisions*/) {
  constexpr int kBlades = 110;
  constexpr float kGoldenAngle = 2.39996f;
  Model model;
  beginPart(model, {.name = "grass", .baseColour = glm::vec4(1), .roughness = 0.45f});
  Random random(7);
  for (int i = 0; i < kBlades; ++i) {
    const float rim = std::sqrt((static_cast<float>(i) + 0.5f) / kBlades);
    const float bearing = kGoldenAngle * static_cast<float>(i) + random.between(-0.4f, 0.4f);
    const glm::vec3 out(std::cos(bearing), 0, std::sin(bearing));
    const bool seeds = i % 5 == 0 && rim < 0.75f;
    const glm::vec4 leaf =
        glm::mix(linearColour(0x66923c), linearColour(0xb5ab55), random.between(0, 1));
    addBlade(model, {.root = out * (0.085f * rim),
                     .out = out,
                     .length = seeds ? random.between(0.8f, 1)
                                     : random.between(0.58f, 0.85f) - 0.12f * rim,
                     .width = random.between(0.012f, 0.02f),
                     .tilt = rim * random.between(0.15f, 0.85f),
                     .twist = random.between(-0.8f, 0.8f),
                     .tipColour = seeds ? linearColour(0xf0d9a4) : leaf,
                     .seeds = seeds});
  }
  return finishModel(std::move(model));
}

}  // namespace pelage::scenery
