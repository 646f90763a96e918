#include "stage/framing.h"

#include <glm/gtc/matrix_transform.hpp>

#include "model/analysis/analysis.h"

namespace pelage {
namespace {

// With room for a flag to swing round an upright pole, wherever the wind turns.
std::vector<glm::vec3> outlineToFrame(const Actor& subject) {
  const std::span<const glm::vec3> own = subject.placement().outline();
  std::vector<glm::vec3> outline(own.begin(), own.end());
  const SwayRig* rig = subject.assets().model->swayRig.get();
  if (rig == nullptr || !rig->cloth) return outline;
  const glm::vec3 hoist =
      (subject.placement().startStageFromModel() * rig->cloth->modelFromCloth)[1];
  if (isUpright(hoist)) std::ranges::copy(rig->cloth->sweep(), std::back_inserter(outline));
  return outline;
}

// In front of the body, and to its left.
float azimuthOn(const Model& model) {
  constexpr float kForPlusZ = 312;
  const glm::vec3 facing = model.analysis ? model.analysis->facing : kUsualFacing;
  return kForPlusZ + glm::degrees(std::atan2(facing.x, facing.z));
}

}  // namespace

Camera Framing::camera(glm::ivec2 size) const {
  const Camera fixed = beforeFollowing(size);
  const glm::vec3 offset = followOffset();
  return {fixed.position + offset, fixed.target + offset, fixed.fov};
}

Camera Framing::beforeFollowing(glm::ivec2 size) const {
  constexpr float kElevation = 12;
  constexpr float kFurShown = 0.6f;  // of its reach, since strands lean
  const CameraSettings& wanted = world.settings().camera;
  const Actor& subject = world.subject();
  Camera result = framePoints(outlineToFrame(subject), subject.placement().startStageFromModel(),
                              kFurShown * subject.pelt().unpaintedReach(),
                              compassDirection(azimuthOn(*subject.assets().model), kElevation),
                              wanted.fov, size);
  const glm::vec3 framed = result.position - result.target;
  result.target = wanted.target.value_or(result.target);
  const glm::vec3 arm = wanted.position ? *wanted.position - result.target : framed;
  const double degrees = std::fmod(turntableRate(world.settings()) * time, 360.0);
  const auto turn = static_cast<float>(glm::radians(degrees));
  result.position = result.target + glm::mat3(glm::rotate(glm::mat4(1), turn, {0, 1, 0})) * arm;
  return result;
}

bool Framing::follows() const {
  const CameraSettings& wanted = world.settings().camera;
  return wanted.follow ||
         (!wanted.position && !wanted.target && world.subject().placement().extent().travels);
}

glm::vec3 Framing::followOffset() const {
  if (!follows()) return glm::vec3(0);
  return glm::mat3(world.subject().placement().stageFromModel(lagSeconds)) *
         world.subject().travel();
}

}  // namespace pelage
