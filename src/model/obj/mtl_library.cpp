#include "model/obj/mtl_library.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "core/vectors.h"
#include "model/geometry.h"
#include "model/linked_files.h"

namespace pelage {

namespace {

const MtlTexture& mainTextureOf(const MtlMaterial& mtl) {
  return mtl.diffuseMap.name.empty() ? mtl.alphaMap : mtl.diffuseMap;
}

// `Tr` is the opposite of `d`, but some exporters write `Tr 1` for opaque.
float opacityOf(const MtlMaterial& mtl) {
  const float transparency = mtl.transparency.value_or(0);
  const float opacity =
      std::clamp(mtl.dissolve.value_or(transparency < 1 ? 1 - transparency : 1), 0.f, 1.f);
  return opacity == 0 && !mtl.alphaMap.name.empty() ? 1 : opacity;
}

void convertMaterial(const MtlMaterial& mtl, Material& material) {
  material.baseColour = glm::vec4(glm::clamp(mtl.diffuse, 0.f, 1.f), opacityOf(mtl));
  material.blended = material.baseColour.a < 1;
  const glm::vec3 unstated(mtl.emissionMap.name.empty() ? 0 : 1);
  material.emission = glm::clamp(mtl.emission.value_or(unstated), 0.f, 1.f);
  material.metallic = std::clamp(mtl.metallic, 0.f, 1.f);
  // The Phong exponent as a roughness (Walter et al. 2007, section 5.2).
  const float fromShininess = std::pow(2 / (std::max(mtl.shininess, 0.f) + 2), 0.25f);
  material.roughness = mtl.roughness > 0 ? std::min(mtl.roughness, 1.f) : fromShininess;
}

std::vector<TileRange> tilesOfMaterials(const Model& model) {
  std::vector<Bounds> bounds(model.materials.size());
  for (const Part& part : model.parts) {
    for (const glm::uvec3 t : trianglesOf(model, part)) {
      for (int i = 0; i < 3; ++i) {
        const glm::vec2 uv = model.vertices[t[i]].uv;
        bounds[part.material].add(glm::vec3(uv.x, 1 - uv.y, 0));
      }
    }
  }
  std::vector<TileRange> ranges(bounds.size());
  std::ranges::transform(bounds, ranges.begin(),
                         [](const Bounds& b) { return tilesUnder(b.min, b.max); });
  return ranges;
}

}  // namespace

MtlLibrary::MtlLibrary(const std::vector<std::string>& lines, std::string path, Model& model)
    : path_(std::move(path)), model_(model), complete_(!lines.empty()) {
  for (const std::string& line : std::set(lines.begin(), lines.end())) {
    // The line is one name with spaces in it, or several names.
    bool found = read(line);
    if (!found) {
      for (const std::string& name : splitList(line, line.starts_with('"') ? '"' : ' '))
        found = read(name) || found;
    }
    if (!found) {
      model_.warnings.push_back(
          fmt::format("material file {}: not found. Put it beside the model.", line));
    }
    complete_ = complete_ && found;
  }
}

bool MtlLibrary::read(const std::string& name) {
  const std::optional<std::string> path = followLink(model_, path_, name);
  if (!path) return false;
  const std::string text = readFile(*path);
  MtlFile file = withErrorPrefix("material file " + name, [&] { return parseMtl(text); });
  for (auto& [material, mtl] : file.materials) {
    if (!material.empty()) entries_.try_emplace(material, Entry{std::move(mtl), *path});
  }
  for (const std::string& warning : file.warnings) {
    model_.warnings.push_back(fmt::format("material file {}: {}", name, warning));
  }
  for (const std::string& texture : std::set(file.textures.begin(), file.textures.end())) {
    noteLink(model_, *path, texture);
  }
  return true;
}

std::uint32_t MtlLibrary::materialNamed(const std::string& name) {
  const auto [entry, added] = indices_.try_emplace(name, model_.materials.size());
  if (!added) return entry->second;
  Material& material = model_.materials.emplace_back(Material{.name = name});
  if (const auto found = entries_.find(name); found != entries_.end()) {
    convertMaterial(found->second.mtl, material);
  } else if (!name.empty() && complete_) {
    model_.warnings.push_back(
        fmt::format("material {}: is in no material file, so it is plain grey.", name));
  }
  return entry->second;
}

MtlTexture MtlLibrary::mainTexture(const std::string& name) const {
  const auto found = entries_.find(name);
  return found == entries_.end() ? MtlTexture() : mainTextureOf(found->second.mtl);
}

int MtlLibrary::sourceFor(const std::string& mtlPath, const std::string& name) {
  std::string source = name;
  if (const std::optional<std::string> path = findLinkedFile(mtlPath, name)) {
    source = path->starts_with(kBuiltinPrefix)
                 ? *path
                 : utf8FromPath(std::filesystem::absolute(pathFromUtf8(*path)));
  }
  const auto [entry, added] = sourceIndices_.try_emplace(source, sources_.size());
  if (added) sources_.push_back({.name = source});
  return entry->second;
}

TextureUse MtlLibrary::useTexture(const Entry& described, const MtlTexture& texture,
                                  TileRange range) {
  if (texture.name.empty()) return {};
  const Wrap wrap = texture.clamp ? Wrap::Clamp : Wrap::Repeat;
  TextureUse use{.wrapU = wrap, .wrapV = wrap};
  const std::vector<std::string> names = udimTileNames(described.path, texture.name, range);
  if (names.empty()) {
    const MtlTexture& main = mainTextureOf(described.mtl);
    const glm::vec2 scale = texture.scale / main.scale;
    const glm::vec2 offset = texture.offset - scale * main.offset;
    use.image = sourceFor(described.path, texture.name);
    if (isFinite(scale + offset)) use.imageFromUv = uvTransform(scale, offset);
    return use;
  }

  // A block of tiles usually has gaps, which only matter if that leaves nothing.
  const auto exists = [&](const std::string& name) {
    return findLinkedFile(described.path, name).has_value();
  };
  if (std::ranges::none_of(names, exists)) return {.image = sourceFor(described.path, names[0])};
  Tiles tiles{.count = range.count};
  for (const std::string& name : names) {
    tiles.images.push_back(exists(name) ? sourceFor(described.path, name) : -1);
  }
  const auto same =
      std::ranges::find(tilesOf_, tiles, [](const auto& entry) { return entry.second; });
  use.image = same != tilesOf_.end() ? same->first : static_cast<int>(sources_.size());
  if (same == tilesOf_.end()) {
    sources_.push_back({.madeLater = true});
    tilesOf_.emplace(use.image, std::move(tiles));
  }
  use.wrapU = use.wrapV = Wrap::Clamp;
  const glm::vec2 scale = 1.f / glm::vec2(range.count);
  use.imageFromUv = uvTransform(scale, -scale * glm::vec2(range.first));
  return use;
}

MtlLibrary::Maps MtlLibrary::useTextures(const Entry& described, TileRange range) {
  const MtlMaterial& mtl = described.mtl;
  const auto use = [&](const MtlTexture& texture) { return useTexture(described, texture, range); };
  // A bump map is only a chance of a normal map, so its absence is not worth a warning.
  const bool tryBump = mtl.normalMap.name.empty() && !mtl.bumpMap.name.empty() &&
                       (findLinkedFile(described.path, mtl.bumpMap.name) ||
                        !udimTileNames(described.path, mtl.bumpMap.name, range).empty());
  return {use(mtl.diffuseMap), use(mtl.alphaMap), use(mtl.normalMap),
          tryBump ? use(mtl.bumpMap) : TextureUse(), use(mtl.emissionMap)};
}

void MtlLibrary::joinAllTiles() {
  const Image none;
  for (const auto& [joined, tiles] : tilesOf_) {
    std::vector<const Image*> images;
    for (const int image : tiles.images)
      images.push_back(image < 0 ? &none : &model_.images[image]);
    model_.images[joined] = joinTiles(images, tiles.count);
  }
}

void MtlLibrary::applyMaps(const MtlMaterial& mtl, const Maps& maps, Material& material) {
  constexpr float kSteepest = 100;
  const auto loaded = [&](const TextureUse& use) {
    return use.image >= 0 && !model_.images[use.image].pixels.empty();
  };
  // Exporters write a colour beside a texture as its stand-in, not as a tint.
  if (loaded(maps.diffuse)) {
    material.baseColour = glm::vec4(1, 1, 1, material.baseColour.a);
    material.baseColourMap = maps.diffuse;
  }
  if (loaded(maps.alpha)) alphaMaps_.apply(maps.alpha, material, model_.images);
  material.emissionMap = maps.emission;
  const bool bumped = loaded(maps.bump) && holdsNormals(model_.images[maps.bump.image]);
  material.normalMap = bumped ? maps.bump : maps.normal;
  material.normalScale =
      std::clamp((bumped ? mtl.bumpMap : mtl.normalMap).bump, -kSteepest, kSteepest);
}

void MtlLibrary::finish() {
  // Some exporters take `d` for transparency, and so write 0 on everything.
  if (std::ranges::all_of(model_.materials,
                          [](const Material& m) { return m.baseColour.a == 0; })) {
    for (Material& material : model_.materials) {
      material.baseColour.a = 1;
      material.blended = false;
    }
  }
  const auto described = [&](std::size_t m) { return entries_.find(model_.materials[m].name); };
  const std::vector<TileRange> ranges =
      entries_.empty() ? std::vector<TileRange>() : tilesOfMaterials(model_);
  std::map<std::size_t, Maps> maps;
  for (std::size_t m = 0; m < model_.materials.size(); ++m) {
    if (described(m) != entries_.end()) maps[m] = useTextures(described(m)->second, ranges[m]);
  }
  loadTextures(model_, sources_, path_);
  joinAllTiles();
  for (const auto& [m, uses] : maps) applyMaps(described(m)->second.mtl, uses, model_.materials[m]);
  dropUnusedImages(model_);
}

}  // namespace pelage
