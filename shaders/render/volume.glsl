// The soft light round one body, which VolumeAtlas builds from the skin and fur that are there.
#include "render/light.glsl"
#include "render/volume.h"

layout(std140, binding = kVolumeBlock) uniform VolumeBlock { VolumePlace volume; };
layout(binding = kVolumeUnit) uniform sampler3D lightVolume;

// Where to look up a point on or over skin that has this normal.
vec3 placeInVolume(vec3 position, vec3 normal) {
  const float kLift = 0.7;  // voxels: those inside the body see through it
  if (volume.voxel == 0.0) return vec3(0);
  vec3 voxel = (position - volume.origin) / volume.voxel + kLift * normal;
  voxel = clamp(voxel, vec3(0.5), vec3(volume.used) - 0.5);
  return (voxel + vec3(volume.firstColumn, 0, 0)) * volume.perSize;
}

// With no volume, all light is seen and nothing glows.
vec4 volumeSlab(vec3 place, int slab) {
  if (volume.voxel == 0.0) return slab == kKeySlab ? vec4(1, 1, 0, 0) : vec4(slab <= kOpenSlab);
  return textureLod(lightVolume, vec3(place.xy, (place.z + float(slab)) / float(kVolumeSlabs)),
                    0.0);
}
