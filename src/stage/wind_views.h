#pragma once

#include "render/camera.h"
#include "stage/actor.h"

namespace pelage {

// These are part of a pass, which has bound its targets and its ViewContext.

// In place of the actor's shaded surface: its sway mask, or its normals.
void drawSwayView(const Actor& actor, const Wind& wind, SwayView view);

// Over it: the wireframe and the culling bounds, as far as `view` asks.
void drawMeshMarks(const Actor& actor, const ViewSettings& view);

// The wind field, level with the camera's target.
void drawWindArrows(const Camera& camera, const Wind& wind, double lagSeconds);

}  // namespace pelage
