#pragma once

#include <array>

#include "model/pose.h"
#include "output/export/skin_point.h"

namespace pelage {

// The heaviest joints at a place, heaviest first, in sets of four.
struct SkinWeights {
  static constexpr int kMostSets = 2;   // no engine reads more by default
  static constexpr int kTotal = 65535;  // what the weights add up to

  std::array<glm::u16vec4, kMostSets> joints{};
  std::array<glm::u16vec4, kMostSets> weights{};
};

// A model as engines want it: in the export's space, with one skin and one bind pose for all its
// parts, so that one mesh of fur can lie across them. It moves exactly as the model does.
struct ExportRig {
  // `posed` is the pose that the strands and the surface will be read in.
  ExportRig(const Model& source, const Pose& posed, const glm::mat4& exportFromModel);

  SkinWeights weightsAt(const SkinPoint& point, int sets) const;
  glm::mat4 exportFromBind(const SkinWeights& weights) const;
  // Replaces `deltas` with how each morph target moves the point, in order of target.
  void morphsAt(const SkinPoint& point, std::vector<MorphDelta>& deltas) const;

  // Its geometry, nodes, joints, morphs and clips. Vertices and triangles keep their order.
  Model model;
  Pose pose;             // with no matrices for nodes unless it is skinned
  bool skinned = false;  // if not, its vertices are where they are drawn, and it has no nodes
  int weightSets = 1;    // that its own vertices need
};

}  // namespace pelage
