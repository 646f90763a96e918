#include "groom/fit/surface_metrics.h"

#include "core/parallel.h"
#include "model/account/account.h"

namespace pelage {

SurfaceMetrics::SurfaceMetrics(const RestSurface& surface)
    : areas(surface.model().triangles.size()) {
  parallelFor(areas.size(),
              [&](std::size_t t) { areas[t] = surface.onBody(t) ? surface.area(t) : 0; });
  for (const float one : areas) area += one;
  const BodyAccount* account = surface.model().account.get();
  bounds = account != nullptr && account->guessed ? account->shells.bounds()
                                                  : boundsOf(surface.positions());
  span = static_cast<float>(std::sqrt(area));
}

}  // namespace pelage
