#pragma once

#include "render/lighting.h"
#include "render/views.h"

namespace pelage {

// Where one exposure is drawn: first by the hardware, in samples, then in compute, in pixels.
class RenderTargets {
 public:
  // Clears `area` of them, beyond which nothing may be drawn. There may be fewer samples than asked
  // for. If a surface is `traced`, a kernel must fill traced() before they are resolved.
  void begin(glm::ivec2 size, const PixelArea& area, int samples, bool traced);
  // Translucent surfaces blend into samples that nothing else may be drawn on.
  void clearColours() const { sampleColours_.clear(glm::vec4(0)); }
  // Sends draws to them.
  void bind() const { target_.bind(); }
  int samples() const { return samples_; }

  // Averages the samples into picture(), over the backdrop.
  void resolve(const ViewContext& context);
  // For samples.glsl.
  void bindSamples() const;

  const Texture& traced() const { return traced_; }    // of render/traced_texel.glsl
  const Texture& picture() const { return picture_; }  // linear, premultiplied
  const Texture& depths() const { return depths_; }    // each pixel's farthest and nearest, in m

  static std::size_t bytesFor(std::size_t pixels, int samples, bool traced);

 private:
  int samples_ = 0;
  Texture sampleColours_, sampleDepths_;
  Framebuffer target_;
  Texture traced_, picture_, depths_;
};

}  // namespace pelage
