#pragma once

#include <map>
#include <string>
#include <vector>

#include "stage/stage.h"
#include "ui/editor/action.h"
#include "ui/editor/projection.h"

namespace pelage {

enum class TransformKind { Move, Turn, Scale };

// A GizmoHandle is a kind and an axis. With no axis, it moves over the ground, turns about Y, or
// sizes.
TransformKind kindOf(GizmoHandle handle);
std::optional<int> axisOf(GizmoHandle handle);
GizmoHandle handleFor(TransformKind kind, std::optional<int> axis = {});

// With keyframes applied.
ModelSettings modelSettingsAt(const Scene& scene, std::size_t object, double time);

// Where an object's gizmo is on stage.
struct GizmoFrame {
  static constexpr float kRingRadius = 0.085f;  // view heights

  glm::vec3 pivot{0};     // its position, or its foot if it is far from there
  glm::mat3 turnAxes{1};  // a gimbal: each ring changes one angle of model.rotation
  glm::mat3 scaleAxes{1};
};
GizmoFrame gizmoFrame(const Scene& scene, const Stage& stage, std::size_t object);

// One gesture of moving, turning or scaling an object with the pointer. Each position of the
// pointer is measured from where it took hold, so the result does not depend on its path.
class Transform {
 public:
  Transform(const Scene& scene, const Stage& stage, std::size_t object, const Projection& view,
            glm::vec2 point);

  // Where a setting has keyframes, it sets one at the time that the gesture began.
  void apply(Scene& scene, const GizmoDrag& drag) const;
  // Takes back all that apply() has done.
  void restore(Scene& scene) const;

 private:
  glm::vec3 shiftFor(std::optional<int> axis, glm::vec2 point) const;
  float degreesFor(glm::vec3 axis, glm::vec2 point) const;
  float factorFor(std::optional<int> axis, glm::vec2 point) const;
  void keepPivot(Scene& scene, const glm::mat3& change) const;
  void resize(Scene& scene, float factor) const;
  void set(Scene& scene, std::string_view key, const Value& value) const;

  std::size_t object_;
  double time_;
  Projection view_;
  GizmoFrame frame_;
  ModelSettings model_;
  bool followed_;  // by the camera
  glm::vec2 start_;
  glm::vec2 centre_;                                  // the pivot, in the view
  std::vector<std::map<std::string, Value>> values_;  // of each layer
  decltype(Scene::keyframes) keyframes_;
};

}  // namespace pelage
