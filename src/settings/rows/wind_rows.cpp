#include "settings/rows/rows.h"

namespace pelage {
namespace {

void addSwayRows(Rows& rows, const SwaySettings& sway) {
  rows.number("sway.speed", sway.speed, {0, 100, "rad/s"}, "How fast the wave runs")
      .slider(0, 20)
      .main();
  rows.number("sway.amplitude", sway.amplitude, {0, 10, "m"}, "How far a free vertex moves")
      .slider(0, 1)
      .main();
  rows.number("sway.frequency", sway.frequency, {0, 200, "rad/m"},
              "How closely the crests follow one another")
      .slider(0, 20)
      .main();
  rows.number("sway.direction", sway.direction, {-100, 100},
              "Which way vertices move; auto follows the wind")
      .slider(-1, 1);
  rows.number("sway.wave_direction", sway.waveDirection, {-100, 100},
              "Which way crests travel; auto follows the wind")
      .slider(-1, 1);
  rows.choice("sway.mask", sway.mask, "u|v|height|red|green|blue|alpha|texture|none",
              "What pins a vertex (0) or frees it (1)");
  rows.number("sway.noise", sway.noise, {0, 1}, "Noise in the wave's phase");
  rows.number("sway.wind", sway.wind, {0, 1},
              "How far the wind's local strength scales the amplitude");
  rows.choice("sway.space", sway.space, "object|world", "The axes of the two directions");
  rows.flag("sway.normals", sway.normals, "Recompute normals for the swayed surface");
}

void addAirRows(Rows& rows, const WindSettings& wind) {
  rows.number("wind.strength", wind.strength, {0, 60, "m/s"}, "Mean speed of the wind")
      .slider(0, 20)
      .main();
  rows.number("wind.direction", wind.direction, {-3600, 3600, "degrees"},
              "Where it blows, about +Y; 0 is toward +X")
      .slider(0, 360)
      .main();
}

void addGrassRows(Rows& rows, const GrassSettings& grass) {
  rows.number("grass.count", grass.count, {0, 16'000'000}, "Blades in the meadow")
      .logSlider(0, 4'000'000);
}

}  // namespace

void addWindRows(Rows& rows, const Settings& defaults) {
  addSwayRows(rows, defaults.sway);
  addAirRows(rows, defaults.wind);
  addGrassRows(rows, defaults.grass);
}

}  // namespace pelage
