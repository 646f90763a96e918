#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <tuple>

#include "model/analysis/footing.h"
#include "model/pose.h"
#include "settings/model_settings.h"

namespace pelage {

// How large the body is and where it goes, as one set of ModelSettings plays it. In model space.
struct BodyExtent {
  // At time 0, or when it is grown if the clip grows it. model.size is its longest side.
  Bounds start;
  // The size of that pose over the rest pose's, where a clip scales the whole body severalfold;
  // otherwise 1.
  float playedScale = 1;
  // The height, along the up axis, that the body stands on.
  float floor = 0;
  Footing footing;  // lifts it where it would dip below that
  // Points that surround the body all through the clip, as seen by a camera that follows it.
  std::vector<glm::vec3> outline;

  bool grows = false;   // `start` is not of time 0
  bool lifted = false;  // it stands higher than the pose of `start` alone would put it
  // Whether it goes so far that a camera must follow.
  bool travels = false;
  // How far such a camera has moved, in this pose.
  glm::vec3 travel(const Model& model, const Pose& pose) const;

  // The camera keeps pace with the mean of these vertices along the axes where `followed` is 1, and
  // with root motion along the others.
  std::vector<std::uint32_t> anchors;
  glm::vec3 followed{0};
  glm::vec3 anchorAtStart{0};
};

// Throws if the settings name a clip or node that the model lacks. Without an analysis that
// guesses, only the pose at time 0 is measured. Objects that share a model share the work.
std::shared_ptr<const BodyExtent> measureExtent(const Model& model, const ModelSettings& settings);

struct ClipScan;

// What measureExtent() has found for one model.
struct ExtentCache {
  using Playback = std::tuple<std::string, std::string, float, std::string, UpAxis>;

  std::mutex mutex;
  std::map<Playback, std::shared_ptr<const ClipScan>> scans;
  std::map<std::pair<Playback, float>, std::shared_ptr<const BodyExtent>> extents;  // by start
};

}  // namespace pelage
