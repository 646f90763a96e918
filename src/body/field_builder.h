#pragma once

#include "body/distance_field.h"
#include "body/posed_buffers.h"
#include "model/model.h"

namespace pelage {

// Points spread evenly over a model, close enough for a field of `side` voxels. Instances share
// them.
struct Surfels {
  Surfels(const Model& model, const std::vector<bool>& furredParts, int side);

  Buffer<glm::uvec2> points;    // a triangle, and packed weights of its corners
  std::uint32_t firstBald = 0;  // those from here on lie on parts that grow no fur
};

// What it takes to know of a model to make it an obstacle. Instances share it.
struct ObstacleShape {
  explicit ObstacleShape(const Model& model);

  bool sheet = false;     // it has no inside, so fur is kept on the side that it grows on
  float longestEdge = 0;  // as a share of the model's longest side
};

struct Obstacle {
  PosedBuffers mesh;
  const ObstacleShape& shape;
  float size = 0;  // m: its longest side
};

// Fills distance fields from posed meshes, one at a time, so that they share its scratch memory.
class FieldBuilder {
 public:
  // A body's own field. The cost depends on its area, and not on its triangles.
  void build(DistanceField& field, const PosedBuffers& mesh, const Surfels& surfels);
  // The union of other meshes, for the fur of a body whose middle is at `furCentre`.
  void build(DistanceField& field, std::span<const Obstacle> obstacles, glm::vec3 furCentre);

 private:
  glsl::FieldPass begin(const DistanceField& field, const PosedBuffers& mesh);

  Buffer<std::uint32_t> nearest_;
  Buffer<glm::vec4> planes_;
};

}  // namespace pelage
