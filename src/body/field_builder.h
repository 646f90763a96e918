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
  float areaEach = 0;           // at rest, in the model's units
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

// One mesh, to go into one field.
struct FieldJob {
  const DistanceField* field = nullptr;
  PosedBuffers mesh;
  const Surfels* surfels = nullptr;  // or null, to go by its triangles
  glsl::FieldPass pass{};

  // A body's own field. The cost depends on its area, and not on its triangles.
  static FieldJob ofBody(const DistanceField& field, const PosedBuffers& mesh,
                         const Surfels& surfels);
  // Another mesh, for the fur of a body whose middle is at `furCentre`. All but the first to go
  // into a field must be merged with it.
  static FieldJob ofObstacle(const DistanceField& field, const Obstacle& obstacle,
                             glm::vec3 furCentre, bool merges);
};

// Fills distance fields. One alone would leave most of a GPU idle, so it runs as many side by side
// as fit into its scratch memory.
class FieldBuilder {
 public:
  static constexpr std::size_t kMostKeys = std::size_t{8} << 20U;  // those of two whole cubes

  // The jobs must be for different fields.
  void run(std::span<const FieldJob> jobs);

 private:
  void runTogether(std::span<const FieldJob> jobs);

  Buffer<std::uint32_t> nearest_;
  Buffer<glm::vec4> planes_;
};

}  // namespace pelage
