#pragma once

#include "model/analysis/shells.h"
#include "model/pose.h"

namespace pelage {

// A few thousand edges that stand for the body, so that it can be measured in many poses: an even
// sample, and those at the extremes of each shell and of what each joint moves.
class Probes {
 public:
  // Both must outlive this.
  Probes(const Model& model, const Shells& shells);

  struct Reading {
    // Of the shells that count in this pose: all but those scaled to nothing or far from the bulk.
    std::vector<glm::vec3> points;
    std::vector<std::uint32_t> shellsLeftOut;
    // The root of the area, which changes with scale and hardly with pose.
    double span = 0;
  };
  Reading read(const Pose& pose) const;

  std::size_t size() const { return probes_.size(); }
  // Some vertices spread over the largest shell.
  std::vector<std::uint32_t> anchors() const;

 private:
  struct Probe {
    std::uint32_t from, to;  // vertices
    std::uint32_t group;     // index into `groups_`
  };
  struct Group {
    std::uint32_t shell = 0;
    double restLength = 0;  // of its probes together
  };

  const Model& model_;
  const Shells& shells_;
  std::vector<Probe> probes_;
  std::vector<Group> groups_;  // the shells that have probes
};

}  // namespace pelage
