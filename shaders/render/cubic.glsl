// One level of a texture through a cubic B-spline, which hides its texels, from four bilinear
// lookups (Sigg and Hadwiger 2005).
vec4 textureCubic(sampler2D map, vec2 uv, int level) {
  vec2 size = vec2(max(textureSize(map, 0) >> level, 1));
  vec2 texel = uv * size - 0.5;
  vec2 f = fract(texel), g = 1.0 - f;
  vec2 w0 = g * g * g / 6.0, w3 = f * f * f / 6.0;
  vec2 w1 = 2.0 / 3.0 - f * f + 3.0 * w3;
  vec2 upper = 1.0 - w0 - w1;
  vec2 low = (texel - f - 0.5 + w1 / (w0 + w1)) / size;
  vec2 high = (texel - f + 1.5 + w3 / upper) / size;
  float lod = float(level);
  return mix(mix(textureLod(map, low, lod), textureLod(map, vec2(high.x, low.y), lod), upper.x),
             mix(textureLod(map, vec2(low.x, high.y), lod), textureLod(map, high, lod), upper.x),
             upper.y);
}
