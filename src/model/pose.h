#pragma once

#include <glm/glm.hpp>
#include <vector>

#include "model/model.h"

namespace pelage {

struct Pose {
  std::vector<glm::mat4> modelFromNode;
  std::vector<glm::mat4> modelFromBind;  // one a joint
  std::vector<float> morphWeights;
  glm::vec3 travel{0};  // how far root motion has carried the model; already in the matrices
};

// The nodes as the file places them, with no clip.
Pose restPose(const Model& model);

struct PosedMesh {
  std::vector<glm::vec3> positions;  // model space
  std::vector<glm::vec3> smoothNormals;
};
PosedMesh poseMesh(const Model& model, const Pose& pose);

// Exact, from every vertex.
Bounds posedBounds(const Model& model, const Pose& pose);

// Holds the posed mesh, a little loosely, at the cost of one box a joint.
Bounds looseBounds(const Model& model, const Pose& pose);

}  // namespace pelage
