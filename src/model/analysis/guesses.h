#pragma once

#include "model/analysis/analysis.h"

// The guesses at what is not body. Each mask is empty if nothing is found.
namespace pelage {

// What is still taken for body: the triangles that have a shell.
struct BodyView {
  const Model& model;
  const std::vector<glm::vec3>& rest;  // each vertex, in the rest pose
  const Shells& shells;
};

// For each part: Body, or what game engines take its name to mean. Some part that is not `hidden`
// is always left as Body.
std::vector<Role> rolesFromNames(const Model& model, const std::vector<bool>& hidden);

// Single-sided parts that are inside out round other parts: toon outlines and sky domes.
TriangleMask findOutlines(const BodyView& body);

// A wide, level sheet or slab that the rest stands on, and any flat walls that go with it.
TriangleMask findFloor(const BodyView& body, glm::vec3 up);

// Small shells that are far from the rest all through the clips, and the slivers that reach out to
// a lone far vertex.
TriangleMask findStrays(const BodyView& body);

// The axis that leads from the tail to the head, by the names of joints, parts and materials. It is
// in the upright model's axes, and kUsualFacing where the names do not tell.
glm::vec3 findFacing(const BodyView& body, UpAxis up);

// Exporters make a surface two-sided by adding a reversed copy of each face.
struct DoubledSides {
  std::vector<std::uint32_t> sideOf;  // each triangle's connected side, or Shells::kNone
  TriangleMask inner;                 // the sides that face into a closed shell
};
DoubledSides findDoubledSides(const BodyView& body);

}  // namespace pelage
