#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/model.h"
#include "settings/model_settings.h"
#include "settings/wind_settings.h"

namespace pelage {

// The settings that rigForSway() depends on.
struct SwayChoices {
  SwayFit fit = SwayFit::None;
  std::string parts, rigid;
  int subdivisions = 0;  // only with a fit

  static SwayChoices of(const SwaySettings& sway, const ModelSettings& model) {
    return {sway.fit, sway.parts, sway.rigid, sway.fit == SwayFit::None ? 0 : model.subdivisions};
  }
  bool operator==(const SwayChoices&) const = default;
};

// What of a model sways, and what holds it. In the model's space and rest pose.
struct SwayRig {
  // The frame of a flag's cloth. Its origin is on the pinned edge; X runs from there to the free
  // edge, Y along the pinned one, and Z across the cloth.
  struct Cloth {
    glm::mat4 modelFromCloth{1};
    Bounds bounds;  // in that frame

    // Points round all the places that it can swing to about its hoist.
    std::vector<glm::vec3> sweep() const;
  };

  std::vector<bool> swayingParts;  // for each part, whether any of it sways
  std::vector<bool> rigid;         // for each vertex
  std::vector<float> freedom;      // for each vertex: 0 where it is held, and 1 farthest from there
  float share = 1;                 // the size of what sways, over the model's; 1 without a fit
  std::optional<Cloth> cloth;
};

// Of a hoist on stage. Cloth does not swing round a slanting pole.
inline bool isUpright(glm::vec3 hoist) {
  constexpr float kLeastCosine = 0.95f;
  return std::abs(hoist.y) > kLeastCosine * glm::length(hoist);
}

// Sets Model::swayRig, and with a fit subdivides what sways. Default choices leave the model as it
// is. Throws if a name is unknown.
Model rigForSway(Model model, const SwayChoices& choices, UpAxis up);

}  // namespace pelage
