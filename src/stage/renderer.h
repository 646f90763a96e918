#pragma once

#include "fur/strand_light.h"
#include "grass/meadow_renderer.h"
#include "render/film.h"
#include "render/lens_blur.h"
#include "stage/scene_light.h"

namespace pelage {

// Draws frames, and changes nothing in them. It owns all the memory that only drawing needs.
class Renderer {
 public:
  void expose(const FrameContext& frame, glm::ivec2 size, glm::vec2 jitter);
  const Texture& develop(const Settings& settings);
  const Texture& radiance() const { return film_.radiance(); }

  // In the last exposure, after culling. These wait for the GPU.
  std::uint64_t strandsDrawn() const;
  std::uint64_t bladesDrawn() const;

 private:
  void drawSolids(const FrameContext& frame, const ViewContext& context, int samples);
  void emitSpans(const FrameContext& frame, const ViewContext& context,
                 std::span<const BoundedLayer> fur, const SpanOptions& options);
  void drawRibbons(const ViewContext& context, std::string_view passName);
  void exposeReference(const FrameContext& frame, std::span<const BoundedLayer> fur,
                       glm::ivec2 size, glm::vec2 jitter);
  void exposeOnce(const FrameContext& frame, std::span<const BoundedLayer> fur, glm::ivec2 size,
                  glm::vec2 jitter);

  glm::vec3 lastEye_{0};
  SceneLight light_;
  StrandLight strandLight_;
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
