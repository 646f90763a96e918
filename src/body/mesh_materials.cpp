#include "body/mesh_materials.h"

#include <map>
#include <tuple>

#include "gpu/commands.h"
#include "gpu/program.h"
#include "model/colours.h"

namespace pelage {
namespace {

GLint wrapMode(Wrap wrap) {
  if (wrap == Wrap::Clamp) return GL_CLAMP_TO_EDGE;
  return wrap == Wrap::Mirror ? GL_MIRRORED_REPEAT : GL_REPEAT;
}

// Uploads each image once for each way in which it is used.
class TextureCache {
 public:
  explicit TextureCache(const Model& model) : model_(model) {}

  std::shared_ptr<const Texture> get(const TextureUse& use, GLenum format) {
    if (use.image < 0) return nullptr;
    auto& texture = textures_[{use.image, format, use.wrapU, use.wrapV, use.nearest}];
    if (texture == nullptr) {
      texture = std::make_shared<Texture>(format, model_.images[use.image]);
      texture->set(GL_TEXTURE_WRAP_S, wrapMode(use.wrapU));
      texture->set(GL_TEXTURE_WRAP_T, wrapMode(use.wrapV));
      if (use.nearest) texture->set(GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    return texture;
  }

 private:
  const Model& model_;
  std::map<std::tuple<int, GLenum, Wrap, Wrap, bool>, std::shared_ptr<const Texture>> textures_;
};

}  // namespace

MeshMaterials::MeshMaterials(const Model& model, const Image* image) : coloured_(image != nullptr || hasColours(model)) {
  TextureCache cache(model);
  const auto own = image != nullptr ? std::make_shared<Texture>(GL_SRGB8_ALPHA8, *image) : nullptr;
  if (own != nullptr) {
    own->set(GL_TEXTURE_WRAP_S, GL_MIRRORED_REPEAT);  // so that opposite edges do not bleed
    own->set(GL_TEXTURE_WRAP_T, GL_MIRRORED_REPEAT);
  }
  for (const Material& material : model.materials) {
    holed_ = holed_ || material.alphaCutoff > 0;
    Finish& finish = finishes_.emplace_back();
    finish.maps[glsl::kBaseColourUnit] =
        own != nullptr ? own : cache.get(material.baseColourMap, GL_SRGB8_ALPHA8);
    finish.maps[glsl::kNormalUnit] = cache.get(material.normalMap, GL_RGBA8);
    finish.maps[glsl::kOcclusionUnit] = cache.get(material.occlusionMap, GL_RGBA8);
    finish.maps[glsl::kEmissionUnit] = cache.get(material.emissionMap, GL_SRGB8_ALPHA8);
    finish.material = {.baseColour = own != nullptr ? glm::vec4(1) : material.baseColour,
                       .emission = material.emission,
                       .roughness = material.roughness,
                       .metallic = material.metallic,
                       .alphaCutoff = material.alphaCutoff};
    for (unsigned unit = 0; unit < kMaps; ++unit) {
      if (finish.maps[unit] != nullptr) finish.material.maps |= 1U << unit;
    }
  }
  for (const Part& part : model.parts) {
    if (!runs_.empty() && runs_.back().finish == part.material &&
        runs_.back().closed == part.closed &&
        runs_.back().firstTriangle + runs_.back().triangleCount == part.firstTriangle) {
      runs_.back().triangleCount += part.triangleCount;
    } else {
      runs_.push_back({part.material, part.firstTriangle, part.triangleCount, part.closed});
    }
  }
  // Files list a body before what it wears, and drawing the outer layers first saves shading.
  std::reverse(runs_.begin(), runs_.end());
}

void MeshMaterials::setState(const DeformedMesh& mesh, const Run& run) const {
  const bool solid = run.closed && !holed_ && !mesh.mirrored();
  setDrawState({.cullBack = solid, .indices = mesh.indexBuffer()});
}

void MeshMaterials::drawRun(const Run& run, const glsl::SurfaceMaterial& material) const {
  for (GLuint unit = 0; unit < kMaps; ++unit) {
    if (const auto& map = finishes_[run.finish].maps[unit]) map->bind(unit);
  }
  setUniforms(glsl::kObjectBlock, material);
  drawTriangles(run.firstTriangle, run.triangleCount);
}

void MeshMaterials::draw(const DeformedMesh& mesh, const SurfaceSettings& settings,
                         const Undercoat& undercoat) const {
  mesh.bindForDrawing();
  undercoat.cover.bind(glsl::kCoverBuffer);
  for (const Run& run : runs_) {
    setState(mesh, run);
    glsl::SurfaceMaterial material = finishes_[run.finish].material;
    material.baseColour *= glm::vec4(settings.tint.linear(), 1);
    const SurfaceKind kind =
        mesh.model().materials[run.finish].thick ? SurfaceKind::Solid : settings.kind;
    material.kind = static_cast<unsigned>(kind);
    material.undercoat = undercoat.colour;
    material.undercoatShare = undercoat.share;
    material.coatDepth = undercoat.depth;
    material.mirrored = mesh.mirrored() ? 1 : 0;
    const char* fragment = material.alphaCutoff > 0 ? "body/cutout.frag" : "body/surface.frag";
    if (kind == SurfaceKind::Water) fragment = "body/water.frag";
    useProgram("body/surface.vert", fragment);
    drawRun(run, material);
  }
}

void MeshMaterials::drawShadow(const DeformedMesh& mesh, const Undercoat& undercoat) const {
  mesh.bindForDrawing();
  undercoat.cover.bind(glsl::kCoverBuffer);
  for (const Run& run : runs_) {
    setState(mesh, run);
    const glsl::SurfaceMaterial& material = finishes_[run.finish].material;
    if (material.alphaCutoff > 0) {
      useProgram("body/surface.vert", "body/cutout_shadow.frag");
      drawRun(run, material);
    } else {
      useProgram("body/shadow.vert");
      drawTriangles(run.firstTriangle, run.triangleCount);
    }
  }
}

}  // namespace pelage
