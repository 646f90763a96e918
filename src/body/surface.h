#pragma once

#include "body/body.h"
#include "gpu/texture.h"
#include "settings/model_settings.h"

namespace pelage {

// How a coat changes the skin beneath it.
struct Undercoat {
  float depth = 0;  // optical depth of a full coat, straight down
  glm::vec3 colour{0};
  float share = 0;  // of that colour; 0 keeps the skin's own
};

// Draws a body's mesh with its materials.
class Surface {
 public:
  // `image`, if there is one, replaces every base colour texture.
  Surface(const Model& model, const Image* image);

  // How much fur there is at each vertex, from 0 to 1; or nothing, for none.
  void setCover(std::span<const float> cover) {
    cover.empty() ? cover_.fill(0) : cover_.write(cover);
  }

  void draw(const Body& body, const SurfaceSettings& settings, const Undercoat& undercoat) const;
  void drawShadow(const Body& body) const;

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

  void bind(const Body& body) const;
  void setState(const Body& body, const Run& run) const;
  void drawRun(const Run& run, const glsl::SurfaceMaterial& material) const;

  std::vector<Finish> finishes_;
  std::vector<Run> runs_;
  bool holed_ = false;  // back faces show through a texture
  Buffer<float> cover_;
};

}  // namespace pelage
