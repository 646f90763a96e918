#pragma once

#include "body/deformed_mesh.h"
#include "body/gpu_material.h"
#include "settings/model_settings.h"

namespace pelage {

// How fur changes the skin beneath it.
struct Undercoat {
  const Buffer<float>& cover;  // the share of `depth` that is over each vertex
  float depth = 0;             // optical depth of a full coat, straight down
  glm::vec3 colour{0};
  float share = 0;  // of that colour; 0 keeps the skin's own
};

// A model's materials and textures on the GPU. All its instances share one.
class MeshMaterials {
 public:
  // `image`, if there is one, replaces every base colour texture.
  MeshMaterials(const Model& model, const Image* image);

  // Whether anyone chose colours for it.
  bool coloured() const { return coloured_; }

  bool translucent() const { return !translucentRuns_.empty(); }

  // These are part of a pass, which has bound its ViewContext.
  void draw(const DeformedMesh& mesh, const SurfaceSettings& settings,
            const Undercoat& undercoat) const;
  // After everything solid, into samples whose colours were cleared.
  void drawTranslucent(const DeformedMesh& mesh, const SurfaceSettings& settings,
                       const Undercoat& undercoat) const;
  void drawShadow(const DeformedMesh& mesh, const Undercoat& undercoat) const;

 private:
  // Parts that follow each other and share a material are drawn together.
  struct Run {
    std::uint32_t material = 0;
    std::uint32_t firstTriangle = 0;
    std::uint32_t triangleCount = 0;
    bool closed = false;
    bool eye = false;
  };

  void bind(const DeformedMesh& mesh, const Undercoat& undercoat) const;
  void setState(const DeformedMesh& mesh, const Run& run) const;
  glsl::SurfaceMaterial blockFor(const Run& run, const DeformedMesh& mesh,
                                 const SurfaceSettings& settings, const Undercoat& undercoat) const;
  void drawRun(const Run& run, const glsl::SurfaceMaterial& material) const;

  std::vector<GpuMaterial> materials_;
  std::vector<Run> runs_;
  std::vector<Run> translucentRuns_;  // smallest first, as nested shells are from the inside out
  Buffer<glm::vec2> secondUvs_;
  bool coloured_;
  bool holed_ = false;  // back faces show through a texture
};

}  // namespace pelage
