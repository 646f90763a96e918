#include <glm/gtc/constants.hpp>

#include "model/finish.h"
#include "model/scenery/mesh_kit.h"
#include "model/scenery/scenery.h"

namespace pelage::scenery {
namespace {

// How the wood grows at each level: trunk, limbs, branches, twigs and shoots.
struct Growth {
  int links;
  int sides;
  int children;
  float firstChild;   // share of the length
  float fork;         // rad by which a child turns away
  float childLength;  // share of this one's
  float wander;       // rad a link
  float rise;         // rad a link, toward the sky
  float freedom;      // what the mask gains from base to tip
};
constexpr std::array<Growth, 5> kGrowth{{{12, 14, 10, 0.42f, 1.1f, 0.8f, 0.09f, 0.05f, 0},
                                         {9, 8, 6, 0.3f, 0.85f, 0.48f, 0.2f, 0.05f, 0.22f},
                                         {5, 4, 4, 0.25f, 0.85f, 0.58f, 0.22f, 0.06f, 0.14f},
                                         {3, 3, 3, 0.25f, 0.8f, 0.7f, 0.25f, 0, 0.09f},
                                         {1, 3, 0, 0, 0, 0, 0, 0, 0.05f}}};
constexpr int kLeavesOnAShoot = 22;
constexpr glm::vec3 kCrownCentre{0, 4.2f, 0};  // m
constexpr float kCrownRadius = 3.8f;           // m

struct Bough {
  TubeRing base;  // the colour's alpha is the mask
  glm::vec3 direction{0, 1, 0};
  float length = 0;
  std::size_t level = 0;
};

TubeRing ringAlong(const std::vector<TubeRing>& rings, float share) {
  const float place = share * static_cast<float>(rings.size() - 1);
  const std::size_t i = std::min(static_cast<std::size_t>(place), rings.size() - 2);
  const float f = place - static_cast<float>(i);
  return {glm::mix(rings[i].centre, rings[i + 1].centre, f),
          glm::mix(rings[i].radius, rings[i + 1].radius, f),
          glm::mix(rings[i].colour, rings[i + 1].colour, f)};
}

std::vector<TubeRing> growRings(const Bough& bough, Random& random) {
  const Growth& growth = kGrowth[bough.level];
  std::vector<TubeRing> rings{bough.base};
  glm::vec3 direction = bough.direction;
  for (int link = 1; link <= growth.links; ++link) {
    const float share = static_cast<float>(link) / static_cast<float>(growth.links);
    TubeRing ring = bough.base;
    ring.centre =
        rings.back().centre + direction * (bough.length / static_cast<float>(growth.links));
    ring.radius *= 1 - 0.85f * std::pow(share, 1.3f);
    ring.colour.a += growth.freedom * share * share;
    rings.push_back(ring);
    direction =
        glm::normalize(direction + random.inCube() * growth.wander + glm::vec3(0, growth.rise, 0));
  }
  return rings;
}

// Children spiral round their parent, and the last carries on from its tip.
void forkBough(const Bough& parent, const std::vector<TubeRing>& rings, Random& random,
               std::vector<Bough>& boughs) {
  const Growth& growth = kGrowth[parent.level];
  float bearing = random.between(0, glm::two_pi<float>());
  for (int child = 0; child < growth.children; ++child) {
    const float order = static_cast<float>(child) / static_cast<float>(growth.children - 1);
    const float share = glm::mix(growth.firstChild, 0.97f, order);
    TubeRing base = ringAlong(rings, share);
    const glm::vec3 along = glm::normalize(base.centre - ringAlong(rings, share - 0.1f).centre);
    const glm::vec3 aside = glm::normalize(glm::cross(along, glm::vec3(0.6f, 0.1f, 0.8f)));
    bearing += random.between(2.1f, 2.7f);
    const float fork = growth.fork * (1.15f - 0.85f * order * order);
    base.radius = std::max(base.radius * glm::mix(0.55f, 0.9f, order), 0.005f);
    boughs.push_back(
        {.base = base,
         .direction = glm::angleAxis(bearing, along) * glm::angleAxis(fork, aside) * along,
         .length = parent.length * growth.childLength * (1 - 0.42f * order * order) *
                   random.between(0.85f, 1.15f),
         .level = parent.level + 1});
  }
}

// Green deep in the crown, turning through gold to red where the sun reaches.
glm::vec4 leafColour(glm::vec3 place, float ripeness) {
  const float outer = std::min(glm::distance(place, kCrownCentre) / kCrownRadius, 1.f);
  const float patch = smoothNoise({place.x + 0.7f * place.y, place.z - 0.5f * place.y});
  const float turn = 0.55f * outer + 0.4f * patch + ripeness;
  const glm::vec4 early =
      glm::mix(linearColour(0x6c8428), linearColour(0xd9a232), glm::smoothstep(0.15f, 0.55f, turn));
  const glm::vec4 late =
      glm::mix(early, linearColour(0xb8401a), glm::smoothstep(0.55f, 1.0f, turn));
  // Inner leaves see little sky.
  return late * (0.35f + 0.65f * outer * outer);
}

// A kite, folded along its midrib.
void addLeaf(Model& model, const TubeRing& stalk, Random& random) {
  const glm::vec3 outward = glm::normalize(stalk.centre - kCrownCentre);
  const glm::vec3 along = glm::normalize(random.inCube() + 0.5f * outward - glm::vec3(0, 0.35f, 0));
  const glm::vec3 facing = 0.7f * (random.inCube() + outward) + glm::vec3(0, 0.7f, 0);
  const glm::vec3 across = glm::normalize(glm::cross(along, facing));
  const glm::vec3 normal = glm::cross(across, along);
  const glm::vec3 base = stalk.centre + 0.1f * (random.inCube() + along);
  const float length = random.between(0.13f, 0.21f);
  const glm::vec3 colour = leafColour(base, random.between(-0.14f, 0.14f));
  const float freedom = stalk.colour.a + random.between(0.2f, 0.3f);

  const auto first = static_cast<std::uint32_t>(model.vertices.size());
  for (const glm::vec2 uv : {glm::vec2(0.5f, 0), {1, 0.42f}, {0.5f, 1}, {0, 0.42f}}) {
    const float side = uv.x - 0.5f;
    const glm::vec3 point =
        along * uv.y + across * (0.66f * side) + normal * (0.2f * std::abs(side));
    model.vertices.push_back({.position = base + point * length,
                              .normal = normal - across * (0.6f * side),
                              .uv = uv,
                              .colour = {colour, freedom + 0.2f * uv.y}});
  }
  addTriangle(model, first + glm::uvec3(0, 1, 2));
  addTriangle(model, first + glm::uvec3(0, 2, 3));
}

// From 0 in the furrows to 1 on the ridges.
float barkRelief(glm::vec2 uv) {
  const float wobble = smoothNoise(uv * glm::vec2(6, 5), 6);
  const float ridge = smoothNoise(uv * glm::vec2(20, 4) + glm::vec2(wobble, 0), 20);
  return 0.8f * std::min(4 * std::abs(ridge - 0.5f), 1.f) +
         0.2f * smoothNoise(uv * glm::vec2(48, 30), 48);
}

}  // namespace

Model tree(int /*subdivisions*/) {
  constexpr glm::ivec2 kBarkSize(256);
  Model model;
  model.images = {
      paintImage(kBarkSize, [](glm::vec2 uv) { return glm::vec3(0.55f + 0.45f * barkRelief(uv)); }),
      paintNormalMap(kBarkSize, {1.5f, 1}, [](glm::vec2 uv) { return 0.012f * barkRelief(uv); })};
  beginPart(model, {.name = "bark",
                    .baseColour = linearColour(0x75604c),
                    .roughness = 0.9f,
                    .baseColourMap = {0, Wrap::Repeat, Wrap::Mirror},
                    .normalMap = {1, Wrap::Repeat, Wrap::Mirror},
                    .thick = true});
  Random random(7);
  std::vector<Bough> boughs{{.base = {{0, 0, 0}, 0.3f, {1, 1, 1, 0}}, .length = 4.4f}};
  std::vector<TubeRing> stalks;
  for (std::size_t i = 0; i < boughs.size(); ++i) {
    const Bough bough = boughs[i];
    std::vector<TubeRing> rings = growRings(bough, random);
    forkBough(bough, rings, random, boughs);
    if (bough.level == 0) {  // the flare of the roots
      rings[0].radius *= 1.7f;
      rings[1].radius *= 1.15f;
    }
    addTube(model, rings, kGrowth[bough.level].sides);
    if (bough.level + 2 < kGrowth.size()) continue;
    for (int leaf = 0; leaf < kLeavesOnAShoot; ++leaf) {
      stalks.push_back(ringAlong(rings, random.between(0.2f, 1)));
    }
  }
  beginPart(model, {.name = "leaves", .baseColour = glm::vec4(1), .roughness = 0.5f});
  for (const TubeRing& stalk : stalks) addLeaf(model, stalk, random);
  return finishModel(std::move(model), 180);
}

}  // namespace pelage::scenery
