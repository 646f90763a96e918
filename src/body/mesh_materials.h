#pragma once

#include "body/deformed_mesh.h"
#include "body/material.h"
#include "gpu/texture.h"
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

  // These are part of a pass, which has bound its ViewContext.
  void draw(const DeformedMesh& mesh, const SurfaceSettings& settings,
            const Undercoat& undercoat) const;
  void drawShadow(const DeformedMesh& mesh, const Undercoat& undercoat) const;

 private:
  static constexpr int kMaps = 4;
  struct Finish {
    glsl::SurfaceMaterial material{};
    std::array<std::shared_ptr<const Texture>, kMaps> maps;
  };
  // Parts that follow each other and share a material are drawn together.
  struct Run {
    std::uint32_t finish = 0;
    std::uint32_t firstTriangle = 0;
    std::uint32_t triangleCount = 0;
    bool closed = false;
  };

  void setState(const DeformedMesh& mesh, const Run& run) const;
  void drawRun(const Run& run, const glsl::SurfaceMaterial& material) const;

  std::vector<Finish> finishes_;
  std::vector<Run> runs_;
  bool coloured_;
  bool holed_ = false;  // back faces show through a texture
};

}  // namespace pelage
