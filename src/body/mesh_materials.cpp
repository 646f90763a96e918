#include "body/mesh_materials.h"

#include <algorithm>
#include <map>

#include "gpu/commands.h"
#include "gpu/program.h"
#include "model/analysis/eyes.h"
#include "model/colours.h"

namespace pelage {
namespace {

// Water is deep, whatever its material's alpha.
bool isWater(const glsl::SurfaceMaterial& block) {
  return block.kind == static_cast<unsigned>(SurfaceKind::Water);
}

float extentOf(const Model& model, std::uint32_t firstTriangle, std::uint32_t count) {
  Bounds bounds;
  for (const glm::uvec3 t : std::span(model.triangles).subspan(firstTriangle, count)) {
    for (int i = 0; i < 3; ++i) bounds.add(model.vertices[t[i]].position);
  }
  return bounds.radius();
}

}  // namespace

MeshMaterials::MeshMaterials(const Model& model, const Image* image)
    : materials_(uploadMaterials(model, image)),
      secondUvs_(model.secondUvs.empty() ? std::vector{glm::vec2(0)} : model.secondUvs),
      coloured_(image != nullptr || hasColours(model)),
      holed_(std::ranges::any_of(materials_, &GpuMaterial::seeThrough)) {
  const std::vector<bool> eyes = findEyes(model);
  for (std::size_t i = 0; i < model.parts.size(); ++i) {
    const Part& part = model.parts[i];
    if (!runs_.empty() && runs_.back().material == part.material &&
        runs_.back().closed == part.closed && runs_.back().eye == eyes[i] &&
        runs_.back().firstTriangle + runs_.back().triangleCount == part.firstTriangle) {
      runs_.back().triangleCount += part.triangleCount;
    } else {
      runs_.push_back(
          {part.material, part.firstTriangle, part.triangleCount, part.closed, eyes[i]});
    }
  }
  std::multimap<float, Run> bySize;
  for (const Run& run : runs_) {
    if (materials_[run.material].translucent)
      bySize.emplace(extentOf(model, run.firstTriangle, run.triangleCount), run);
  }
  for (const auto& [size, run] : bySize) translucentRuns_.push_back(run);
  // Files list a body before what it wears, and drawing the outer layers first saves shading.
  std::reverse(runs_.begin(), runs_.end());
}

void MeshMaterials::bind(const DeformedMesh& mesh, const Undercoat& undercoat) const {
  mesh.bindForDrawing();
  undercoat.cover.bind(glsl::kCoverBuffer);
  secondUvs_.bind(glsl::kSecondUvBuffer);
}

void MeshMaterials::setState(const DeformedMesh& mesh, const Run& run) const {
  const bool solid = run.closed && !holed_ && !mesh.mirrored();
  setDrawState({.cullBack = solid, .indices = mesh.indexBuffer()});
}

glsl::SurfaceMaterial MeshMaterials::blockFor(const Run& run, const DeformedMesh& mesh,
                                              const SurfaceSettings& settings,
                                              const Undercoat& undercoat) const {
  glsl::SurfaceMaterial block = materials_[run.material].block;
  block.baseColour *= glm::vec4(settings.tint.linear(), 1);
  const bool thick = mesh.model().materials[run.material].thick;
  block.kind = static_cast<unsigned>(thick ? SurfaceKind::Solid : settings.kind);
  block.undercoat = undercoat.colour;
  block.undercoatShare = undercoat.share;
  block.coatDepth = undercoat.depth;
  block.mirrored = mesh.mirrored() ? 1 : 0;
  block.wet = run.eye ? 1 : 0;
  return block;
}

void MeshMaterials::drawRun(const Run& run, const glsl::SurfaceMaterial& material) const {
  const auto& maps = materials_[run.material].maps;
  for (GLuint unit = 0; unit < maps.size(); ++unit) {
    if (maps[unit] != nullptr) maps[unit]->bind(unit);
  }
  setUniforms(glsl::kObjectBlock, material);
  drawTriangles(run.firstTriangle, run.triangleCount);
}

void MeshMaterials::draw(const DeformedMesh& mesh, const SurfaceSettings& settings,
                         const Undercoat& undercoat) const {
  bind(mesh, undercoat);
  for (const Run& run : runs_) {
    const GpuMaterial& material = materials_[run.material];
    const glsl::SurfaceMaterial block = blockFor(run, mesh, settings, undercoat);
    if (isWater(block)) {
      useProgram("body/surface.vert", "body/water.frag");
    } else if (!material.solid) {
      continue;
    } else if (material.detailed) {
      useProgram("body/detailed.vert",
                 material.seeThrough() ? "body/cutout.frag" : "body/detailed.frag");
    } else {
      useProgram("body/surface.vert", "body/surface.frag");
    }
    setState(mesh, run);
    drawRun(run, block);
  }
}

void MeshMaterials::drawTranslucent(const DeformedMesh& mesh, const SurfaceSettings& settings,
                                    const Undercoat& undercoat) const {
  bind(mesh, undercoat);
  const auto drawSide = [&](const Run& run, bool back) {
    glsl::SurfaceMaterial block = blockFor(run, mesh, settings, undercoat);
    if (isWater(block) || (back && !mesh.model().materials[run.material].doubleSided)) return;
    block.backFaces = back ? 1 : 0;
    for (const auto& [fragment, depth] :
         {std::pair("body/translucent.frag", DepthUse::Test),
          {"body/translucent_depth.frag", DepthUse::TestAndWrite}}) {
      setDrawState({.depth = depth, .blend = true, .indices = mesh.indexBuffer()});
      useProgram("body/detailed.vert", fragment);
      drawRun(run, block);
    }
  };
  std::for_each(translucentRuns_.rbegin(), translucentRuns_.rend(),
                [&](const Run& run) { drawSide(run, true); });
  for (const Run& run : translucentRuns_) drawSide(run, false);
}

void MeshMaterials::drawShadow(const DeformedMesh& mesh, const Undercoat& undercoat) const {
  bind(mesh, undercoat);
  for (const Run& run : runs_) {
    setState(mesh, run);
    const GpuMaterial& material = materials_[run.material];
    if (material.seeThrough()) {
      useProgram("body/detailed.vert", "body/cutout_shadow.frag");
      drawRun(run, material.block);
    } else {
      useProgram("body/shadow.vert");
      drawTriangles(run.firstTriangle, run.triangleCount);
    }
  }
}

}  // namespace pelage
