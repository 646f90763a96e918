#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "model/pose.h"
#include "stage/stage.h"
#include "ui/editor/action.h"
#include "ui/editor/choice.h"

namespace pelage {

// Turns the pointer's path over a posed model into dabs on its rest pose.
class Stroke {
 public:
  using RayAt = std::function<Ray(glm::vec2 point)>;

  // Carries the stroke on to `point`, and adds its dabs to `scene`. Whether there were any.
  bool moveTo(glm::vec2 point, const BrushOptions& options, const Choice& choice,
              const RayAt& rayAt, Stage& stage, const Camera& camera, Scene& scene);
  void lift();

 private:
  struct RestShape {
    std::shared_ptr<const Model> model;
    PosedMesh mesh;
    glm::vec3 centre{0};
  };
  struct Mark {
    std::size_t object = 0;
    glm::vec3 centre{0};
  };

  const RestShape& restShape(const Stage& stage, std::size_t object);
  bool dab(const Ray& ray, const BrushOptions& options, const Choice& choice, Stage& stage,
           const Camera& camera, Scene& scene);

  std::optional<glm::vec2> point_;  // of the last dab, whether or not it landed
  std::optional<Mark> mark_;        // of the last dab, if it landed
  std::map<std::size_t, RestShape> shapes_;
};

}  // namespace pelage
