#pragma once

#include <functional>
#include <map>
#include <optional>

#include "stage/stage.h"
#include "ui/editor/action.h"
#include "ui/editor/projection.h"
#include "ui/editor/rest_shape.h"
#include "ui/editor/selection.h"
#include "ui/editor/strand_picker.h"

namespace pelage {

// All that decides where a brush lands.
struct BrushContext {
  Stage& stage;
  Scene& scene;
  const Selection& selection;
  const BrushOptions& options;
  std::function<Projection(glm::vec2 point)> projectionAt;
};

// The brush's cursor, as it lies on stage.
struct BrushRing {
  glm::vec3 centre{0};
  glm::vec3 normal{0, 1, 0};
  float radius = 0;  // m
};

// Turns the pointer's path over a posed model into dabs on its rest pose.
class Stroke {
 public:
  // Carries the stroke on to `point`, and adds its dabs to the scene. Whether there were any.
  bool moveTo(glm::vec2 point, const BrushContext& context);
  void lift();
  bool onLongHair() const { return strands_.has_value(); }

  // Where a dab at `point` would land, and then where its mirrored twin would. None for a miss.
  std::vector<BrushRing> rings(glm::vec2 point, const BrushContext& context);
  // The colour that painting there would leave as it is: the fur's, or else the skin's.
  std::optional<Colour> colourAt(glm::vec2 point, const BrushContext& context);

 private:
  struct PlacedDab {
    std::size_t object = 0;
    std::size_t layer = 0;
    SurfaceHit hit;
    float radius = 0;  // m
    Dab dab;
  };

  static const Groom* groomOf(const Stage& stage, std::size_t object, std::size_t layer);
  static bool takesBrush(const BrushContext& context, std::size_t object);
  static Dab dabOf(const BrushOptions& options);  // all but where it is
  static float metresPerUnit(const Stage& stage, std::size_t object);

  glm::mat3 stageFromRest(const Stage& stage, std::size_t object, std::uint32_t triangle);
  RestShape& restShape(const Stage& stage, std::size_t object);
  std::optional<PlacedDab> placeDab(glm::vec2 point, const BrushContext& context,
                                    bool anyObject = false);
  bool dab(glm::vec2 point, glm::vec2 move, const BrushContext& context);
  bool add(const PlacedDab& placed, const BrushContext& context);

  // In stroke_on_strands.cpp.
  static std::optional<std::size_t> longHairOwner(const BrushContext& context);
  // None unless there are long strands under the pointer.
  std::optional<bool> dabStrands(glm::vec2 point, glm::vec2 move, const BrushContext& context);
  void aimAtStrand(PlacedDab& placed, const StrandHit& hit, glm::vec3 drag,
                   const BrushContext& context);

  std::optional<StrandPicker> strands_;
  std::size_t dabsBefore_ = 0;      // that the sampled layer had then
  std::optional<glm::vec2> point_;  // of the last dab, whether or not it landed
  std::optional<PlacedDab> last_;   // that dab, if it landed
  std::map<std::size_t, std::unique_ptr<RestShape>> shapes_;
};

// Whether pins go to this object: the chosen one, or else all that sway.
bool takesPins(const Scene& scene, const Selection& selection, std::size_t object);

}  // namespace pelage
