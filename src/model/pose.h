#pragma once

#include <glm/glm.hpp>
#include <span>
#include <vector>

#include "model/model.h"

namespace pelage {

// Relative to the node's parent.
struct NodeTransform {
  glm::vec3 translation{0};
  glm::quat rotation{1, 0, 0, 0};
  glm::vec3 scale{1};
};
std::vector<NodeTransform> restTransforms(const Model& model);

struct Pose {
  std::vector<glm::mat4> modelFromNode;
  std::vector<glm::mat4> modelFromBind;  // one a joint
  std::vector<float> morphWeights;
  glm::vec3 travel{0};  // how far root motion has carried the model; already in the matrices
};

// The pose that roots and paint are laid out in: the nodes as the file places them, with no clip,
// but with every Node::grownScale.
Pose restPose(const Model& model);

// Fills in the matrices of `pose`, with `nodes` in place of the model's own.
void placeNodes(const Model& model, std::span<const NodeTransform> nodes, Pose& pose);

// Takes one vertex from bind space to model space.
glm::mat4 blendJoints(const Model& model, const Pose& pose, std::size_t vertex);

// By the inverse transpose. The result is a unit vector, or else `fallback`.
glm::vec3 transformNormal(const glm::mat3& matrix, glm::vec3 normal, glm::vec3 fallback);

struct PosedMesh {
  std::vector<glm::vec3> positions;  // model space
  std::vector<glm::vec3> smoothNormals;
};
PosedMesh poseMesh(const Model& model, const Pose& pose);

// In model space.
glm::vec3 posedPosition(const Model& model, const Pose& pose, std::size_t vertex);
std::vector<glm::vec3> posedPositions(const Model& model, const Pose& pose);

Bounds boundsOf(std::span<const glm::vec3> points);

// Exact, from every vertex.
Bounds posedBounds(const Model& model, const Pose& pose);

// Along any frame's axes. The convex hull of every joint's box holds the posed mesh.
Bounds jointBounds(const Model& model, const Pose& pose, std::size_t index,
                   const glm::mat4& frameFromModel);

// Holds the posed mesh, a little loosely, at the cost of one box a joint, along any frame's axes.
Bounds looseBounds(const Model& model, const Pose& pose,
                   const glm::mat4& frameFromModel = glm::mat4(1));

}  // namespace pelage
