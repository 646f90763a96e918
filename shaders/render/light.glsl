// The scene's light.
#include "render/light.h"
#include "render/view.glsl"

layout(std140, binding = kLightBlock) uniform LightBlock { Light light; };

// The cel-shaded look cuts a share of full sun into three flat tones.
float celTone(float share) {
  return 0.4 * smoothstep(0.05, 0.08, share) + 0.4 * smoothstep(0.38, 0.42, share);
}
