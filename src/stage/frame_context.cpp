#include "stage/frame_context.h"

namespace pelage {

std::vector<BoundedLayer> FrameContext::fur(const glsl::View& view) const {
  std::vector<BoundedLayer> layers;
  if (world.settings().view.fur != FurView::Fur) return layers;
  for (std::size_t object = 0; object < world.actors().size(); ++object) {
    const Actor& actor = world.actors()[object];
    if (!actor.furred()) continue;
    for (const FurLayer* layer : actor.pelt().grown()) {
      layers.push_back({{*layer, actor.mesh().buffers(), lagSteps(), world.colliders().of(object)},
                        actor.bounds(),
                        actor.pixelsCovered(view, layer->wildestReach()),
                        object});
    }
  }
  return layers;
}

}  // namespace pelage
