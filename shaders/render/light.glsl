// The scene's light.
#include "render/light.h"
#include "render/view.glsl"

layout(std140, binding = kLightBlock) uniform LightBlock { Light light; };

// The cel-shaded look cuts a share of full sun into three flat tones.
float celTone(float share) {
  const float kToneStep = 0.4;
  const vec2 kMidEdge = vec2(0.05, 0.08), kLitEdge = vec2(0.38, 0.42);  // soft, against aliasing
  return kToneStep * smoothstep(kMidEdge.x, kMidEdge.y, share) +
         kToneStep * smoothstep(kLitEdge.x, kLitEdge.y, share);
}
