#include "model/pose.h"

#include <algorithm>

#include "core/parallel.h"
#include "core/vectors.h"

namespace pelage {

namespace {

// The position and smooth normal of a vertex after morphing, in bind space.
MorphDelta morphed(const Model& model, const Pose& pose, std::size_t v) {
  MorphDelta sum{.position = model.vertices[v].position, .normal = model.vertices[v].smoothNormal};
  for (std::uint32_t i = model.morphStart[v]; i < model.morphStart[v + 1]; ++i) {
    const MorphDelta& delta = model.morphs[i];
    sum.position += delta.position * pose.morphWeights[delta.target];
    sum.normal += delta.normal * pose.morphWeights[delta.target];
  }
  return sum;
}

}  // namespace

std::vector<NodeTransform> restTransforms(const Model& model) {
  std::vector<NodeTransform> transforms;
  transforms.reserve(model.nodes.size());
  for (const Node& node : model.nodes) {
    transforms.push_back({node.translation, node.rotation, node.scale});
  }
  return transforms;
}

Pose restPose(const Model& model) {
  Pose pose;
  pose.morphWeights = model.morphWeights;
  std::vector<NodeTransform> nodes = restTransforms(model);
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    nodes[i].scale = model.nodes[i].grownScale.value_or(nodes[i].scale);
  }
  placeNodes(model, nodes, pose);
  return pose;
}

void placeNodes(const Model& model, std::span<const NodeTransform> nodes, Pose& pose) {
  pose.modelFromNode.resize(nodes.size());
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    glm::mat4 parentFromNode = glm::mat4_cast(nodes[i].rotation);
    for (int axis = 0; axis < 3; ++axis) parentFromNode[axis] *= nodes[i].scale[axis];
    parentFromNode[3] = glm::vec4(nodes[i].translation, 1);
    const int parent = model.nodes[i].parent;
    pose.modelFromNode[i] =
        parent < 0 ? parentFromNode : pose.modelFromNode[parent] * parentFromNode;
  }
  pose.modelFromBind.resize(model.joints.size());
  for (std::size_t i = 0; i < model.joints.size(); ++i) {
    pose.modelFromBind[i] = pose.modelFromNode[model.joints[i].node] * model.joints[i].nodeFromBind;
  }
}

glm::mat4 blendJoints(const Model& model, const Pose& pose, std::size_t vertex) {
  const std::uint32_t first = model.influenceStart[vertex];
  const std::uint32_t end = model.influenceStart[vertex + 1];
  if (end - first == 1) return pose.modelFromBind[model.influences[first].joint];
  glm::mat4 sum(0);
  for (std::uint32_t i = first; i < end; ++i) {
    sum += pose.modelFromBind[model.influences[i].joint] * model.influences[i].weight;
  }
  return sum;
}

glm::vec3 transformNormal(const glm::mat3& matrix, glm::vec3 normal, glm::vec3 fallback) {
  // The cofactors are the inverse transpose times the determinant, and exist when it is zero.
  const glm::mat3 cofactors(glm::cross(matrix[1], matrix[2]), glm::cross(matrix[2], matrix[0]),
                            glm::cross(matrix[0], matrix[1]));
  return unitOr(cofactors * (glm::dot(matrix[0], cofactors[0]) < 0 ? -normal : normal), fallback);
}

PosedMesh poseMesh(const Model& model, const Pose& pose) {
  PosedMesh mesh;
  mesh.positions.resize(model.vertices.size());
  mesh.smoothNormals.resize(model.vertices.size());
  parallelFor(model.vertices.size(), [&](std::size_t v) {
    const glm::mat4 modelFromBind = blendJoints(model, pose, v);
    const MorphDelta bind = morphed(model, pose, v);
    mesh.positions[v] = modelFromBind * glm::vec4(bind.position, 1);
    mesh.smoothNormals[v] = transformNormal(modelFromBind, bind.normal, {0, 1, 0});
  });
  return mesh;
}

glm::vec3 posedPosition(const Model& model, const Pose& pose, std::size_t vertex) {
  return blendJoints(model, pose, vertex) * glm::vec4(morphed(model, pose, vertex).position, 1);
}

std::vector<glm::vec3> posedPositions(const Model& model, const Pose& pose) {
  std::vector<glm::vec3> positions(model.vertices.size());
  parallelFor(positions.size(),
              [&](std::size_t v) { positions[v] = posedPosition(model, pose, v); });
  return positions;
}

Bounds posedBounds(const Model& model, const Pose& pose) {
  return boundsOf(posedPositions(model, pose));
}

Bounds jointBounds(const Model& model, const Pose& pose, std::size_t index,
                   const glm::mat4& frameFromModel) {
  const Joint& joint = model.joints[index];
  if (joint.bounds.empty()) return {};
  const glm::mat4 frameFromBind = frameFromModel * pose.modelFromBind[index];
  const glm::vec3 centre = frameFromBind * glm::vec4(joint.bounds.centre(), 1);
  const glm::mat3 rows = glm::transpose(glm::mat3(frameFromBind));
  glm::vec3 half(0);
  for (int axis = 0; axis < 3; ++axis) {
    // The joint's vertices lie within both its box and its ball.
    half[axis] = std::min(0.5f * glm::dot(glm::abs(rows[axis]), joint.bounds.size()),
                          joint.radius * glm::length(rows[axis]));
  }
  return {centre - half, centre + half};
}

Bounds looseBounds(const Model& model, const Pose& pose, const glm::mat4& frameFromModel) {
  Bounds whole;
  for (std::size_t i = 0; i < model.joints.size(); ++i)
    whole.add(jointBounds(model, pose, i, frameFromModel));
  return whole;
}

Bounds boundsOf(std::span<const glm::vec3> points) {
  Bounds bounds;
  for (const glm::vec3 point : points) bounds.add(point);
  return bounds;
}

}  // namespace pelage
