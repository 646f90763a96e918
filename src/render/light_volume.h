#pragma once

#include <span>

#include "gpu/buffer.h"
#include "render/lighting.h"
#include "render/volume.h"

namespace pelage {

// The soft light round one body: the shadows of the fill lights, and light that has bounced. See
// shaders/render/volume.h. It is built afresh for each picture, in these phases. Each waits for the
// one before, but those of different volumes may overlap.
class LightVolume {
 public:
  // Lays a grid with about `side` voxels along the longest side of `bounds`. It stretches smoothly
  // with both, so that no light pops.
  void place(const Bounds& bounds, float side);
  // For a kernel that includes render/volume_splat.glsl.
  void bindForSplat() const;
  void gatherMatter() const;
  void coarsenMatter() const;
  // These need a ViewContext bound that has this volume.
  void traceShadows() const;
  void lightMatter() const;
  void traceBounce() const;

  // For render/volume.glsl, and for render/volume_march.glsl.
  void bind() const;
  void bindMatter() const;

  const Bounds& bounds() const { return bounds_; }
  float voxel() const { return place_.voxel; }

  // At most.
  static std::size_t bytesFor(float side);

 private:
  void fillSlabs(std::string_view kernel, std::size_t jobs) const;

  Bounds bounds_;
  glsl::VolumePlace place_{};
  Buffer<std::int32_t> sums_;
  Texture matter_, glow_, slabs_;
};

}  // namespace pelage
