#pragma once

#include "fur/spans.h"
#include "grass/meadow_renderer.h"
#include "render/camera.h"
#include "render/environment/environment_maps.h"
#include "render/film.h"
#include "render/floor_shadow.h"
#include "render/lens_blur.h"
#include "render/noise.h"
#include "stage/world.h"
#include "strands/opacity_map.h"

namespace pelage {

// A world at the moment being shown.
struct FrameContext {
  const World& world;
  Camera camera;
  double time = 0;        // s
  double lagSeconds = 0;  // before the last step
  Lens liveLens{};        // blurs this one exposure, unless it is a pinhole

  float lagSteps() const { return static_cast<float>(lagSeconds / world.context().stepSeconds); }
};

// Draws frames, and changes nothing in them. It owns all the memory that only drawing needs.
class Renderer {
 public:
  void expose(const FrameContext& frame, glm::ivec2 size, glm::vec2 jitter);
  const Texture& develop(const Settings& settings);
  const Texture& radiance() const { return film_.radiance(); }

  // In the last exposure, after culling. These wait for the GPU.
  std::uint64_t strandsDrawn() const;
  std::uint64_t bladesDrawn() const;

  // Texels of a shadow map along each side of one of the fur's opacity map.
  static constexpr int kFurTexel = 3;
  static constexpr int kLargestFurMap = 1024;  // fits one band of the rasteriser

 private:
  void castShadows(const FrameContext& frame, std::span<const BoundedLayer> fur);
  void castFurShadows(const FrameContext& frame, std::span<const BoundedLayer> fur,
                      const Bounds& boundsInSun);
  void drawSolids(const FrameContext& frame, const ViewContext& context, int samples);
  void emitSpans(const FrameContext& frame, const ViewContext& context,
                 std::span<const BoundedLayer> fur, const SpanOptions& options);
  void drawRibbons(const ViewContext& context, std::string_view passName);
  void exposeReference(const FrameContext& frame, std::span<const BoundedLayer> fur,
                       glm::ivec2 size, glm::vec2 jitter);
  void exposeOnce(const FrameContext& frame, std::span<const BoundedLayer> fur, glm::ivec2 size,
                  glm::vec2 jitter);

  Lighting light_;
  Noise noise_;
  EnvironmentMaps environment_;
  FloorShadow floorShadow_;
  ShadowMap nearShadow_, farShadow_;
  OpacityMap furShadow_;
  RenderTargets targets_;
  DepthPyramid pyramid_;
  MeadowRenderer meadow_;
  bool drewMeadow_ = false;
  SpanList spans_;
  std::size_t furBatches_ = 0;  // the first of the spans' batches; the rest are grass
  Rasteriser rasteriser_;
  LensBlur lensBlur_;
  Film film_;
};

}  // namespace pelage
