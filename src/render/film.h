#pragma once

#include "gpu/texture.h"
#include "render/light.h"

namespace pelage {

// Averages exposures, and develops them into the picture that people see.
class Film {
 public:
  // The next exposure is about to overwrite the last one's texture.
  void prepare();
  void add(const Texture& exposure);

  // Bloom and tone mapping. The next exposure starts a new picture.
  const Texture& develop(const glsl::Light& light, float bloom, bool dither);
  const Texture& radiance() const { return *radiance_; }

  // The mean of the exposures, the picture, and the bloom at half size with its levels.
  static std::size_t bytesFor(std::size_t pixels) { return pixels * (16 + 4 + 3); }

 private:
  void average(const Texture& exposure);
  void spreadBloom();

  int exposures_ = 0;
  const Texture* radiance_ = nullptr;  // a lone exposure itself, or else mean_
  Texture mean_, bloom_, picture_;
};

}  // namespace pelage
