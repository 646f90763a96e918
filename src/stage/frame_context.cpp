#include "stage/frame_context.h"

#include "render/views.h"

namespace pelage {

std::vector<BoundedLayer> FrameContext::fur(const glsl::View& view) const {
  std::vector<BoundedLayer> layers;
  if (world.settings().view.fur != FurView::Fur) return layers;
  for (std::size_t object = 0; object < world.actors().size(); ++object) {
    const Actor& actor = world.actors()[object];
    if (!actor.furred()) continue;
    const Bounds skin = actor.bareBounds(viewAxes(view));
    for (const FurLayer* layer : actor.pelt().grown()) {
      layers.push_back({{*layer, actor.mesh().buffers(), lagSteps(), world.colliders().of(object)},
                        actor.bounds(),
                        pixelsCovered(view, skin.grown(layer->wildestReach())),
                        object});
    }
  }
  return layers;
}

}  // namespace pelage
