// Emits every blade beyond kNearGrass as a strand.
#include "grass/blade.glsl"
#include "strands/emit.glsl"

void main() {
  Plant plant;
  Blade blade;
  mat4x3 colours;
  bool shows = findPlant(plant) && plant.away >= kNearGrass;
  if (shows) {
    blade = growBlade(plant);
    shows = strandShows(blade.strand);
  }
  if (shows) colours = lightBlade(plant, blade);
  emitStrand(threadIndex(), shows, blade.strand, colours);
}
