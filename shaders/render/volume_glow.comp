// Lights the skin and fur in each voxel. The cube gets their irradiance times their area, beside
// that area, and the open slab gets what a surface there would see.
#include "render/volume_levels.glsl"
#include "render/volume_march.glsl"

layout(binding = kLevelsAPass, rgba16f) restrict uniform image3D slabs;

vec4 glowAt(ivec3 voxel) {
  if (any(greaterThanEqual(voxel, volume.used))) return vec4(0);
  if (!isNearMatter(vec3(voxel) + 0.5)) {
    imageStore(slabs, texelOf(voxel, kOpenSlab), vec4(1));
    return vec4(0);
  }
  vec3 normal = normalAt(vec3(voxel) + 0.5);
  const float kUnlit = 1e-6;
  vec3 onSkin = vec3(kUnlit), unshaded = vec3(kUnlit), onFur = vec3(0);
  for (int slab = 0; slab < kFillSlabs; ++slab) {
    vec4 seen = imageLoad(slabs, texelOf(voxel, slab));
    for (int i = 0; i < 4; ++i) {
      vec3 irradiance = light.fillIrradiances[4 * slab + i].rgb;
      float cosine = normal == vec3(0) ? 1.0 : fillCosine(4 * slab + i, normal);
      unshaded += irradiance * cosine;
      onSkin += irradiance * (cosine * seen[i]);
      onFur += irradiance * seen[i];
    }
  }
  vec4 key = imageLoad(slabs, texelOf(voxel, kKeySlab));
  imageStore(slabs, texelOf(voxel, kOpenSlab), vec4(onSkin / unshaded, key.x * key.y));

  const float kFurCosine = 0.5;  // of a light on a fibre's lit half
  const float kScale = 1.0 / 64.0;  // so that a bright light on dense fur fits a half float
  vec4 met = texelFetch(matterLevels, texelOfCube(voxel, 0), 0);
  vec3 sun = light.sunColour * (key.x * key.y);
  return kScale * (length(met.xyz) * vec4(onSkin + sun * saturate(dot(normal, light.toSun)), 1) +
                   kFurPenetration * extinctionOf(met) * vec4(kFurCosine * (onFur + sun), 1));
}

void main() {
  volume = atlas.cells[cellOfGroup()];
  storeWithLevels(glowAt(voxelOfThread()), volume.side);
}
