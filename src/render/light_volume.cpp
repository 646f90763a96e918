#include "render/light_volume.h"

#include <bit>

#include "gpu/commands.h"
#include "gpu/program.h"

namespace pelage {
namespace {

constexpr float kVolumeBorder = 2;  // voxels of air, for the splat and the lookups to spread into

// Powers of two scale coordinates exactly, so the size of a texture changes no value.
int textureSideFor(int voxels) {
  return static_cast<int>(std::bit_ceil<unsigned>(glm::max(voxels, glsl::kVolumeGroup)));
}

// Along Z, with an empty one after each: so each is empty beyond its faces, at every level.
Texture cubesOf(int side, int cells, int levels) {
  Texture cubes =
      Texture::volume(GL_RGBA16F, {side, side, cells > 1 ? 2 * cells * side : side}, levels);
  for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R}) {
    cubes.set(axis, GL_CLAMP_TO_BORDER);
  }
  return cubes;
}

// The coarsest has two voxels a side.
int matterLevels(int side) {
  return glm::max(levelsFor(glm::ivec2(side)) - 1, glsl::kLevelsAPass);
}

}  // namespace

LightVolume::LightVolume(const Bounds& bounds, float side) : bounds_(bounds) {
  const float voxel = glm::max(bounds.longestSide(), 1e-6f) / (side - 2 * kVolumeBorder);
  const int most = static_cast<int>(std::ceil(side));
  place_ = {
      .origin = bounds.min - kVolumeBorder * voxel,
      .voxel = voxel,
      .used = glm::clamp(glm::ivec3(glm::ceil(bounds.size() / voxel + 2 * kVolumeBorder)), 1, most),
      .side = textureSideFor(most)};
}

std::size_t LightVolume::bytesFor(float side) {
  const auto cube = static_cast<std::size_t>(textureSideFor(static_cast<int>(std::ceil(side))));
  constexpr std::size_t kTexel = 8;
  return cube * cube * cube *
         (glsl::kMatterWords * sizeof(std::int32_t) + (glsl::kVolumeSlabs + 3) * kTexel);
}

void LightVolume::bind() const {
  setUniforms(glsl::kVolumeBlock, place_);
  atlas_->slabs_.bind(glsl::kVolumeUnit);
}

void LightVolume::bindForSplat() const {
  setUniforms(glsl::kVolumeBlock, place_);
  atlas_->sums_.bind(glsl::kMatterBuffer);
}

std::size_t VolumeAtlas::mostVolumes(int cubeSide) {
  const int across = glsl::kLargestVolume / cubeSide;
  return glm::min(across * across * across, glsl::kVolumesAnAtlas);
}

void VolumeAtlas::allocate(int side, int cells) {
  cells_ = 0;  // until all is allocated
  slabSize_ = {};
  sums_ = Buffer<std::int32_t>(std::size_t{glsl::kMatterWords} * side * side * side * cells);
  sums_.fill(0);
  matter_ = cubesOf(side, cells, levelsFor(glm::ivec2(side)));
  matter_.set(GL_TEXTURE_MAX_LEVEL, matterLevels(side) - 1);
  glow_ = cubesOf(side, cells, glsl::kLevelsAPass);
  cells_ = cells;
}

// It shrinks only when far too large, so that a walk does not allocate at each step.
void VolumeAtlas::fill(std::vector<LightVolume*> volumes) {
  constexpr int kExcess = 4;
  volumes_ = std::move(volumes);
  const auto cells = static_cast<int>(std::bit_ceil(volumes_.size()));
  if (cells > cells_ || cells_ >= kExcess * cells) allocate(volumes_.front()->cubeSide(), cells);
  for (const LightVolume* volume : volumes_) {
    for (int axis = 0; axis < 3; ++axis)
      slabSize_[axis] = glm::max(slabSize_[axis], textureSideFor(volume->place_.used[axis]));
  }
  const glm::ivec3 size = slabSize_ * glm::ivec3(cells_, 1, glsl::kVolumeSlabs);
  if (size != slabs_.extent()) slabs_ = Texture::volume(GL_RGBA16F, size);
  places_.count = static_cast<int>(volumes_.size());
  places_.perCubes = 1.f / glm::vec3(matter_.extent());
  for (int cell = 0; cell < places_.count; ++cell) {
    glsl::VolumePlace& place = volumes_[cell]->place_;
    place.perSize = 1.f / glm::vec3(size.x, size.y, slabSize_.z);
    place.cell = cell;
    place.firstColumn = cell * slabSize_.x;
    places_.cells[cell] = place;
    volumes_[cell]->atlas_ = this;
  }
}

void VolumeAtlas::bindMatter() const {
  setUniforms(glsl::kVolumeBlock, places_);
  matter_.bind(glsl::kMatterUnit);
}

void VolumeAtlas::fillCubes(std::string_view kernel, const Texture& cubes, int first,
                            int levels) const {
  useProgram(kernel);
  for (int i = 0; i < glsl::kLevelsAPass; ++i) cubes.bindImage(i, glm::min(first + i, levels - 1));
  const int groups = glm::max((cubes.size().x >> first) / glsl::kVolumeGroup, 1);
  dispatchGroups({groups, groups, groups * places_.count});
}

void VolumeAtlas::gatherMatter() const {
  volumes_.front()->bindForSplat();
  fillCubes("render/volume_matter.comp", matter_, 0, glsl::kLevelsAPass);
}

void VolumeAtlas::coarsenMatter() const {
  if (matterLevels(matter_.size().x) == glsl::kLevelsAPass) return;
  bindMatter();
  fillCubes("render/volume_coarsen.comp", matter_, glsl::kLevelsAPass - 1,
            levelsFor(matter_.size()));
}

void VolumeAtlas::fillSlabs(std::string_view kernel, unsigned jobs) const {
  unsigned voxels = 0;
  for (const LightVolume* volume : volumes_) {
    const glm::uvec3 used = volume->place_.used;
    voxels = glm::max(voxels, used.x * used.y * used.z);
  }
  useProgram(kernel);
  bindMatter();
  slabs_.bindImage(0);
  dispatchGroups({(jobs * voxels + glsl::kLineGroup - 1) / glsl::kLineGroup, places_.count, 1});
}

void VolumeAtlas::traceShadows() const {
  fillSlabs("render/volume_shadows.comp", glsl::kKeySlab + 1);
}

void VolumeAtlas::lightMatter() const {
  bindMatter();
  slabs_.bindImage(glsl::kLevelsAPass);
  fillCubes("render/volume_glow.comp", glow_, 0, glsl::kLevelsAPass);
}

void VolumeAtlas::traceBounce() const {
  glow_.bind(glsl::kGlowUnit);
  fillSlabs("render/volume_bounce.comp", glsl::kBounceCones);
}

}  // namespace pelage
