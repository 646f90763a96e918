#pragma once

#include <compare>

#include "model/pose.h"

// What Animator needs to find the places where a pose snaps.
namespace pelage {

// A stretch of time, often of no length, across which the pose may snap.
struct Cut {
  double from, to;

  auto operator<=>(const Cut&) const = default;
};

// Where a stepped channel changes, and where any has two keys at almost one time.
std::vector<Cut> cutsIn(const Model& model, const Clip& clip);

// How far two poses may be apart, and still count as one.
struct PoseTolerance {
  float share;  // of the model's size, that any part moves
  float morphWeight;
};

// The most that anything differs by, in units of `tolerance`. `size` is the model's longest side.
float poseDistance(const Model& model, float size, const Pose& a, const Pose& b,
                   PoseTolerance tolerance);

}  // namespace pelage
