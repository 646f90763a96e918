#include "body/gpu_material.h"

#include <algorithm>
#include <map>
#include <span>
#include <tuple>

#include "model/material.h"

namespace pelage {
namespace {

static_assert(kMaterialMaps.size() == glsl::kPlacedMaps, "they are in the order of their units");

GLint wrapMode(Wrap wrap) {
  if (wrap == Wrap::Clamp) return GL_CLAMP_TO_EDGE;
  return wrap == Wrap::Mirror ? GL_MIRRORED_REPEAT : GL_REPEAT;
}

// For kSolidUnit.
Image solidPartOf(Image image, float cutoff) {
  for (glm::u8vec4& pixel : image.pixels) {
    const bool solid = static_cast<float>(pixel.a) / 255 >= cutoff;
    pixel = solid ? glm::u8vec4(glm::u8vec3(pixel), 255) : glm::u8vec4(0);
  }
  return image;
}

// Uploads each image once for each way in which it is used.
class TextureCache {
 public:
  // With a `cutoff`, it is the image's solid part.
  std::shared_ptr<const Texture> get(const Image& image, const TextureUse& use, GLenum format,
                                     float cutoff = 0) {
    auto& texture = textures_[{&image, format, use.wrapU, use.wrapV, use.nearest, cutoff}];
    if (texture == nullptr) {
      texture = cutoff > 0 ? std::make_shared<Texture>(format, solidPartOf(image, cutoff))
                           : std::make_shared<Texture>(format, image);
      texture->set(GL_TEXTURE_WRAP_S, wrapMode(use.wrapU));
      texture->set(GL_TEXTURE_WRAP_T, wrapMode(use.wrapV));
      if (use.nearest) texture->set(GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    return texture;
  }

  float leastAlpha(const Image& image) {
    const auto [entry, added] = leastAlphas_.try_emplace(&image);
    if (added) {
      const glm::u8vec4 clearest =
          std::ranges::min(image.pixels, {}, [](glm::u8vec4 p) { return p.a; });
      entry->second = static_cast<float>(clearest.a) / 255;
    }
    return entry->second;
  }

 private:
  std::map<std::tuple<const Image*, GLenum, Wrap, Wrap, bool, float>,
           std::shared_ptr<const Texture>>
      textures_;
  std::map<const Image*, float> leastAlphas_;
};

bool usesAlpha(const Material& material) {
  return material.blended || material.alphaCutoff > 0;
}

// For each material that uses alpha.
std::vector<float> leastVertexAlphas(const Model& model) {
  std::vector<float> least(model.materials.size(), 1);
  for (const Part& part : model.parts) {
    if (!usesAlpha(model.materials[part.material])) continue;
    for (const glm::uvec3 t :
         std::span(model.triangles).subspan(part.firstTriangle, part.triangleCount)) {
      least[part.material] = std::min({least[part.material], model.vertices[t.x].colour.a,
                                       model.vertices[t.y].colour.a, model.vertices[t.z].colour.a});
    }
  }
  return least;
}

void addMap(GpuMaterial& gpu, unsigned unit, const Image& image, const TextureUse& use,
            TextureCache& cache) {
  const bool colour = unit == glsl::kBaseColourUnit || unit == glsl::kEmissionUnit;
  gpu.maps[unit] = cache.get(image, use, colour ? GL_SRGB8_ALPHA8 : GL_RGBA8);
  gpu.block.maps |= 1U << unit;
  if (use.secondUvs) gpu.block.secondUvMaps |= 1U << unit;
  gpu.block.mapAxes[unit] = {use.imageFromUv[0], use.imageFromUv[1]};
  for (int i = 0; i < 2; ++i)
    gpu.block.mapOffsets[unit / 2][unit % 2 == 0 ? i : 2 + i] = use.imageFromUv[2][i];
  gpu.detailed = gpu.detailed || use.secondUvs || use.imageFromUv != glm::mat3x2(1) ||
                 unit == glsl::kMetallicRoughnessUnit;
}

// Converters mark whole models as blended, so what has no alpha to use is drawn as opaque.
void addAlpha(GpuMaterial& gpu, const Material& material, const Image* image, float leastOfVertices,
              TextureCache& cache) {
  constexpr float kFaintestBlended = 1.f / 16;  // texels below this often have no real colour
  const float factor = material.baseColour.a;
  const float leastOfImage = image != nullptr ? cache.leastAlpha(*image) : 1;
  const float least = factor * leastOfImage * leastOfVertices;
  if (least >= (material.blended ? glsl::kNearlyOpaque : material.alphaCutoff)) return;
  gpu.block.blended = material.blended ? 1 : 0;
  gpu.block.alphaCutoff = material.alphaCutoff;
  const float cutoff =
      material.blended ? kFaintestBlended : material.alphaCutoff / std::max(factor, 1e-6f);
  if (image != nullptr && leastOfImage < cutoff) {
    gpu.maps[glsl::kSolidUnit] = cache.get(*image, material.baseColourMap, GL_SRGB8_ALPHA8, cutoff);
    gpu.block.maps |= 1U << glsl::kSolidUnit;
  }
}

}  // namespace

std::vector<GpuMaterial> uploadMaterials(const Model& model, const Image* image) {
  TextureCache cache;
  const std::vector<float> vertexAlphas = leastVertexAlphas(model);
  std::vector<GpuMaterial> uploaded;
  for (Material material : model.materials) {
    if (image != nullptr) {
      material.baseColour = {1, 1, 1, material.baseColour.a};
      // Mirrored, so that opposite edges do not bleed.
      material.baseColourMap = {.wrapU = Wrap::Mirror, .wrapV = Wrap::Mirror};
    }
    const auto imageFor = [&](unsigned unit) {
      const int index = (material.*kMaterialMaps[unit]).image;
      if (index >= 0) return &model.images[index];
      return unit == glsl::kBaseColourUnit ? image : nullptr;
    };
    GpuMaterial gpu{.block = {.baseColour = material.baseColour,
                              .emission = material.emission,
                              .roughness = material.roughness,
                              .metallic = material.metallic,
                              .normalScale = material.normalScale,
                              .occlusionStrength = material.occlusionStrength,
                              .transmission = material.transmission}};
    for (unsigned unit = 0; unit < glsl::kPlacedMaps; ++unit) {
      if (const Image* map = imageFor(unit))
        addMap(gpu, unit, *map, material.*kMaterialMaps[unit], cache);
    }
    if (usesAlpha(material)) {
      addAlpha(gpu, material, imageFor(glsl::kBaseColourUnit), vertexAlphas[uploaded.size()],
               cache);
    }
    gpu.translucent = gpu.block.blended != 0 || material.transmission > 0;
    gpu.solid = !material.blended || material.baseColour.a >= glsl::kNearlyOpaque;
    gpu.detailed = gpu.detailed || gpu.seeThrough();
    uploaded.push_back(std::move(gpu));
  }
  return uploaded;
}

}  // namespace pelage
