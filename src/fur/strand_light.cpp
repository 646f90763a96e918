#include "fur/strand_light.h"

#include "fur/fibre.h"
#include "fur/fibre_model.h"
#include "gpu/commands.h"
#include "gpu/profiler.h"
#include "gpu/program.h"

namespace pelage {

StrandLight::StrandLight() : azimuthalTable_(Texture::volume(GL_RGBA16F, glsl::kFibreTableSize)) {
  static const std::vector<glm::vec4> table = fibre::azimuthalTable();
  azimuthalTable_.write(0, GL_RGBA, GL_FLOAT, table.data());
}

void StrandLight::bind(const ViewContext& context, const FurLayer& layer) const {
  context.bind();
  layer.bindParams();
  azimuthalTable_.bind(glsl::kFibreTableUnit);
}

void StrandLight::light(const glsl::View& view, std::span<const BoundedLayer* const> owners,
                        std::span<const Lighting> lights, const SpanList& spans) const {
  if (owners.empty()) return;
  const Pass pass("fur light");
  const Overlap overlap;
  useProgram("fur/light.comp");
  for (std::size_t i = 0; i < owners.size(); ++i) {
    bind({view, lights[owners[i]->object]}, owners[i]->layer);
    const SpanBatch& batch = spans.batches()[i];
    for (unsigned run = 0; run < batch.style().litParts; run += batch.threadsAnItem()) {
      setUniforms(glsl::kPassBlock, glsl::CoatPass{.first = run});
      batch.dispatchItems();
    }
  }
}

}  // namespace pelage
