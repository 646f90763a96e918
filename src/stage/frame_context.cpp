#include "stage/frame_context.h"

namespace pelage {

std::vector<BoundedLayer> FrameContext::fur() const {
  std::vector<BoundedLayer> layers;
  if (world.settings().view.fur != FurView::Fur) return layers;
  for (std::size_t object = 0; object < world.actors().size(); ++object) {
    const Actor& actor = world.actors()[object];
    for (const FurLayer* layer : actor.pelt().grown()) {
      layers.push_back({{*layer, actor.mesh().buffers(), lagSteps(), world.colliders().of(object)},
                        actor.bounds(),
                        object});
    }
  }
  return layers;
}

}  // namespace pelage
