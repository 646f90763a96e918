#include "model/textures.h"

#include <algorithm>

#include "core/files.h"
#include "core/memory.h"
#include "core/parallel.h"
#include "model/limits.h"
#include "model/linked_files.h"
#include "model/material.h"

namespace pelage {

namespace {

// A texture on its way to being decoded.
struct Pending {
  std::optional<std::string> path;
  std::string read;
  std::string_view bytes;
  std::uint64_t texels = 0;
  std::string problem;
};

}  // namespace

void loadTextures(Model& model, const std::vector<TextureSource>& sources,
                  const std::string& modelPath) {
  std::vector<Pending> textures(sources.size());
  for (std::size_t i = 0; i < sources.size(); ++i) {
    if (!sources[i].bytes && !sources[i].madeLater)
      textures[i].path = followLink(model, modelPath, sources[i].name);
  }
  const auto forEach = [&](std::size_t grain, const auto& work) {
    const auto attempt = [&](std::size_t i) {
      try {
        if (sources[i].madeLater || !textures[i].problem.empty()) return;
        work(sources[i], textures[i], model.images[i]);
      } catch (const MemoryError&) {
        throw;
      } catch (const Error& error) {
        textures[i].problem = error.what();
      }
    };
    parallelFor(sources.size(), attempt, grain);
  };

  model.images.resize(sources.size());
  forEach(1, [](const TextureSource& source, Pending& texture, Image&) {
    if (!source.bytes && !texture.path)
      fail("{}: not found. Put it beside the model.", source.name);
    if (texture.path) texture.read = readFile(*texture.path);
    texture.bytes = source.bytes.value_or(texture.read);
    const glm::ivec2 size = imageSize(texture.bytes, source.name);
    texture.texels = static_cast<std::uint64_t>(size.x) * size.y;
  });
  std::uint64_t texels = 0;
  std::uint64_t largest = 0;
  for (const Pending& texture : textures) {
    texels += texture.texels;
    largest = std::max(largest, texture.texels);
  }
  checkLimit(texels, kMaxTexels, "pixels of texture");
  // An image takes twice its size while it is decoded, so with little room they take turns.
  constexpr std::uint64_t kTexelBytes = sizeof(glm::u8vec4);
  checkMemory((texels + largest) * kTexelBytes, "its textures");
  forEach(hasMemoryFor(2 * texels * kTexelBytes) ? 1 : sources.size(),
          [](const TextureSource& source, Pending& texture, Image& image) {
            image = decodeImage(texture.bytes, source.name);
            if (texture.bytes.starts_with("\x89PNG") || texture.bytes.starts_with("\xff\xd8")) {
              image.file = std::make_shared<const std::string>(texture.bytes);
            }
          });
  for (const Pending& texture : textures) {
    if (!texture.problem.empty()) model.warnings.push_back("texture " + texture.problem);
  }
}

void dropUnusedImages(Model& model) {
  std::vector<Image> images = std::exchange(model.images, {});
  std::vector<int> kept(images.size(), -1);
  for (Material& material : model.materials) {
    // The factors that scale these maps would apply in full to the whole surface.
    const auto lost = [&](const TextureUse& use) {
      return use.image >= 0 && kept[use.image] < 0 && images[use.image].pixels.empty();
    };
    if (lost(material.emissionMap)) material.emission = glm::vec3(0);
    if (lost(material.transmissionMap)) material.transmission = 0;
    if (lost(material.metallicRoughnessMap)) {
      material.metallic = Material().metallic;
      material.roughness = Material().roughness;
    }
    for (TextureUse Material::*map : kMaterialMaps) {
      TextureUse& use = material.*map;
      if (lost(use)) use = {};
      if (use.image < 0) continue;
      if (kept[use.image] < 0) {
        kept[use.image] = static_cast<int>(model.images.size());
        model.images.push_back(std::move(images[use.image]));
      }
      use.image = kept[use.image];
    }
  }
}

}  // namespace pelage
