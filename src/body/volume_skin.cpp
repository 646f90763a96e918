#include "body/volume_skin.h"

#include "gpu/commands.h"
#include "gpu/program.h"

namespace pelage {

Surfels opaqueSurfels(const Model& model) {
  std::vector<bool> opaque;
  for (const Part& part : model.parts) {
    const Material& material = model.materials[part.material];
    // A blended material is often opaque where it matters, and `clear` says when it is not.
    opaque.push_back(!part.clear && material.transmission == 0);
  }
  return {model, opaque, 2 * glsl::kLargestVolume};
}

void splatSkin(const PosedBuffers& mesh, const Surfels& surfels, float restScale,
               const LightVolume& volume) {
  constexpr float kFewest = 0.5f, kEnough = 5;  // surfels to a voxel's face
  const float toAFace = std::pow(volume.voxel() / restScale, 2.f) / surfels.areaEach;
  if (!(toAFace >= kFewest)) return;
  // Odd, so that no pattern in pairs of triangles is missed.
  const auto stride = static_cast<unsigned>(glm::min(toAFace / kEnough, 1e3f)) | 1U;
  const glsl::SkinSplat splat{
      (mesh.mirrored ? -surfels.areaEach : surfels.areaEach) * static_cast<float>(stride),
      surfels.firstBald / stride, stride};
  useProgram("body/volume_skin.comp");
  setUniforms(glsl::kPassBlock, splat);
  volume.bindForSplat();
  mesh.bind();
  surfels.points.bind(glsl::kSurfelBuffer);
  dispatch(splat.count, glsl::kLineGroup);
}

}  // namespace pelage
