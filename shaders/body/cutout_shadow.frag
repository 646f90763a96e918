// The sun shines through the holes in a texture.
#include "body/material.glsl"

layout(location = 2) in vec2 uv;

void main() {
  if (baseColourAt(uv).a < material.alphaCutoff) discard;
}
