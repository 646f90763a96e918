#include "model/texture_maps.h"

#include <algorithm>

#include "core/memory.h"
#include "core/parallel.h"
#include "core/vectors.h"

namespace pelage {

namespace {

// `colours`, or white if that is null, with the alpha of `mask`, or with its grey if it is opaque.
Image withAlpha(const Image* colours, const Image& mask) {
  const bool opaque = std::ranges::all_of(mask.pixels, [](glm::u8vec4 p) { return p.a == 255; });
  const glm::vec4 weights = opaque ? kGreyWeights : glm::vec4(0, 0, 0, 1);
  Image image{.size = colours != nullptr ? glm::max(colours->size, mask.size) : mask.size};
  const std::size_t texels = static_cast<std::size_t>(image.size.x) * image.size.y;
  checkMemory(texels * sizeof(glm::u8vec4), "its opacity maps");
  image.pixels.resize(texels, glm::u8vec4(255));
  parallelFor(texels, [&](std::size_t i) {
    const glm::ivec2 at(i % image.size.x, i / image.size.x);
    if (colours != nullptr) image.pixels[i] = resampled(*colours, at, image.size);
    image.pixels[i].a =
        roundPositive(glm::dot(glm::vec4(resampled(mask, at, image.size)), weights));
  });
  return image;
}

// A leaf is soft only along its edges, where a veil or a lock of hair is soft throughout.
bool isMostlySoft(const Image& image) {
  constexpr int kMargin = 32;  // of 255: JPEG's noise round black and white
  const auto countAbove = [&](int least) {
    return std::ranges::count_if(image.pixels, [&](glm::u8vec4 p) { return p.a > least; });
  };
  return 4 * countAbove(255 - kMargin) < 3 * countAbove(kMargin);
}

}  // namespace

glm::mat3x2 uvTransform(glm::vec2 scale, glm::vec2 offset) {
  return {{scale.x, 0}, {0, scale.y}, {offset.x, 1 - scale.y - offset.y}};
}

// Normals average to the surface's own, which is the colour (0.5, 0.5, 1).
bool holdsNormals(const Image& image) {
  constexpr double kMostTilt = 0.2;
  glm::dvec3 sum(0);
  for (const glm::u8vec4 pixel : image.pixels) sum += glm::dvec3(pixel);
  const glm::dvec3 mean = sum / (255.0 * static_cast<double>(image.pixels.size()));
  return glm::distance(mean, {0.5, 0.5, 1}) < kMostTilt;
}

void AlphaMaps::apply(const TextureUse& alpha, Material& material, std::vector<Image>& images) {
  TextureUse& base = material.baseColourMap;
  if (base.image != alpha.image) {
    const auto [entry, added] = joined_.try_emplace({base.image, alpha.image}, images.size());
    if (added) {
      images.push_back(
          withAlpha(base.image < 0 ? nullptr : &images[base.image], images[alpha.image]));
    }
    if (base.image < 0) base = alpha;
    base.image = entry->second;
  }
  material.blended = material.blended || isMostlySoft(images[base.image]);
  if (!material.blended) material.alphaCutoff = 0.5f;
}

}  // namespace pelage
