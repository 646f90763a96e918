#pragma once

#include <functional>
#include <optional>

#include "stage/stage.h"
#include "ui/editor/projection.h"

namespace pelage {

// What lies under the pointer.
struct ObjectHit {
  std::size_t object = 0;
  SurfaceHit hit;
  float distance = 0;  // m along the ray
};

// The nearest of the objects that are `wanted`, or of those that show.
std::optional<ObjectHit> pickObject(Stage& stage, const Ray& ray,
                                    const std::function<bool(std::size_t)>& wanted);
std::optional<ObjectHit> pickObject(Stage& stage, const Ray& ray);

// How far ahead of the camera is the object that shows at `point`, or the level of the ground.
std::optional<float> depthAt(Stage& stage, const Projection& view, glm::vec2 point);

// A jet of air from the camera at what lies at `point`, `radius` view heights wide there.
Puff puffAt(Stage& stage, const Projection& view, glm::vec2 point, float radius);

// Pulls an object about with the pointer, to feel its fur. Let go, it glides home: it is no edit.
class ObjectDrag {
 public:
  // The first pull of a gesture takes hold of what is there.
  void pull(Stage& stage, const Projection& view, glm::vec2 point);
  void release();
  // Whether the object moved.
  bool advance(double seconds);
  bool moving() const { return offset_ != goal_; }
  void applyTo(Scene& scene) const;

 private:
  std::size_t object_ = 0;
  std::optional<glm::vec3> anchor_;  // where it was taken, less the offset then
  glm::vec3 offset_{0};              // m
  glm::vec3 goal_{0};
};

}  // namespace pelage
