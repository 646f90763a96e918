// Cones through a body's skin and fur (after Crassin et al. 2011). Distances are in voxels, and a
// cone's spread is its width at a distance of 1.
#include "render/light.glsl"
#include "render/volume.h"

layout(std140, binding = kVolumeBlock) uniform AtlasBlock { VolumePlaces atlas; };
layout(binding = kMatterUnit) uniform sampler3D matterLevels;

VolumePlace volume;  // the kernel chooses it from the atlas

const float kNarrowestCone = 0.25;  // a narrower one takes too many steps

ivec3 texelOfCube(ivec3 voxel, int level) {
  return voxel + ivec3(0, 0, (2 * volume.side * volume.cell) >> level);
}

vec4 levelAt(sampler3D cubes, vec3 at, float width) {
  float side = float(volume.side);
  // It stays in the empty cubes on either side of its own.
  at.z = clamp(at.z, -0.5 * side, 1.5 * side) + 2.0 * side * float(volume.cell);
  return textureLod(cubes, at * atlas.perCubes, log2(width));
}

// The skin's vector area stops only the rays that enter it, so a surface does not shade itself.
// This is the rest, which is the same from any side: fur, and skin whose two sides are too close to
// tell apart. Skin was given a quarter of its area, as a convex body shows (Cauchy).
float extinctionOf(vec4 matter) { return max(matter.w - 0.25 * length(matter.xyz), 0.0); }

// Whether anything lies near enough to read this voxel's light.
bool isNearMatter(vec3 at) { return levelAt(matterLevels, at, 2.0).w != 0.0; }

// Away from the nearest skin; 0 far from any.
vec3 normalAt(vec3 at) {
  const float kCoarseShare = 0.05;  // the finer level alone tells the sides of an ear apart
  return unit(levelAt(matterLevels, at, 1.0).xyz +
              kCoarseShare * levelAt(matterLevels, at, 2.0).xyz);
}

// How far along a ray it enters and leaves the voxels in use, with that margin.
vec2 crossingOfVolume(vec3 from, vec3 way, float margin) {
  vec3 perWay = 1.0 / mix(way, vec3(1e-6), lessThan(abs(way), vec3(1e-6)));
  vec3 a = (-margin - from) * perWay, b = (vec3(volume.used) + margin - from) * perWay;
  vec3 near = min(a, b), far = max(a, b);
  return vec2(max(max(near.x, near.y), max(near.z, 0.0)), min(min(far.x, far.y), far.z));
}

// Cones end a little beyond the volume, where their last step is too faint to pop.
float coneEnd(vec3 from, vec3 way, float spread) {
  return crossingOfVolume(from, way, 0.0).y * (1.0 + 0.5 * spread);
}

// The share of a light that passes solids, and the share that passes the rest, between two
// distances.
vec2 traceShadow(vec3 from, vec3 toLight, float spread, vec2 range) {
  float solid = 0.0;
  float depth = 0.0;
  for (float away = range.x; away < range.y && solid < 1.0;) {
    float width = max(away * spread, 1.0);
    vec4 met = width * levelAt(matterLevels, from + (away + 0.5 * width) * toLight, width);
    solid += max(-dot(met.xyz, toLight), 0.0);
    depth += extinctionOf(met);
    away += width;
  }
  return vec2(saturate(1.0 - solid), exp(-depth));
}

// The sine of the half-angle of a fill light's cone.
float fillRadius(int index) { return sqrt(saturate(1.0 - square(light.fillDirections[index].w))); }

// The cosine of a fill light on a surface, averaged over the light's cone.
float fillCosine(int index, vec3 normal) {
  const float kMeanRadius = 0.7;  // a disc is thin at its edges
  float cosine = dot(light.fillDirections[index].xyz, normal);
  float radius = kMeanRadius * fillRadius(index) + 1e-4;
  return cosine > radius ? cosine : square(max(cosine + radius, 0.0)) / (4.0 * radius);
}

int voxelsInUse() { return volume.used.x * volume.used.y * volume.used.z; }

// False past the last one.
bool voxelOfIndex(uint index, out ivec3 voxel) {
  ivec3 size = volume.used;
  voxel = ivec3(index, index / size.x, index / (size.x * size.y)) % size;
  return index < voxelsInUse();
}

ivec3 texelOf(ivec3 voxel, int slab) {
  return voxel + ivec3(volume.firstColumn, 0, slab * int(round(1.0 / volume.perSize.z)));
}
