#pragma once

#include "model/sway/fit_mesh.h"
#include "model/sway/sway_rig.h"

// Each kind of fit goes by shape alone, in two steps. The first guesses which triangles sway. The
// second takes those that do, after the user's choices and subdivision, and fills in the rig's
// `freedom`; it returns how far the free end is from what holds it.
namespace pelage {

TriangleMask findCloth(const FitMesh& mesh);
float rigCloth(const FitMesh& mesh, const TriangleMask& sways, SwayRig& rig);

// All but a pot. `fit` is Plant or Tree.
TriangleMask findFoliage(const FitMesh& mesh, SwayFit fit);
float rigFoliage(const FitMesh& mesh, const TriangleMask& sways, SwayFit fit, SwayRig& rig);

TriangleMask findWater(const FitMesh& mesh);
float rigWater(const FitMesh& mesh, const TriangleMask& sways, SwayRig& rig);

}  // namespace pelage
