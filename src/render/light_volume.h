#pragma once

#include "core/bounds.h"
#include "gpu/buffer.h"
#include "gpu/texture.h"
#include "render/volume.h"

namespace pelage {

class VolumeAtlas;

// The soft light round one body: the shadows of the fill lights, and light that has bounced. See
// shaders/render/volume.h. It is a cell of an atlas, and is built afresh for each picture.
class LightVolume {
 public:
  // Lays a grid with about `side` voxels along the longest side of `bounds`. It stretches smoothly
  // with both, so that no light pops.
  LightVolume(const Bounds& bounds, float side);

  // These need its atlas to have been filled. For render/volume_splat.glsl:
  void bindForSplat() const;
  // For render/volume.glsl.
  void bind() const;

  const Bounds& bounds() const { return bounds_; }
  float voxel() const { return place_.voxel; }
  // Of the cubes that hold it: a power of two.
  int cubeSide() const { return place_.side; }

  // At most.
  static std::size_t bytesFor(float side);

 private:
  friend class VolumeAtlas;

  Bounds bounds_;
  glsl::VolumePlace place_{};
  const VolumeAtlas* atlas_ = nullptr;
};

// The memory of light volumes with one cubeSide(), so that one dispatch serves them all.
class VolumeAtlas {
 public:
  // As many voxels as the largest volume has, which is enough to keep a GPU busy.
  static std::size_t mostVolumes(int cubeSide);

  // Gives each a cell. They must outlive the picture.
  void fill(std::vector<LightVolume*> volumes);
  std::span<LightVolume* const> volumes() const { return volumes_; }

  // The phases after the splats. Each waits for the one before, but atlases may overlap.
  void gatherMatter() const;
  void coarsenMatter() const;
  // These need a ViewContext bound.
  void traceShadows() const;
  void lightMatter() const;
  void traceBounce() const;

  // For render/volume_march.glsl.
  void bindMatter() const;

 private:
  friend class LightVolume;

  void allocate(int side, int cells);
  void fillCubes(std::string_view kernel, const Texture& cubes, int first, int levels) const;
  void fillSlabs(std::string_view kernel, unsigned jobs) const;

  std::vector<LightVolume*> volumes_;
  glsl::VolumePlaces places_{};
  int cells_ = 0;
  glm::ivec3 slabSize_{0};  // of one cell
  Buffer<std::int32_t> sums_;
  Texture matter_, glow_, slabs_;
};

}  // namespace pelage
