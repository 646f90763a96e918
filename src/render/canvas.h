#pragma once

#include "gpu/texture.h"

namespace pelage {

// Where one exposure is drawn: first by the hardware, in samples, then in compute, in pixels.
class Canvas {
 public:
  // Clears it and sends draws to it. It may get fewer samples than asked for.
  void begin(glm::ivec2 size, int samples);
  void bind() const { target_.bind(); }
  int samples() const { return samples_; }

  // Averages the samples into picture(), over the backdrop.
  void resolve();
  // For samples.glsl.
  void bindSamples() const;

  const Texture& picture() const { return picture_; }  // linear, premultiplied
  const Texture& depths() const { return depths_; }    // each pixel's farthest and nearest, in m

 private:
  int samples_ = 0;
  Texture sampleColours_, sampleDepths_;
  Framebuffer target_;
  Texture picture_, depths_;
};

}  // namespace pelage
