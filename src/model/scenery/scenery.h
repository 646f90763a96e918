#pragma once

#include "model/model.h"

// The built-in shapes of the wind scenes, in metres. Those that are grids have `subdivisions` cells
// along their longer side.
namespace pelage::scenery {

// Cloth 2 m long toward +X, facing +Z, that hangs from its top corner at the origin. U is 0 at the
// pole.
Model flag(int subdivisions);
// The same, narrower, tapered and swallow-tailed.
Model banner(int subdivisions);
// 5 m tall, standing on the origin.
Model pole(int subdivisions);

// A sea 600 m across, finest in the middle. Alpha fades to 0 where the cells outgrow the waves.
Model water(int subdivisions);
// 2 m tall, with its waterline at the origin.
Model buoy(int subdivisions);

// Blades of grass. V is 0 at each root and 1 at each tip.
Model tuft(int subdivisions);
// Alpha is 0 on the trunk, rises along the boughs, and is highest on the leaves.
Model tree(int subdivisions);

}  // namespace pelage::scenery
