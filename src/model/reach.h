#pragma once

#include "model/model.h"

namespace pelage {

// Sets each joint's reach and radius from the vertices that it moves.
void measureJointBounds(Model& model);

// Sets Node::grownScale on the nodes that the file scales to almost nothing and a clip grows.
void findGrownScales(Model& model);

}  // namespace pelage
