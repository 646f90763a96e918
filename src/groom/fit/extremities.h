#pragma once

#include <span>
#include <vector>

#include "model/model.h"

namespace pelage {

// For each vertex: how far joints named as a tail move it, and its height as a share of the body's.
// Empty unless the body was guessed.
std::vector<glm::vec2> findExtremities(const Model& model, std::span<const glm::vec3> positions,
                                       const Bounds& body, glm::vec3 up);

}  // namespace pelage
