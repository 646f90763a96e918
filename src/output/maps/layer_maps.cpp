#include "output/maps/layer_maps.h"

#include <fmt/format.h>

#include "body/sway_paint.h"
#include "core/parallel.h"
#include "core/vectors.h"
#include "groom/paint_tile.h"
#include "output/export/skin_point.h"
#include "settings/layers.h"

namespace pelage {
namespace {

constexpr int kTileSide = 32;  // texels

std::uint8_t mapByte(float share) {
  return roundPositive(std::clamp(share, 0.f, 1.f) * 255);
}

glm::u8vec2 signedBytes(glm::vec2 values) {
  return {mapByte(0.5f + 0.5f * values.x), mapByte(0.5f + 0.5f * values.y)};
}

glm::u8vec4 greyPixel(std::uint8_t value) {
  return {value, value, value, 255};
}

// As paint.glsl has it.
float clumpOf(const CoatSample& sample, float coatClump) {
  constexpr float kTightest = 0.95f;
  const float painted = sample.shape.y;
  if (painted < 0) return coatClump * sample.clumpMap * (1 + painted);
  return glm::mix(coatClump, std::max(coatClump, kTightest), painted) *
         glm::mix(sample.clumpMap, 1.f, painted);
}

FurSettings furAt(const Scene& scene, std::size_t layer, double time) {
  LayeredSettings settings = layeredSettings(scene, kSubject);
  applyKeyframes(scene, kSubject, time, settings);
  return settings.layers[layer];
}

}  // namespace

LayerMaps::LayerMaps(const Scene& scene, const SceneAssets& assets, std::size_t layer, double time,
                     const std::atomic<bool>& cancelled)
    : surface_(assets[kSubject].grooms[layer]->surface()),
      paint_(paintOf(scene.objects[kSubject], layer)),
      fur_(furAt(scene, layer, time)),
      colour_(scene, assets, kSubject, layer, time),
      side_(scene.settings.exports.mapSize),
      grid_(surface_.model(), side_, surface_.furredParts()),
      texels_(static_cast<std::size_t>(side_) * side_),
      maxClump_(fur_.clump) {
  const std::size_t across = (side_ + kTileSide - 1) / kTileSide;
  const auto sample = [&](std::size_t tile) {
    if (!cancelled) sampleTile(kTileSide * glm::ivec2(tile % across, tile / across));
  };
  parallelFor(across * across, sample, 1);
  for (const Texel& texel : texels_) {
    maxLength_ = std::max(maxLength_, texel.length);
    maxClump_ = std::max(maxClump_, texel.clump);
  }
}

void LayerMaps::sampleTile(glm::ivec2 corner) {
  std::vector<Root> roots;
  std::vector<Texel*> texels;
  Bounds bounds;
  const glm::ivec2 end = glm::min(corner + kTileSide, side_);
  for (int y = corner.y; y < end.y; ++y) {
    for (int x = corner.x; x < end.x; ++x) {
      const Root* place = grid_.at({x, y});
      if (place == nullptr) continue;
      Root& root = roots.emplace_back(*place);
      surface_.describe(root, surface_.density(SurfacePoint::of(root)));
      bounds.add(surface_.position(SurfacePoint::of(root)));
      texels.push_back(&texels_[grid_.indexOf({x, y})]);
    }
  }
  const std::vector<CoatSample> samples =
      sampleCoat(surface_, roots, paint_, dabsReaching(bounds, paint_));
  for (std::size_t i = 0; i < roots.size(); ++i) {
    const CoatSample& sample = samples[i];
    const bool furred = surface_.furred(roots[i].triangle);
    const glm::vec3 colour = furred ? colour_.srgbOf(sample) : sample.surface;
    texels[i]->colour = {mapByte(colour.r), mapByte(colour.g), mapByte(colour.b)};
    if (!furred) continue;
    *texels[i] = {texels[i]->colour,
                  mapByte(sample.density),
                  signedBytes(surface_.flowOf(SurfacePoint::of(roots[i]), sample.comb)),
                  signedBytes({sample.shape.x, sample.shape.z}),
                  sample.length,
                  clumpOf(sample, fur_.clump)};
  }
}

MapPixels LayerMaps::pixels(FurMap map) const {
  MapPixels pixels(texels_.size());
  std::ranges::transform(texels_, pixels.begin(), [&](const Texel& texel) -> glm::u8vec4 {
    switch (map) {
      case FurMap::Colour:
        return {texel.colour, 255};
      case FurMap::Density:
        return greyPixel(texel.density);
      case FurMap::Length:
        // Black would be bald.
        return greyPixel(std::max<std::uint8_t>(mapByte(texel.length / maxLength_), 1));
      case FurMap::Comb:
        return {texel.comb, 0, 255};
      case FurMap::Clump:
        return greyPixel(maxClump_ > 0 ? mapByte(texel.clump / maxClump_) : 255);
      default:
        return greyPixel(texel.puffAndCurl[map == FurMap::Puff ? 0 : 1]);
    }
  });
  return pixels;
}

std::string LayerMaps::scaleSettings() const {
  const float tuft = fur_.clump > 0 ? std::min(fur_.tuft * maxClump_ / fur_.clump, 1.f) : fur_.tuft;
  return fmt::format("fur.length = {:.4g}\nfur.clump = {:.3g}\nfur.tuft = {:.3g}\n",
                     fur_.length * maxLength_, maxClump_, tuft);
}

MapPixels swayMap(const Scene& scene, const SceneAssets& assets) {
  const ObjectAssets& subject = assets[kSubject];
  const ObjectSettings settings = objectSettings(scene, kSubject);
  SwayPaint paint({subject.model, subject.swayTexture, settings.model.up, settings.sway.mask,
                   settings.sway.invert, true});
  std::vector<Dab> pins = scene.objects[kSubject].paint;
  std::erase_if(pins, [](const Dab& dab) { return dab.brush != Brush::Pin; });
  paint.setPins(pins);

  const Model& model = *subject.model;
  const int side = scene.settings.exports.mapSize;
  const UvGrid grid(
      model, side,
      model.swayRig ? model.swayRig->swayingParts : std::vector(model.parts.size(), true));
  MapPixels pixels(static_cast<std::size_t>(side) * side, greyPixel(0));
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const Root* place = grid.at({x, y});
      if (place == nullptr) continue;
      const auto [corners, weights] = SkinPoint::ofRoot(model, *place);
      const glm::vec3 masks(paint.mask()[corners.x], paint.mask()[corners.y],
                            paint.mask()[corners.z]);
      pixels[grid.indexOf({x, y})] = greyPixel(mapByte(glm::dot(glm::max(masks, 0.f), weights)));
    }
  }
  return pixels;
}

}  // namespace pelage
