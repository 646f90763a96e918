#pragma once

#include <span>

#include "model/model.h"

namespace pelage {

inline constexpr float kCreaseDegrees = 40;

// Smoothing groups. A triangle in one of the numbered groups is smooth with those of its own alone.
inline constexpr std::uint32_t kCreased = 0;
inline constexpr std::uint32_t kFlat = 1;
inline constexpr std::uint32_t kFirstSmoothingGroup = 2;

// Makes a whole Model of one that has at least vertices and triangles. It supplies whatever is
// missing of material, part, node, joint, influences and morph ranges; turns triangles to face
// outward; and computes smooth normals and each joint's bounds.
//
// A vertex whose normal is zero is given one: smooth, or the face's own where the two differ by
// more than `creaseDegrees`, for which the vertex is split. Nothing else changes the vertex order.
// `smoothing`, if given, has a group for each triangle, and the crease applies only to kCreased.
Model finishModel(Model model, float creaseDegrees = kCreaseDegrees,
                  std::span<const std::uint32_t> smoothing = {});

}  // namespace pelage
