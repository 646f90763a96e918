// Emits every blade beyond kNearGrass as a strand.
#include "grass/blade_lighting.glsl"
#include "strands/emit.glsl"

// A slanting ray is stopped near the top of the grass, so what lies lower need not be drawn. This
// halves the rasteriser's work.
void dropHiddenFoot(Plant plant, inout Blade blade) {
  const float kHidingDepth = 2.5;   // optical
  const float kMostDropped = 0.55;  // of the blade
  const float kDenseTop = 0.8;      // of the sward's height: above it the grass hides little
  const float kFadeEnd = 1.4;       // times kNearGrass, where blades are still whole
  float steepness = max(dot(view.eye - plant.foot, plant.groundNormal), 0.0) / plant.away;
  float seen = kHidingDepth * steepness / bladesMet(plant.away);
  float hidden =
      kDenseTop * blade.sward * meadow.height - seen - (blade.span.root.y - plant.foot.y);
  float from = clamp(hidden / (3.0 * length(blade.span.links[0])), 0.0, kMostDropped) *
               smoothstep(kNearGrass, kFadeEnd * kNearGrass, plant.away);
  Curve curve = curveOf(blade.span);
  vec3 tangent;
  vec3 point = blade.span.root = curvePoint(curve, from, tangent);
  for (int i = 0; i < 3; ++i) {
    blade.span.links[i] = curvePoint(curve, mix(from, 1.0, float(i + 1) / 3.0), tangent) - point;
    point += blade.span.links[i];
  }
  blade.span.width = widthAt(blade.span.width, from);
  blade.albedo[0] = mix(blade.albedo[0], blade.albedo[1], from);
}

void main() {
  Plant plant;
  Blade blade;
  mat4x3 colours;
  bool shows = findPlant(plant) && plant.away >= kNearGrass;
  if (shows) {
    blade = growBlade(plant);
    dropHiddenFoot(plant, blade);
    shows = spanShows(blade.span);
  }
  if (shows) colours = lightBlade(plant, blade);
  emitSpan(threadIndex(), shows, blade.span, colours);
}
