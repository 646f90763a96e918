#include <glm/gtc/constants.hpp>

#include "core/colour.h"
#include "model/finish.h"
#include "model/scenery/mesh_kit.h"
#include "model/scenery/scenery.h"

namespace pelage::scenery {
namespace {

constexpr float kClothLength = 2;  // m
constexpr float kHem = 0.028f;     // m
constexpr int kDesignWidth = 1024;

// The outline of a cloth. Places on it are in metres, from the middle of the hoist, with Y up.
struct ClothShape {
  float hoist = 0;  // height at the pole
  float fly = 0;    // height at the free end
  float notch = 0;  // depth of the swallow tail

  float halfHeight(float x) const { return 0.5f * glm::mix(hoist, fly, x / kClothLength); }
  glm::vec2 placeOf(glm::vec2 uv) const { return {uv.x * kClothLength, (0.5f - uv.y) * hoist}; }
  float distanceToEdge(glm::vec2 p) const {
    const float rise = notch / (0.5f * fly);
    const float toFly = (kClothLength - notch + rise * std::abs(p.y) - p.x) / std::hypot(1.f, rise);
    return std::min(halfHeight(p.x) - std::abs(p.y), toFly);
  }
};
constexpr ClothShape kFlagShape{.hoist = 4 / 3.f, .fly = 4 / 3.f};
constexpr ClothShape kBannerShape{.hoist = 0.8f, .fly = 0.52f, .notch = 0.42f};

// The signed distance to a lock of hair that streams from the sun, swells and tapers to a point.
float lockDistance(glm::vec2 p, float row, float length) {
  const float along = p.x / length;
  const float wave = std::sin(p.x * 6.5f - 0.6f) * 0.075f * glm::smoothstep(0.f, 0.45f, p.x);
  const float middle = row * (1 - 0.12f * p.x) + wave;
  const float halfWidth = 0.043f * (1 - along * along * along) - std::max(-p.x, 0.f);
  return std::abs(p.y - middle) - halfWidth;
}

// Pelage's own flag: a gold sun whose mane streams downwind, on madder red, with an indigo hoist.
glm::vec3 designAt(glm::vec2 p, const ClothShape& shape) {
  const glm::vec3 gold = Colour::hex(0xdfa238).srgb;
  const glm::vec3 ivory = Colour::hex(0xe6dbc4).srgb;
  const glm::vec3 indigo = Colour::hex(0x1d2b4f).srgb;
  const glm::vec3 madder = Colour::hex(0xa32622).srgb;
  glm::vec3 colour = madder;
  const auto fill = [&](float distance, glm::vec3 with) {
    colour =
        glm::mix(colour, with, glm::clamp(0.5f - distance * kDesignWidth / kClothLength, 0.f, 1.f));
  };
  const auto stroke = [&](float distance, float width, glm::vec3 with) {
    fill(std::abs(distance) - 0.5f * width, with);
  };

  const float unit = shape.hoist / kFlagShape.hoist;
  const float band = 0.27f * unit;
  const glm::vec2 fromSun = p / unit - glm::vec2(0.76f, 0);
  const float stretch = (kClothLength - shape.notch - 0.76f * unit) / (1.24f * unit);
  for (int i = -2; i <= 2; ++i) {
    const auto row = static_cast<float>(i);
    const glm::vec2 onLock(fromSun.x / stretch, fromSun.y);
    fill(lockDistance(onLock, 0.135f * row, 1.1f - 0.13f * std::abs(row + 0.5f)) * unit, ivory);
  }
  const float radius = glm::length(fromSun);
  const float ray =
      std::abs(glm::fract(std::atan2(fromSun.y, fromSun.x) * 10 / glm::pi<float>()) - 0.5f);
  fill((radius - 0.385f) * unit, madder);
  fill((radius - 0.36f + 0.2f * ray) * 0.5f * unit, gold);
  stroke((radius - 0.235f) * unit, 0.022f * unit, madder);

  const float edge = shape.distanceToEdge(p);
  stroke(edge - 0.085f * unit, 0.02f * unit, gold);
  fill(p.x - band, indigo);
  stroke(p.x - band, 0.022f * unit, gold);
  const glm::vec2 inLozenge(p.x / unit - 0.155f,
                            (glm::fract(p.y * 6 / shape.hoist) - 0.5f) * 0.16f);
  const float lozenge = (std::abs(inLozenge.x) + std::abs(inLozenge.y)) * unit * 0.7f;
  stroke(lozenge - 0.04f * unit, 0.011f * unit, gold);
  fill(lozenge - 0.014f * unit, ivory);

  fill(edge - kHem * unit, colour * 0.8f);
  if (glm::fract((p.x + std::abs(p.y)) * 45) < 0.6f) stroke(edge - kHem * unit, 0.002f, gold);
  // Dye takes unevenly, and more so from thread to thread.
  return colour *
         (0.93f + 0.05f * smoothNoise(p * 9.f) + 0.05f * smoothNoise(p * glm::vec2(25, 330)));
}

// Metres: puckers along the hems, strain fanning from the two ties, and old crumples.
float wrinkleAt(glm::vec2 p, const ClothShape& shape) {
  const float edge = std::max(shape.distanceToEdge(p), 0.f);
  const bool nearFly = edge < shape.halfHeight(p.x) - std::abs(p.y);
  float height =
      0.003f * std::exp(-edge * 20) * smoothNoise({(nearFly ? p.y : p.x) * 42, edge * 5});
  for (const float side : {-1.f, 1.f}) {
    const glm::vec2 fromTie = p - glm::vec2(-0.06f, side * 0.53f * shape.hoist);
    const float far = glm::length(fromTie);
    const float fan = smoothNoise({std::atan2(fromTie.y, fromTie.x) * 11, far * 1.3f + 9 * side});
    height += 0.05f * far * std::exp(-far * 2.6f) * fan;
  }
  const glm::vec2 slanted(p.x + 0.6f * p.y, p.y - 0.3f * p.x);
  return height + 0.003f * std::abs(smoothNoise(slanted * glm::vec2(9, 4)) - 0.5f) +
         0.0008f * smoothNoise(slanted * glm::vec2(34, 17));
}

std::vector<Image> paintCloth(const ClothShape& shape) {
  const glm::ivec2 size(kDesignWidth, std::lround(kDesignWidth * shape.hoist / kClothLength));
  return {paintImage(size, [&](glm::vec2 uv) { return designAt(shape.placeOf(uv), shape); }),
          paintNormalMap(size / 2, {kClothLength, shape.hoist},
                         [&](glm::vec2 uv) { return wrinkleAt(shape.placeOf(uv), shape); })};
}

Model makeCloth(const ClothShape& shape, glm::ivec2 cells, const std::vector<Image>& images) {
  Model model;
  model.images = images;
  beginPart(model, {.name = "cloth",
                    .baseColour = glm::vec4(1),
                    .roughness = 0.55f,
                    .baseColourMap = {0, Wrap::Clamp, Wrap::Clamp},
                    .normalMap = {1, Wrap::Clamp, Wrap::Clamp}});
  addSheet(model, cells, [&](glm::ivec2 at) {
    const glm::vec2 share = glm::vec2(at) / glm::vec2(cells);
    const float up = 1 - 2 * share.y;
    const float x = share.x * (kClothLength - shape.notch * (1 - std::abs(up)));
    const float down = 0.5f * shape.hoist - up * shape.halfHeight(x);
    return Vertex{.position = {x, -down, 0},
                  .normal = {0, 0, 1},
                  .uv = {x / kClothLength, down / shape.hoist}};
  });
  return finishModel(std::move(model));
}

}  // namespace

// The images are kept, so that the subdivision slider stays live.
Model flag(int subdivisions) {
  static const std::vector<Image> images = paintCloth(kFlagShape);
  return makeCloth(kFlagShape, {subdivisions, (2 * subdivisions + 1) / 3}, images);
}

Model banner(int subdivisions) {
  static const std::vector<Image> images = paintCloth(kBannerShape);
  // An even number of rows puts a vertex in the notch.
  return makeCloth(kBannerShape, {subdivisions, 2 * (subdivisions / 6 + 1)}, images);
}

}  // namespace pelage::scenery
