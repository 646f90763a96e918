#include "settings/rows/rows.h"

namespace pelage {

void addWindRows(Rows& rows, const Settings& defaults) {
  const SwaySettings& sway = defaults.sway;
  rows.action("sway.preset", {"none", "flag", "plant", "tree", "water"},
              "A whole sway material, fitted to the model; other sway keys go on top of it");
  rows.number("sway.speed", sway.speed, {0, 100, "rad/s"}, "How fast the wave runs")
      .slider(0, 20)
      .main();
  rows.number("sway.amplitude", sway.amplitude, {0, 10, "m"}, "How far a free vertex moves")
      .slider(0, 1)
      .main();
  rows.number("sway.frequency", sway.frequency, {0, 200, "rad/m"},
              "Spatial frequency of the wave: higher packs the crests closer")
      .slider(0, 20)
      .main();
  rows.choice("sway.space", sway.space, "object|world",
              "Object for what turns with its mesh, like a flag; world for what leans one way");
  rows.choice("sway.along", sway.along, "vector|normal",
              "Move along sway.direction, or along the surface normal as water does");
  rows.number("sway.direction", sway.direction, {-100, 100},
              "Which way vertices move; auto follows the wind")
      .slider(-1, 1);
  rows.number("sway.wave_direction", sway.waveDirection, {-100, 100},
              "Which way crests travel; auto follows the wind")
      .slider(-1, 1);
  rows.choice("sway.phase", sway.phase, "auto|object|world|origin",
              "The position that sets the phase: the vertex's in sway.space, in the object or in "
              "the world, or the object's origin");

  rows.choice("sway.fit", sway.fit, "none|flag|plant|tree|water",
              "Find the rigid part of a model of this kind, such as a pole or a pot, and sway the "
              "rest; sway.preset sets it")
      .reloads();
  rows.text("sway.parts", sway.parts,
            "Parts or materials that sway, separated by commas; empty is all that sway.fit allows")
      .reloads();
  rows.text("sway.rigid", sway.rigid, "Parts or materials that stay rigid, separated by commas")
      .reloads();
  rows.choice("sway.mask", sway.mask, "u|v|height|red|green|blue|alpha|texture|none",
              "What pins a vertex (0) or frees it (1)");
  rows.path("sway.texture", sway.texture, "Image for the texture mask; black pins, white frees")
      .reloads();
  rows.flag("sway.invert", sway.invert, "Swap the pinned and the free side");
  rows.number("sway.falloff", sway.falloff, {0.1, 8},
              "Power of the mask: 1 hinges at the pin, 2 bends like a stem")
      .slider(0.5, 4);

  rows.flag("sway.refine", sway.refine,
            "Use the refinements: falloff, noise, wind, lean, sag, ripple and keep_length; false "
            "leaves the plain sine");
  rows.number("sway.noise", sway.noise, {0, 1}, "Noise in the wave's phase");
  rows.number("sway.wind", sway.wind, {0, 1},
              "How far the wind's local strength scales the amplitude; 5 m/s leaves it as set");
  rows.number("sway.lean", sway.lean, {0, 20, "amplitudes"}, "A steady lean downwind").slider(0, 4);
  rows.number("sway.sag", sway.sag, {0, 50, "amplitudes"}, "A droop in still air, which wind lifts")
      .slider(0, 30);
  rows.number("sway.ripple", sway.ripple, {0, 1}, "Height of each finer wave against the last");
  rows.number("sway.ripple_scale", sway.rippleScale, {1, 8},
              "Frequency of each finer wave against the last");
  rows.flag("sway.keep_length", sway.keepLength, "Bend from the pinned side without stretching");
  rows.flag("sway.vane", sway.vane, "Turn the object about Y with wind.direction, like a flag");
  rows.flag("sway.normals", sway.normals, "Recompute normals for the swayed surface");
  rows.flag("sway.grow_bounds", sway.growBounds,
            "Make room for the sway in the culling bounds; off, the mesh vanishes at some angles");
  rows.flag("sway.add_position", sway.addPosition,
            "Add the offset to the vertex's position; off, the mesh collapses to its origin");

  const WindSettings& wind = defaults.wind;
  rows.number("wind.strength", wind.strength, {0, 60, "m/s"}, "Mean speed of the wind")
      .slider(0, 20)
      .main();
  rows.number("wind.direction", wind.direction, {-3600, 3600, "degrees"},
              "Where it blows, about +Y; 0 is toward +X")
      .slider(0, 360)
      .main();
  rows.number("wind.gusts", wind.gusts, {0, 1},
              "Share of the strength by which gusts raise and lower it");
  rows.number("wind.gust_size", wind.gustSize, {0.5, 200, "m"}, "Distance from gust to gust")
      .logSlider(1, 50);
  rows.number("wind.turbulence", wind.turbulence, {0, 1}, "Small eddies, which ruffle fur");
  rows.allReshape("sway");
  rows.allReshape("wind");

  const GrassSettings& grass = defaults.grass;
  rows.number("grass.count", grass.count, {0, 16'000'000},
              "Blades in the meadow, all round the camera; about a fifth are in view")
      .logSlider(0, 8'000'000);
  rows.number("grass.height", grass.height, {0.02, 2, "m"}, "Usual length of a blade");
  rows.number("grass.width", grass.width, {0.001, 0.05, "m"}, "Usual width of a near blade");
  rows.colour("grass.colour", grass.colour, "Colour of lush grass");
  rows.colour("grass.dry_colour", grass.dryColour, "Colour of dry patches, tips and seeds");
  rows.number("grass.seeds", grass.seeds, {0, 1}, "Share of the plants that carry a seed head")
      .slider(0, 0.4);
  rows.number("grass.flowers", grass.flowers, {0, 1}, "Share of the plants that are flowers")
      .slider(0, 0.2);
  rows.number("grass.sway", grass.sway, {0, 10}, "Share of sway.amplitude by which blades move")
      .slider(0, 1);
  rows.number("grass.recovery", grass.recovery, {0.1, 600, "s"},
              "How long trampled grass takes to stand again")
      .slider(1, 60);
}

}  // namespace pelage
