#include <tiny_obj_loader.h>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

#include "core/colour.h"
#include "core/files.h"
#include "core/text.h"
#include "core/vectors.h"
#include "model/finish.h"
#include "model/limits.h"
#include "model/linked_files.h"
#include "model/loaders.h"
#include "model/obj_file.h"
#include "model/polygon.h"

namespace pelage {

namespace {

constexpr glm::vec4 kUnplaced{1, 1, 0, 0};

// The materials of the MTL files, made as faces ask for them.
class MtlLibrary {
 public:
  MtlLibrary(const ObjFile& file, std::string path, Model& model)
      : path_(std::move(path)), model_(model) {
    for (const std::string& line : std::set(file.libraries.begin(), file.libraries.end())) {
      // The line is one name with spaces in it, or several names.
      bool found = read(line);
      if (!found) {
        for (const std::string& name : splitList(line, ' ')) found = read(name) || found;
      }
      if (!found) warn(fmt::format("material file {}: not found. Put it beside the model.", line));
      complete_ = complete_ && found;
    }
  }

  std::uint32_t materialNamed(const std::string& name) {
    const auto [entry, added] = indices_.try_emplace(name, model_.materials.size());
    if (!added) return entry->second;
    Material& material = model_.materials.emplace_back(Material{.name = name});
    if (const auto found = described_.find(name); found != described_.end()) {
      describe(material, found->second.first, found->second.second);
    } else if (!name.empty() && complete_ && !described_.empty()) {
      warn(fmt::format("material {}: is in no material file, so it is plain grey.", name));
    }
    return entry->second;
  }

  // The -s and -o options of its base colour texture: the scale of U and V, then their offset.
  glm::vec4 uvPlacement(const std::string& name) const {
    const auto found = described_.find(name);
    if (found == described_.end() || found->second.first.diffuse_texname.empty()) return kUnplaced;
    const tinyobj::texture_option_t& options = found->second.first.diffuse_texopt;
    return {options.scale[0], options.scale[1], options.origin_offset[0], options.origin_offset[1]};
  }

  void finish() {
    loadTextures(model_, textures_, path_);
    // Exporters write a colour beside a texture as its stand-in, not as a tint.
    for (Material& material : model_.materials) {
      if (material.baseColourMap.image >= 0) material.baseColour = glm::vec4(1);
    }
  }

 private:
  void warn(std::string text) { model_.warnings.push_back(std::move(text)); }

  bool read(const std::string& name) {
    const std::optional<std::string> path = followLink(model_, path_, name);
    if (!path) return false;
    std::istringstream stream{std::string(withoutBom(readFile(*path)))};
    std::map<std::string, int> indices;
    std::vector<tinyobj::material_t> materials;
    std::string ignored;
    tinyobj::LoadMtl(&indices, &materials, &stream, &ignored, &ignored);
    for (const tinyobj::material_t& material : materials) {
      if (material.name.empty()) continue;
      described_.try_emplace(std::string(trimmed(material.name)), material, *path);
    }
    return true;
  }

  void describe(Material& material, const tinyobj::material_t& mtl, const std::string& mtlPath) {
    const auto colour = [](const tinyobj::real_t* rgb) {
      return glm::clamp(glm::vec3(rgb[0], rgb[1], rgb[2]), 0.f, 1.f);
    };
    const auto texture = [&](const std::string& name, const tinyobj::texture_option_t& options) {
      if (name.empty()) return TextureUse{};
      std::string source = name;
      if (const std::optional<std::string> path = findLinkedFile(mtlPath, name)) {
        source = path->starts_with(kBuiltinPrefix)
                     ? *path
                     : utf8FromPath(std::filesystem::absolute(pathFromUtf8(*path)));
      }
      const auto [entry, added] = textureIndices_.try_emplace(source, textures_.size());
      if (added) textures_.push_back({.name = source});
      const Wrap wrap = options.clamp ? Wrap::Clamp : Wrap::Repeat;
      return TextureUse{entry->second, wrap, wrap};
    };
    material.baseColour = glm::vec4(colour(mtl.diffuse), 1);
    material.emission = colour(mtl.emission);
    material.metallic = std::clamp(mtl.metallic, 0.f, 1.f);
    // The Phong exponent as a roughness (Walter et al. 2007, section 5.2).
    const float fromShininess = std::pow(2 / (std::max(mtl.shininess, 0.f) + 2), 0.25f);
    material.roughness = mtl.roughness > 0 ? std::min(mtl.roughness, 1.f) : fromShininess;
    material.baseColourMap = texture(mtl.diffuse_texname, mtl.diffuse_texopt);
    material.normalMap = texture(mtl.normal_texname, mtl.normal_texopt);
    material.emissionMap = texture(mtl.emissive_texname, mtl.emissive_texopt);
    if (!mtl.alpha_texname.empty()) material.alphaCutoff = 0.5f;
  }

