// Presses the grass under each captured triangle that is low enough to touch it.
#define TRAMPLING
#include "body/mesh.glsl"
#include "grass/trample.glsl"

layout(local_size_x = kLineGroup) in;
layout(binding = 0, r32ui) uniform uimage2D trampleMap;

const int kMostReach = 5;      // texels
const float kMostSteps = 8.0;  // along a triangle's edge

// `reach` is in texels.
void press(vec3 point, float reach) {
  const float kHeightGain = 1.5;  // a point in the lowest third of the grass presses it flat
  const float kRimGain = 1.6;     // and does so over the inner 3/8 of its reach
  float weight = saturate(kHeightGain * (1.0 - point.y / meadow.height));
  if (weight == 0.0) return;
  vec2 centre = trampleUv(point.xz) * vec2(imageSize(trampleMap));
  // The map's rim stays clear, since lookups beyond the map clamp to it.
  ivec2 first = max(ivec2(centre - reach), ivec2(1));
  ivec2 last = min(ivec2(centre + reach), imageSize(trampleMap) - 2);
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      float pressed =
          weight * saturate(kRimGain * (1.0 - distance(vec2(x, y) + 0.5, centre) / reach));
      uint tick = meadow.now - uint((1.0 - pressed) * meadow.recovery);
      if (pressed > 0.0) imageAtomicMax(trampleMap, ivec2(x, y), tick);
    }
  }
}

void main() {
  if (3 * threadIndex() >= uint(corners.length())) return;
  uvec3 ids = triangleCorners(threadIndex());
  vec3 a = posed[ids.x].position;
  vec3 b = posed[ids.y].position;
  vec3 c = posed[ids.z].position;
  if (min(a.y, min(b.y, c.y)) > meadow.height) return;

  // A foot also pushes over the blades that stand within about their own height of it.
  float texelsAMetre = (trampleUv(vec2(1)).x - 0.5) * float(imageSize(trampleMap).x);
  const float kReach = 0.9;       // grass heights
  const float kLeastReach = 1.5;  // texels, so that a press always covers some
  float reach = clamp(kReach * meadow.height * texelsAMetre, kLeastReach, float(kMostReach));
  float longest = max(distance(a, b), max(distance(b, c), distance(c, a)));
  float steps = clamp(ceil(longest * texelsAMetre / reach), 1.0, kMostSteps);
  // At the centroids of a grid of smaller triangles.
  for (float i = 0.0; i < steps; ++i) {
    for (float j = 0.0; i + j < steps; ++j) {
      press(a + ((i + 0.33) * (b - a) + (j + 0.33) * (c - a)) / steps, reach);
    }
  }
}
