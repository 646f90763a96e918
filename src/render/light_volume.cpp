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

// Empty beyond its faces.
Texture cubeOf(int side, int levels) {
  Texture cube = Texture::volume(GL_RGBA16F, glm::ivec3(side), levels);
  for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R}) {
    cube.set(axis, GL_CLAMP_TO_BORDER);
  }
  return cube;
}

// The coarsest has two voxels a side.
int matterLevels(int side) {
  return glm::max(levelsFor(glm::ivec2(side)) - 1, glsl::kLevelsAPass);
}

void fillCube(std::string_view kernel, const Texture& cube, int first, int levels) {
  useProgram(kernel);
  for (int i = 0; i < glsl::kLevelsAPass; ++i) cube.bindImage(i, glm::min(first + i, levels - 1));
  dispatchGroups(glm::uvec3(glm::max((cube.size().x >> first) / glsl::kVolumeGroup, 1)));
}

}  // namespace

std::size_t LightVolume::bytesFor(float side) {
  const auto cube = static_cast<std::size_t>(textureSideFor(static_cast<int>(std::ceil(side))));
  constexpr std::size_t kTexel = 8;
  return cube * cube * cube *
         (glsl::kMatterWords * sizeof(std::int32_t) + (glsl::kVolumeSlabs + 3) * kTexel);
}

void LightVolume::place(const Bounds& bounds, float side) {
  const float voxel = glm::max(bounds.longestSide(), 1e-6f) / (side - 2 * kVolumeBorder);
  const int most = static_cast<int>(std::ceil(side));
  const glm::ivec3 used =
      glm::clamp(glm::ivec3(glm::ceil(bounds.size() / voxel + 2 * kVolumeBorder)), 1, most);
  const int cube = textureSideFor(most);
  const glm::ivec3 stack(1, 1, glsl::kVolumeSlabs);
  glm::ivec3 size(textureSideFor(used.x), textureSideFor(used.y), textureSideFor(used.z));
  if (cube != place_.side) {
    place_.side = 0;  // until all is allocated
    sums_ = Buffer<std::int32_t>(std::size_t{glsl::kMatterWords} * cube * cube * cube);
    sums_.fill(0);
    matter_ = cubeOf(cube, levelsFor(glm::ivec2(cube)));
    matter_.set(GL_TEXTURE_MAX_LEVEL, matterLevels(cube) - 1);
    glow_ = cubeOf(cube, glsl::kLevelsAPass);
  } else {
    size =
        glm::max(size, slabs_.extent() / stack);  // so that a walk does not allocate at each step
  }
  if (size * stack != slabs_.extent()) slabs_ = Texture::volume(GL_RGBA16F, size * stack);
  bounds_ = bounds;
  place_ = {.origin = bounds.min - kVolumeBorder * voxel,
            .voxel = voxel,
            .used = used,
            .side = cube,
            .perSize = 1.f / glm::vec3(size)};
}

void LightVolume::bind() const {
  setUniforms(glsl::kVolumeBlock, place_);
  slabs_.bind(glsl::kVolumeUnit);
}

void LightVolume::bindMatter() const {
  setUniforms(glsl::kVolumeBlock, place_);
  matter_.bind(glsl::kMatterUnit);
}

void LightVolume::bindForSplat() const {
  setUniforms(glsl::kVolumeBlock, place_);
  sums_.bind(glsl::kMatterBuffer);
}

void LightVolume::gatherMatter() const {
  bindForSplat();
  fillCube("render/volume_matter.comp", matter_, 0, glsl::kLevelsAPass);
}

void LightVolume::coarsenMatter() const {
  if (matterLevels(place_.side) == glsl::kLevelsAPass) return;
  bindMatter();
  fillCube("render/volume_coarsen.comp", matter_, glsl::kLevelsAPass - 1,
           levelsFor(matter_.size()));
}

void LightVolume::fillSlabs(std::string_view kernel, std::size_t jobs) const {
  useProgram(kernel);
  matter_.bind(glsl::kMatterUnit);
  slabs_.bindImage(0);
  dispatch(jobs * place_.used.x * place_.used.y * place_.used.z, glsl::kLineGroup);
}

void LightVolume::traceShadows() const {
  fillSlabs("render/volume_shadows.comp", glsl::kKeySlab + 1);
}

void LightVolume::lightMatter() const {
  matter_.bind(glsl::kMatterUnit);
  slabs_.bindImage(glsl::kLevelsAPass);
  fillCube("render/volume_glow.comp", glow_, 0, glsl::kLevelsAPass);
}

void LightVolume::traceBounce() const {
  glow_.bind(glsl::kGlowUnit);
  fillSlabs("render/volume_bounce.comp", glsl::kBounceCones);
}

}  // namespace pelage