  std::string path_;
  Model& model_;
  bool complete_ = true;
  std::map<std::string, std::pair<tinyobj::material_t, std::string>> described_;  // and its file
  std::map<std::string, std::uint32_t> indices_;
  std::map<std::string, int> textureIndices_;
  std::vector<TextureSource> textures_;
};

// Makes a vertex of each combination of position, UV and normal. The positions that faces use come
// first and in the file's order; their further combinations follow.
class ObjVertices {
 public:
  ObjVertices(const ObjFile& file, Model& model)
      : file_(file), model_(model), firstOf_(file.positions.size(), 0) {
    for (const ObjGroup& group : file.groups) {
      for (const glm::ivec3 corner : group.corners) firstOf_[corner.x] = 1;
    }
    std::uint32_t used = 0;
    for (std::uint32_t& first : firstOf_) used += std::exchange(first, used);
    model.vertices.reserve(std::max({std::size_t{used}, file.uvs.size(), file.normals.size()}));
    model.vertices.resize(used);
    variants_.resize(used);
    const bool bytes = std::ranges::any_of(file.colours, [](glm::vec3 c) {
      return std::max({c.r, c.g, c.b}) >= 2;
    });
    colourScale_ = bytes ? 1.f / 255 : 1;
  }

  std::uint32_t vertexFor(glm::ivec3 corner) {
    const std::uint32_t first = firstOf_[corner.x];
    if (variants_[first].corner.x < 0) return fill(first, corner);
    std::uint32_t candidate = first;
    for (int tries = 0; tries < 16; ++tries) {  // the tip of a cone may have thousands
      if (variants_[candidate].corner == corner) return candidate;
      candidate = variants_[candidate].next;
      if (candidate == 0) break;
    }
    const auto added = static_cast<std::uint32_t>(variants_.size());
    checkLimit(added + 1, kMaxVertices, "vertices");
    variants_.push_back({.next = std::exchange(variants_[first].next, added)});
    model_.vertices.emplace_back();
    return fill(added, corner);
  }

 private:
  struct Variant {
    glm::ivec3 corner{-1};
    std::uint32_t next = 0;  // 0 is none
  };

  std::uint32_t fill(std::uint32_t index, glm::ivec3 corner) {
    variants_[index].corner = corner;
    Vertex& vertex = model_.vertices[index];
    vertex.position = file_.positions[corner.x];
    vertex.normal = corner.z < 0 || file_.normals.empty() ? glm::vec3(0) : file_.normals[corner.z];
    if (corner.y >= 0 && !file_.uvs.empty()) {
      vertex.uv = {file_.uvs[corner.y].x, 1 - file_.uvs[corner.y].y};
      model_.hasUvs = true;
    }
    if (std::cmp_less(corner.x, file_.colours.size()) && isFinite(file_.colours[corner.x])) {
      const Colour colour{glm::clamp(file_.colours[corner.x] * colourScale_, 0.f, 1.f)};
      vertex.colour = glm::vec4(colour.linear(), 1);
    }
    return index;
  }

  const ObjFile& file_;
  Model& model_;
  std::vector<std::uint32_t> firstOf_;
  std::vector<Variant> variants_;
  float colourScale_ = 1;
};

// Gives the group UVs of its own, since another material may use the same ones.
void placeUvs(ObjGroup& group, glm::vec4 placement, std::vector<glm::vec2>& uvs) {
  if (placement == kUnplaced || uvs.empty()) return;
  std::map<int, int> placed;
  for (glm::ivec3& corner : group.corners) {
    if (corner.y < 0) continue;
    const auto [entry, added] = placed.try_emplace(corner.y, uvs.size());
    const glm::vec2 uv = uvs[corner.y] * glm::vec2(placement) + glm::vec2(placement.z, placement.w);
    if (added) uvs.push_back(isFinite(uv) ? uv : glm::vec2(0));
    corner.y = entry->second;
  }
}

Model assembleObj(ObjFile file, const std::string& path) {
  Model model;
  MtlLibrary library(file, path, model);
  for (ObjGroup& group : file.groups)
    placeUvs(group, library.uvPlacement(group.material), file.uvs);
  ObjVertices vertices(file, model);
  std::vector<glm::vec3> outline;
  std::vector<std::uint32_t> indices;
  std::vector<glm::uvec3> pieces;
  for (const ObjGroup& group : file.groups) {
    const auto first = static_cast<std::uint32_t>(model.triangles.size());
    auto corner = group.corners.begin();
    for (const std::uint32_t size : group.faceSizes) {
      outline.clear();
      indices.clear();
      for (std::uint32_t i = 0; i < size; ++i, ++corner) {
        outline.push_back(file.positions[corner->x]);
        indices.push_back(vertices.vertexFor(*corner));
      }
      triangulate(outline, pieces);
      for (const glm::uvec3 piece : pieces) {
        model.triangles.emplace_back(indices[piece.x], indices[piece.y], indices[piece.z]);
      }
    }
    model.parts.push_back({group.name, library.materialNamed(group.material), first,
                           static_cast<std::uint32_t>(model.triangles.size()) - first});
    model.parts.back().meshName = group.object;
  }
  library.finish();
  return model;
}

}  // namespace

Model loadObj(std::string_view bytes, const std::string& path) {
  Model model = assembleObj(parseObj(bytes), path);
  return finishModel(std::move(model));
}

}  // namespace pelage
