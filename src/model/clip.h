#pragma once

#include <span>

#include "model/pose.h"

namespace pelage {

// Overwrites the transforms and morph weights that `clip` animates with their values at `time`.
// Before a channel's first key and after its last, that key holds.
void sampleClip(const Model& model, const Clip& clip, float time, std::span<NodeTransform> nodes,
                std::span<float> morphWeights);

// The numbers in one value of the channel.
std::size_t channelWidth(const Model& model, const Channel& channel);

// Pose `index` of an endless series that takes the model's clips in turn, and spreads evenly over
// each. The model must have a clip.
Pose poseAmongClips(const Model& model, std::size_t index);

// Sets Node::grownScale on the nodes that the file scales to almost nothing and a clip grows.
void findGrownScales(Model& model);

}  // namespace pelage
