#include "body/picker.h"

#include <algorithm>

#include "gpu/commands.h"
#include "gpu/profiler.h"
#include "gpu/program.h"

namespace pelage {

std::optional<SurfaceHit> Picker::pick(const PosedBuffers& mesh, const Ray& ray) {
  const Pass pass("pick");
  const auto triangles = static_cast<std::uint32_t>(mesh.triangles.size());
  useProgram("body/pick.comp");
  setUniforms(glsl::kPassBlock, glsl::PickPass{ray.origin, triangles, ray.direction});
  mesh.bind();
  results_.fill(0);
  results_.bind(glsl::kPickBuffer);
  dispatch(triangles, glsl::kLineGroup);

  const glsl::PickResults results = results_.read()[0];
  if (results.count == 0) return {};
  const auto hits = std::span(results.hits).first(std::min(results.count, glsl::kPickHits));
  const glsl::PickHit nearest = std::ranges::min(
      hits, {}, [](const glsl::PickHit& hit) { return std::pair(hit.distance, hit.triangle); });
  return SurfaceHit{nearest.triangle, nearest.weights,
                    ray.origin + nearest.distance * ray.direction};
}

}  // namespace pelage
